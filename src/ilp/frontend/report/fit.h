/* How well a program fits its training examples, as `learn` and `test` report it. */
#ifndef METAPHI_ILP_FRONTEND_REPORT_FIT_H
#define METAPHI_ILP_FRONTEND_REPORT_FIT_H

#include "support/report/report.h"

/* Adds the literal count, description length, precision, recall and confusion counts that `result` has. */
void report_fit(Report *report, const json_t *result);

/* Adds a table of the misclassified `examples` ({set, sign, example, reason}), unless there are none. */
void report_wrong_examples(Report *report, const char *title, const json_t *examples);

#endif
