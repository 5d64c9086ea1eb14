/* Loads the target truth table of `metaphi circuit`. The caller owns each result. */
#ifndef METAPHI_CIRCUIT_TARGET_H
#define METAPHI_CIRCUIT_TARGET_H

#include "circuit/truth_table.h"

/* `name` is a CSV or PLA file, or odd-parity-N, even-parity-N, adder-N or multiplier-N. `outputs` is the
 * number of output columns at the end of a CSV file, or 0 to infer it from the rows. */
TruthTable *target_load(const char *name, const char *encoding, int outputs, GError **error);

/* Like target_load(), from the UTF-8 `text` of a file. */
TruthTable *target_parse(const char *path, const char *text, int outputs, GError **error);

TruthTable *truth_table_from_csv(const char *path, const char *text, int outputs, GError **error);
TruthTable *truth_table_from_pla(const char *path, const char *text, GError **error);

#endif
