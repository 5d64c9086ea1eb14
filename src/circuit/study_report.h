/* The report of `metaphi circuit`: run statistics, the comparison of algorithms and the best circuits. */
#ifndef METAPHI_CIRCUIT_STUDY_REPORT_H
#define METAPHI_CIRCUIT_STUDY_REPORT_H

#include "circuit/study.h"

/* `all_series` is the result of study_run(). Returns true if every target has a correct circuit. */
bool report_circuit_study(Report *report, const CircuitStudy *study, const GArray *all_series);

/* Returns the best circuit for the first target as Verilog, or nullptr if it is not correct. The caller frees
 * the result. */
char *format_correct_circuit(const GArray *all_series);

#endif
