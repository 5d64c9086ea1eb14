/* Reads a truth table from CSV: one column per input, followed by one per output. */
#include "circuit/target.h"

#include "support/table/table.h"

typedef enum { LEVEL_LOW, LEVEL_HIGH, LEVEL_DONT_CARE, LEVEL_INVALID } LogicLevel;

static LogicLevel parse_level(const char *cell) {
    static const char *const words[][6] = {
        [LEVEL_LOW] = {"false", "f", "no", "off", "low", "l"},
        [LEVEL_HIGH] = {"true", "t", "yes", "on", "high", "h"},
        [LEVEL_DONT_CARE] = {"", "-", "x", "*", "?", "dc"},
    };
    if (cell[0] == '0' || cell[0] == '1') {
        const char *rest = cell + 1;
        if (*rest == '.' || *rest == ',')
            rest += 1 + strspn(rest + 1, "0");
        return *rest ? LEVEL_INVALID : cell[0] == '1' ? LEVEL_HIGH : LEVEL_LOW;
    }
    for (LogicLevel level = LEVEL_LOW; level < LEVEL_INVALID; level++)
        for (size_t index = 0; index < G_N_ELEMENTS(words[level]); index++)
            if (!g_ascii_strcasecmp(cell, words[level][index]))
                return level;
    return LEVEL_INVALID;
}

/* A first row with a 0 or 1 in it is a data row with a typo, not a header. */
static bool starts_with_header(const Table *cells) {
    bool has_word = false;
    for (size_t column = 0; column < cells->column_count; column++) {
        const char *cell = table_get_cell(cells, 0, column);
        if (parse_level(cell) <= LEVEL_HIGH && g_ascii_isdigit(*cell))
            return false;
        has_word |= parse_level(cell) == LEVEL_INVALID;
    }
    return has_word;
}

static bool check_cells(const Table *cells, GError **error) {
    if (cells->column_count < 2 || cells->column_count > 2 * (size_t)MAX_PORT_COUNT || cells->row_count == 0)
        return fail_at(error, cells->path, 1,
                       "a truth table needs rows, and 2 to %d columns: inputs, then outputs",
                       2 * MAX_PORT_COUNT);
    for (size_t row = 0; row < cells->row_count; row++)
        for (size_t column = 0; column < cells->column_count; column++)
            if (parse_level(table_get_cell(cells, row, column)) == LEVEL_INVALID)
                return fail_at(error, cells->path, table_get_line(cells, row),
                               "\"%s\" in column %zu is not a truth value; write 0, 1, or - for don't care",
                               table_get_cell(cells, row, column), column + 1);
    return true;
}

/* Returns a bit mask of which of the `count` columns from `first` have `level` in `row`. */
static uint64_t get_level_mask(const Table *cells, size_t row, int first, int count, LogicLevel level) {
    uint64_t bits = 0;
    for (int index = 0; index < count; index++)
        bits |= (uint64_t)(parse_level(table_get_cell(cells, row, first + index)) == level) << index;
    return bits;
}

static TruthTable *build_truth_table(const Table *cells, int inputs, GError **error) {
    int outputs = (int)cells->column_count - inputs;
    if (inputs < 1 || inputs > MAX_PORT_COUNT || outputs > MAX_PORT_COUNT) {
        fail_at(error, cells->path, 1,
                "%zu columns cannot be %d outputs and 1 to %d inputs; correct --outputs", cells->column_count,
                outputs, MAX_PORT_COUNT);
        return nullptr;
    }
    g_autoptr(TruthTable) table = truth_table_new(cells->path, inputs, outputs);
    for (int port = 0; cells->names && port < inputs + outputs; port++)
        if (*cells->names[port])
            truth_table_set_port_name(table, port, cells->names[port]);
    for (size_t row = 0; row < cells->row_count; row++) {
        for (int input = 0; input < inputs; input++)
            if (!*table_get_cell(cells, row, input)) {
                fail_at(error, cells->path, table_get_line(cells, row),
                        "the input %s is empty; write 0, 1, or - for don't care", table->port_names[input]);
                return nullptr;
            }
        TruthRow levels = {get_level_mask(cells, row, 0, inputs, LEVEL_HIGH),
                           get_level_mask(cells, row, inputs, outputs, LEVEL_HIGH),
                           get_level_mask(cells, row, inputs, outputs, LEVEL_LOW)};
        uint64_t dont_care_inputs = get_level_mask(cells, row, 0, inputs, LEVEL_DONT_CARE);
        if (!truth_table_add(table, levels, dont_care_inputs, table_get_line(cells, row), error))
            return nullptr;
    }
    return g_steal_pointer(&table);
}

/* Returns true if the last column has a name such as out or y that does not continue a series, as y does
 * after x. */
static bool has_single_output_header(const Table *cells) {
    static const char *const pattern = "^(out(put)?|result|target|class|y|f|q)$";
    return cells->names &&
           g_regex_match_simple(pattern, cells->names[cells->column_count - 1], G_REGEX_CASELESS, 0) &&
           !g_regex_match_simple("^(out.*|x|e|p)$", cells->names[cells->column_count - 2], G_REGEX_CASELESS,
                                 0);
}

/* A table with 2^inputs rows must list each input assignment exactly once. */
static bool check_duplicate_rows(const Table *cells, int inputs, GError **error) {
    if (inputs < 1 || cells->row_count - 1 != make_low_mask(inputs))
        return true;
    for (size_t row = 0; row < cells->row_count; row++)
        if (get_level_mask(cells, row, 0, inputs, LEVEL_DONT_CARE))
            return true;
    g_autofree long *lines = g_new0(long, cells->row_count);
    for (size_t row = 0; row < cells->row_count; row++) {
        long *earlier = &lines[get_level_mask(cells, row, 0, inputs, LEVEL_HIGH)];
        if (*earlier)
            return fail_at(
                error, cells->path, table_get_line(cells, row),
                "%zu rows suggest every assignment of the inputs up to column %d, but this row repeats that "
                "of line %ld; correct or remove one of the two, or if there are more inputs give --outputs",
                cells->row_count, inputs, *earlier);
        *earlier = table_get_line(cells, row);
    }
    return true;
}

/* Returns true if so many row pairs differ only in the last input that it cannot be an output column with a
 * typo. One typo in a row with don't-care inputs could create any number of such pairs. */
static bool last_input_varies(const TruthTable *table, const Table *cells) {
    uint64_t last = UINT64_C(1) << (table->input_count - 1);
    size_t paired_count = 0;
    for (guint row = 0; row < table->rows->len; row++)
        paired_count += truth_table_has_row(table, g_array_index(table->rows, TruthRow, row).inputs ^ last);
    return table->expanded_row_count == cells->row_count && paired_count > 2 &&
           3 * paired_count >= 2 * (size_t)table->rows->len;
}

/* Infers the inputs as the shortest prefix of columns that determines the rest, if the rows cover all its
 * assignments. */
static TruthTable *infer_truth_table(const Table *cells, GError **error) {
    int columns = (int)cells->column_count, inputs = 0;
    g_autoptr(TruthTable) table = nullptr;
    while (!table && ++inputs < columns)
        table = build_truth_table(cells, inputs, inputs == columns - 1 ? error : nullptr);
    if (!table || columns == 2 || table->rows->len - 1 == make_low_mask(inputs) ||
        (inputs == columns - 1 && last_input_varies(table, cells)))
        return g_steal_pointer(&table);
    if (check_duplicate_rows(cells, MIN((int)g_bit_storage(cells->row_count) - 1, inputs), error))
        fail_at(error, cells->path, 1,
                "some rows are missing, so the last 1 to %d columns could be the outputs; say how many with "
                "--outputs",
                MAX(columns - inputs, 2));
    return nullptr;
}

TruthTable *truth_table_from_csv(const char *path, const char *text, int outputs, GError **error) {
    g_autoptr(Table) cells =
        table_parse(path, g_strdup(text), strlen(text), (TableOptions){.header_optional = true}, error);
    if (!cells)
        return nullptr;
    if (!cells->names && cells->row_count > 1 && starts_with_header(cells))
        table_take_header(cells);
    if (!check_cells(cells, error))
        return nullptr;
    if (outputs == 0 && has_single_output_header(cells))
        outputs = 1;
    g_autoptr(TruthTable) table = outputs > 0
                                      ? build_truth_table(cells, (int)cells->column_count - outputs, error)
                                      : infer_truth_table(cells, error);
    return table && check_duplicate_rows(cells, table->input_count, error) ? g_steal_pointer(&table)
                                                                           : nullptr;
}
