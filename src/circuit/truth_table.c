#include "circuit/truth_table.h"

constexpr int MAX_EXPANDED_ROWS = 32 * MAX_TRUTH_ROWS;

static_assert(sizeof(gpointer) >= sizeof(uint64_t));

static guint hash_inputs(gconstpointer inputs) {
    return (guint)(GPOINTER_TO_SIZE(inputs) * 0x9E3779B97F4A7C15u >> 32);
}

TruthTable *truth_table_new(const char *name, int input_count, int output_count) {
    TruthTable *table = g_new(TruthTable, 1);
    *table = (TruthTable){g_utf8_make_valid(name, -1), input_count, output_count,
                          .rows = g_array_new(FALSE, FALSE, sizeof(TruthRow)),
                          .row_numbers = g_hash_table_new(hash_inputs, nullptr)};
    for (int port = 0; port < input_count + output_count; port++)
        table->port_names[port] =
            port < input_count ? g_strdup_printf("x%d", port) : g_strdup_printf("y%d", port - input_count);
    return table;
}

void truth_table_free(TruthTable *table) {
    for (int port = 0; port < table->input_count + table->output_count; port++)
        g_free(table->port_names[port]);
    g_array_unref(table->rows);
    g_hash_table_unref(table->row_numbers);
    g_free(table->name);
    g_free(table);
}

void truth_table_set_port_name(TruthTable *table, int port, const char *name) {
    g_free(table->port_names[port]);
    table->port_names[port] = g_strdup(name);
}

bool truth_table_has_row(const TruthTable *table, uint64_t inputs) {
    return g_hash_table_contains(table->row_numbers, GSIZE_TO_POINTER(inputs));
}

TruthRow *truth_table_get_row(TruthTable *table, uint64_t inputs) {
    guint row_number = GPOINTER_TO_UINT(g_hash_table_lookup(table->row_numbers, GSIZE_TO_POINTER(inputs)));
    if (row_number == 0) {
        TruthRow row = {.inputs = inputs};
        row_number = g_array_append_val(table->rows, row)->len;
        g_hash_table_insert(table->row_numbers, GSIZE_TO_POINTER(inputs), GUINT_TO_POINTER(row_number));
    }
    return &g_array_index(table->rows, TruthRow, row_number - 1);
}

bool truth_table_add(TruthTable *table, TruthRow row, uint64_t dont_care_inputs, long line, GError **error) {
    uint64_t assignment = 0;
    do {
        TruthRow *merged = truth_table_get_row(table, row.inputs | assignment);
        uint64_t conflict = (merged->ones |= row.ones) & (merged->zeros |= row.zeros);
        if (conflict)
            return fail_at(
                error, table->name, line,
                "an earlier row with the same inputs gives %s the other value; correct one of them",
                table->port_names[table->input_count + __builtin_ctzll(conflict)]);
        if (table->rows->len > MAX_TRUTH_ROWS || ++table->expanded_row_count > MAX_EXPANDED_ROWS)
            return fail_at(error, table->name, line,
                           "the table expands to more than %d distinct rows, or %d in all; use fewer inputs",
                           MAX_TRUTH_ROWS, MAX_EXPANDED_ROWS);
        assignment = (assignment - dont_care_inputs) & dont_care_inputs;
    } while (assignment != 0);
    return true;
}
