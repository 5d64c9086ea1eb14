/* libFuzzer harness for the table reader. The first byte chooses the options. */
#include "support/table/numbers.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    const char *text = (const char *)bytes + 1;
    if (length == 0 || !g_utf8_validate_len(text, length - 1, nullptr))
        return 0;
    TableOptions options = {bytes[0] & 1, bytes[0] & 2, bytes[0] & 4, bytes[0] & 8, bytes[0] & 16};
    g_autoptr(Table) table =
        table_parse("fuzz.csv", g_strndup(text, length - 1), length - 1, options, nullptr);
    if (!table)
        return 0;
    g_autofree double *values = g_new(double, table->row_count);
    for (size_t column = 0; column < table->column_count; column++) {
        g_autoptr(GError) error = nullptr;
        table_parse_numbers(table, column, values, &error);
        table_parse_sizes(table, column, values, nullptr);
        g_assert(g_utf8_validate(table_get_cell(table, 0, column), -1, nullptr));
    }
    table_find_column(table, "a", nullptr);
    return 0;
}
