/* Formats a growth curve and its fitted complexity classes as a report. */
#ifndef METAPHI_ANALYSIS_COMPLEXITY_PROFILE_H
#define METAPHI_ANALYSIS_COMPLEXITY_PROFILE_H

#include "analysis/complexity/growth.h"
#include "support/report/plot.h"

/* Returns "inferences", "resource cost", "CPU seconds" or "runtime cost". */
const char *get_measure_name(Measure measure);

/* [{size, cost, deviation, samples}], with `d` if there are two parameters. */
json_t *growth_points_to_json(const Growth *growth, Measure measure);

/* Adds the complete result of `metaphi profile` to `report`. */
void report_profile(Report *report, const Growth *growth);

#endif
