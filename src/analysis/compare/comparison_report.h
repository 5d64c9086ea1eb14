/* Formats the result of `metaphi compare` as text, HTML, JSON and CSV. */
#ifndef METAPHI_ANALYSIS_COMPARE_COMPARISON_REPORT_H
#define METAPHI_ANALYSIS_COMPARE_COMPARISON_REPORT_H

#include "support/report/report.h"

/* `comparison` is the result of compare_learners(). Returns true if any learner found a program. */
bool report_comparison(Report *report, json_t *comparison);

#endif
