/* Reports the counters of a search, for --stats. */
#ifndef METAPHI_ILP_FRONTEND_REPORT_STATISTICS_H
#define METAPHI_ILP_FRONTEND_REPORT_STATISTICS_H

#include "support/report/report.h"

void report_statistics(Report *report, const json_t *stats);

#endif
