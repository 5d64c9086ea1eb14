/* The specification of a circuit. A table may omit input assignments and leave outputs unspecified. */
#ifndef METAPHI_CIRCUIT_TRUTH_TABLE_H
#define METAPHI_CIRCUIT_TRUTH_TABLE_H

#include "support/util/error.h"

#include <stdint.h>

constexpr int MAX_PORT_COUNT = 64;
constexpr int MAX_DENSE_INPUTS = 20;
constexpr int MAX_TRUTH_ROWS = 1 << MAX_DENSE_INPUTS;

/* Bit i denotes input or output i. An output in neither `ones` nor `zeros` is a don't-care. */
typedef struct {
    uint64_t inputs, ones, zeros;
} TruthRow;

/* Owns its strings and rows. */
typedef struct {
    char *name;
    int input_count, output_count;
    char *port_names[2 * MAX_PORT_COUNT]; /* the inputs, then the outputs */
    GArray *rows;                         /* of TruthRow, with distinct inputs */
    GHashTable *row_numbers;              /* inputs -> row index + 1; used by the file readers */
    uint64_t expanded_row_count;
} TruthTable;

/* Returns an empty table with the ports x0, x1, ... and y0, y1, .... */
TruthTable *truth_table_new(const char *name, int input_count, int output_count);
void truth_table_free(TruthTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TruthTable, truth_table_free)

void truth_table_set_port_name(TruthTable *table, int port, const char *name);

bool truth_table_has_row(const TruthTable *table, uint64_t inputs);

/* Returns the row for `inputs`, adding it if necessary. The pointer is valid until the next row is added. */
TruthRow *truth_table_get_row(TruthTable *table, uint64_t inputs);

/* Merges `row` into the rows for every assignment of `dont_care_inputs`. Fails, reporting `line`, if it
 * contradicts an earlier row or the table exceeds its size limit. */
bool truth_table_add(TruthTable *table, TruthRow row, uint64_t dont_care_inputs, long line, GError **error);

/* Returns a word whose lowest `count` bits are set. */
static inline uint64_t make_low_mask(int count) {
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

#endif
