#include "support/table/non_data_rows.h"

#include "support/table/numbers.h"

#include <math.h>
#include <string.h>

constexpr int TYPE_SAMPLE_ROWS = 100;
constexpr int MAX_SUMMARY_ROWS = 4;
constexpr int MIN_YEAR = 1900;
constexpr int MAX_YEAR = 2100;

#define TOTAL_WORDS "(grand |sub-?)?totals?|totale|totaal|gesamt|summe"
#define SUMMARY_WORDS TOTAL_WORDS "|sum|suma|somme|all|overall|mean|average|avg"

static bool matches_pattern(const char *alternatives, const char *cell) {
    g_autofree char *pattern = g_strdup_printf("^ *(%s):? *$", alternatives);
    return g_regex_match_simple(pattern, cell, G_REGEX_CASELESS, 0);
}

static void move_row(Table *table, size_t to, size_t from) {
    memmove(table->cells + (to + table->header_row_count) * table->column_count,
            table->cells + (from + table->header_row_count) * table->column_count,
            table->column_count * sizeof *table->cells);
    table->lines[to + table->header_row_count] = table->lines[from + table->header_row_count];
}

static bool is_numeric_from_row(const Table *table, size_t first, size_t column) {
    size_t number_count = 0;
    for (size_t row = first; row < MIN(table->row_count, TYPE_SAMPLE_ROWS); row++) {
        const char *cell = table_get_cell(table, row, column);
        if (cell_is_number(cell))
            number_count++;
        else if (!cell_is_missing(cell) && strcmp(cell, table_get_cell(table, 0, column)) != 0 &&
                 (!first || strcmp(cell, table_get_cell(table, first - 1, column)) != 0) &&
                 !(row + MAX_SUMMARY_ROWS >= table->row_count && matches_pattern(SUMMARY_WORDS, cell)))
            return false;
    }
    return number_count > 0;
}

static bool is_word_above_numbers(const Table *table, size_t row, size_t column, size_t first_data_row) {
    const char *cell = table_get_cell(table, row, column);
    return !cell_is_number(cell) && !cell_is_missing(cell) &&
           is_numeric_from_row(table, first_data_row, column);
}

bool has_word_above_numbers(const Table *table, size_t row) {
    for (size_t column = 0; column < table->column_count; column++)
        if (is_word_above_numbers(table, row, column, row + 1))
            return true;
    return false;
}

static bool is_year(const char *cell) {
    return g_ascii_string_to_unsigned(cell, 10, MIN_YEAR, MAX_YEAR, nullptr, nullptr);
}

bool starts_with_year_header(const Table *table) {
    size_t header_year_count = 0;
    for (size_t column = 0; column < table->column_count; column++) {
        if (!cell_is_number(table_get_cell(table, 0, column)))
            continue;
        size_t year_count = 0, rows = MIN(table->row_count, TYPE_SAMPLE_ROWS);
        for (size_t row = 1; row < rows; row++)
            year_count += is_year(table_get_cell(table, row, column));
        if (!is_year(table_get_cell(table, 0, column)) || 3 * year_count >= rows)
            return false;
        header_year_count++;
    }
    return header_year_count > 1;
}

static bool first_cell_recurs(const Table *table, size_t column) {
    for (size_t row = 1; row < table->row_count; row++) {
        if (strcmp(table_get_cell(table, row, column), table_get_cell(table, 0, column)) != 0)
            continue;
        /* A copy of the whole row may be the header of a second file. */
        for (size_t other = 0; other < table->column_count; other++)
            if (strcmp(table_get_cell(table, row, other), table_get_cell(table, 0, other)) != 0)
                return true;
    }
    return false;
}

bool starts_with_data_row(const Table *table) {
    size_t data_like_count = 0, index_name_count = 0;
    if (has_word_above_numbers(table, 0) || !first_cell_recurs(table, table->column_count - 1))
        return false;
    for (size_t column = 0; column + 1 < table->column_count; column++) {
        const char *cell = table_get_cell(table, 0, column);
        guint64 number;
        data_like_count += cell_is_number(cell) || first_cell_recurs(table, column);
        index_name_count += g_ascii_string_to_unsigned(cell, 10, column, column, &number, nullptr);
    }
    /* Data frames name their columns 0, 1, 2, etc. */
    return 2 * data_like_count >= table->column_count - 1 &&
           (index_name_count + 1 < table->column_count || index_name_count < 3);
}

/* A mistyped or censored value, such as 1O or <5, starts with a digit; a unit such as m2 does not. */
static bool is_unit(const Table *table, size_t column) {
    return is_word_above_numbers(table, 1, column, 2) && is_word_above_numbers(table, 0, column, 2) &&
           !matches_pattern("\\W*\\d.*", table_get_cell(table, 1, column));
}

void drop_units(Table *table) {
    size_t unit_count = 0;
    for (size_t column = 0; table->row_count > 3 && column < table->column_count; column++) {
        const char *cell = table_get_cell(table, 1, column);
        if (is_unit(table, column))
            unit_count++;
        else if (*cell && !matches_pattern("-+|–|units?|\\(.*\\)|\\[.*\\]", cell))
            return;
    }
    if (unit_count == 0)
        return;
    table->row_count--;
    for (size_t row = 1; row < table->row_count; row++)
        move_row(table, row, row + 1);
}

static bool is_footnote(const Table *table, size_t row) {
    for (size_t column = 1; column < table->column_count; column++)
        if (*table_get_cell(table, row, column))
            return false;
    return matches_pattern(".*\\pL\\pL.* .*", table_get_cell(table, row, 0));
}

void drop_footnotes(Table *table) {
    size_t original_count = table->row_count;
    while (table->column_count > 1 && table->row_count > 1 &&
           original_count - table->row_count < MAX_SUMMARY_ROWS && is_footnote(table, table->row_count - 1))
        table->row_count--;
    if (table->row_count < original_count && !is_numeric_from_row(table, 0, 0))
        table->row_count = original_count;
}

static bool repeats_header(const Table *table, size_t row) {
    for (size_t column = 0; column < table->column_count; column++)
        if (strcmp(table_get_cell(table, row, column), table->names[column]) != 0)
            return false;
    return true;
}

void drop_repeated_headers(Table *table) {
    size_t kept_count = 0;
    for (size_t row = 0; row < table->row_count; row++)
        if (!repeats_header(table, row) && kept_count++ < row)
            move_row(table, kept_count - 1, row);
    table->row_count = kept_count;
}

/* Returns half a unit in the last decimal place of `cell`: the maximum error of a rounded total. */
static double get_rounding_tolerance(const char *cell) {
    size_t length = strlen(cell), digits = 0;
    while (digits < length && g_ascii_isdigit(cell[length - 1 - digits]))
        digits++;
    return digits < length && strchr(".,", cell[length - 1 - digits]) ? 0.5 * pow(10, -(double)digits) : 0;
}

/* Returns true if the cell at `row` and `column` is the sum of the first `count` cells of `column`, or with
 * `allow_mean` their mean. */
static bool is_column_aggregate(const Table *table, size_t row, size_t column, size_t count,
                                bool allow_mean) {
    g_autofree double *values = g_new(double, table->row_count);
    if (table_parse_numbers(table, column, values, nullptr) != COLUMN_NUMBERS)
        return false;
    double sum = 0, number_count = 0;
    for (size_t earlier_row = 0; earlier_row < count; earlier_row++) {
        sum += isnan(values[earlier_row]) ? 0 : values[earlier_row];
        number_count += !isnan(values[earlier_row]);
    }
    double tolerance = get_rounding_tolerance(table_get_cell(table, row, column)) + 1e-9 * fabs(values[row]);
    return number_count > 1 && (fabs(sum - values[row]) <= tolerance ||
                                (allow_mean && fabs(sum / number_count - values[row]) <= tolerance));
}

/* Returns the only non-numeric cell of `row` if it is a summary word that no earlier row has in that column.
 * Returns "" if `row` is numeric and is the first with an empty first cell. Otherwise returns nullptr. */
static const char *get_summary_label(const Table *table, size_t row) {
    size_t label_column = 0, word_count = 0, number_count = 0;
    for (size_t column = 0; column < table->column_count; column++) {
        const char *cell = table_get_cell(table, row, column);
        if (cell_is_number(cell)) {
            number_count++;
        } else if (!cell_is_missing(cell) && strcmp(cell, "-") != 0) {
            label_column = column;
            word_count++;
        }
    }
    const char *label = table_get_cell(table, row, label_column);
    if (word_count > 1 || number_count == 0 || (*label && !matches_pattern(SUMMARY_WORDS, label)))
        return nullptr;
    for (size_t earlier_row = 0; earlier_row < row; earlier_row++)
        if (!g_ascii_strcasecmp(table_get_cell(table, earlier_row, label_column), label))
            return nullptr;
    return label;
}

/* A labelled row needs one matching aggregate. In an unlabelled row all numbers, at least two, must match. */
static bool is_summary(const Table *table, size_t row, size_t count) {
    bool has_label = *get_summary_label(table, row);
    size_t number_count = 0, aggregate_count = 0;
    for (size_t column = 0; column < table->column_count; column++)
        if (cell_is_number(table_get_cell(table, row, column))) {
            number_count++;
            aggregate_count += is_column_aggregate(table, row, column, count, has_label);
        }
    return has_label ? aggregate_count > 0
                     : aggregate_count == number_count && aggregate_count > 1 && count > 2;
}

bool drop_totals(Table *table, GError **error) {
    size_t count = table->row_count;
    while (count > 2 && table->row_count - count < MAX_SUMMARY_ROWS && get_summary_label(table, count - 1))
        count--;
    while (count < table->row_count && !is_summary(table, count, count)) {
        const char *label = get_summary_label(table, count);
        if (matches_pattern(TOTAL_WORDS, label))
            return fail_at(error, table->path, table_get_line(table, count),
                           "this row is called \"%s\" but is not the sum of those above; remove it, or move "
                           "it up if it is data",
                           label);
        count++;
    }
    table->summary_row_count = table->row_count - count;
    table->row_count = count;
    return true;
}
