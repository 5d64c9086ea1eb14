/* Formats a learning result as Prolog text: the program, with its costs as comments. */
#ifndef METAPHI_ILP_FRONTEND_REPORT_SUMMARY_H
#define METAPHI_ILP_FRONTEND_REPORT_SUMMARY_H

#include "support/report/report.h"

typedef struct {
    bool program, statistics;
} SummaryParts;

/* `result` is the result of metaphi_learn:learn_request/2 after run_post_analysis(). */
void summarise_learning(Report *report, const json_t *result, SummaryParts parts);

/* Adds the input of `disagreement` and each program's answer to `report`. */
void report_disagreement(Report *report, const json_t *disagreement);

/* Says how a result of the bottom-up strategy was validated against `reference_name`, and what it assumes. */
void report_bottom_up(Report *report, const json_t *result, const char *reference_name);

#endif
