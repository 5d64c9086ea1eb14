#include "support/table/numbers.h"

#include <math.h>
#include <string.h>

constexpr int MAX_NUMBER_LENGTH = 400;
constexpr int EXACT_DIGITS = 15;
constexpr int NO_MARK = 16;
constexpr int DECIMAL_MARK_SAMPLE_ROWS = 1000;

/* Sets of decimal marks. */
enum { POINT = 1, COMMA = 2, EITHER = POINT | COMMA };

bool cell_is_missing(const char *cell) {
    static const char *const words[] = {"", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (cell[0] == words[i][0] && !strcmp(cell, words[i]))
            return true;
    return false;
}

static inline bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

/* The fast path for a few digits around `mark`. Both operands of the division are exact, so the result is
 * correctly rounded. *decimal_places receives the number of decimals, or NO_MARK. */
static inline bool parse_simple_decimal(const char *cursor, char mark, double *value, int *decimal_places) {
    static const double powers[] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    bool negative = *cursor == '-';
    uint64_t mantissa = 0;
    int digits = 0, decimals = 0;
    for (cursor += negative; is_digit(*cursor); cursor++, digits++)
        mantissa = mantissa * 10 + (uint64_t)(*cursor - '0');
    bool has_mark = *cursor == mark;
    if (has_mark)
        for (cursor++; is_digit(*cursor); cursor++, decimals++)
            mantissa = mantissa * 10 + (uint64_t)(*cursor - '0');
    *decimal_places = has_mark ? decimals : NO_MARK;
    if (*cursor || digits == 0 || digits + decimals > EXACT_DIGITS)
        return false;
    *value = (double)(negative ? -(int64_t)mantissa : (int64_t)mantissa) / powers[decimals];
    return true;
}

/* Returns the length of a thousands separator at `cursor` if exactly three digits follow, else 0. */
static size_t measure_group_separator(const char *cursor, char mark) {
    const char *const separators[] = {mark == '.' ? "," : ".", " ", "'", "’", "\u00A0", "\u202F"};
    for (size_t i = 0; i < G_N_ELEMENTS(separators); i++) {
        size_t length = strlen(separators[i]);
        if (!strncmp(cursor, separators[i], length) && strspn(cursor + length, "0123456789") == 3)
            return length;
    }
    return 0;
}

/* Normalizes the text at `cursor` to C syntax for g_ascii_strtod(). */
static bool parse_localized_number(const char *cursor, char mark, double *value) {
    char normalized[MAX_NUMBER_LENGTH + 1], *output = normalized, *end;
    if (strlen(cursor) > MAX_NUMBER_LENGTH)
        return false;
    cursor += strspn(cursor, " ");
    if (*cursor == '-' || g_str_has_prefix(cursor, "−"))
        *output++ = '-';
    if (output > normalized || *cursor == '+')
        cursor = g_utf8_next_char(cursor);
    size_t leading = strspn(cursor, "0123456789");
    bool may_group = leading >= 1 && leading <= 3 && *cursor != '0';
    for (size_t skip = 0; is_digit(*cursor) || (may_group && (skip = measure_group_separator(cursor, mark)));
         skip = 0) {
        cursor += skip;
        *output++ = *cursor++;
    }
    if (*cursor == mark) {
        *output++ = '.';
        cursor++;
    } else if (leading == 0) {
        return false;
    }
    size_t rest = strspn(cursor, "0123456789eE+-");
    memcpy(output, cursor, rest);
    output[rest] = '\0';
    *value = g_ascii_strtod(normalized, &end);
    return end > normalized && !*end && isfinite(*value) && !cursor[rest + strspn(cursor + rest, " ")];
}

static inline bool parse_number(const char *cell, char mark, double *value) {
    int decimal_places;
    return parse_simple_decimal(cell, mark, value, &decimal_places) ||
           parse_localized_number(cell, mark, value);
}

/* Returns the set of decimal marks under which `cell` is a number. */
static int get_possible_marks(const char *cell) {
    double value;
    return parse_number(cell, '.', &value) * POINT | parse_number(cell, ',', &value) * COMMA;
}

bool cell_is_number(const char *cell) {
    return get_possible_marks(cell) != 0;
}

int table_detect_decimal_marks(const Table *table) {
    int used_marks = 0;
    for (size_t row = 0; row < MIN(table->row_count, DECIMAL_MARK_SAMPLE_ROWS); row++)
        for (size_t column = 0; column < table->column_count; column++) {
            int marks = get_possible_marks(table_get_cell(table, row, column));
            used_marks |= marks == EITHER ? 0 : marks;
        }
    return used_marks;
}

/* Parses `column` with the decimal `mark`, and returns the first row that fails, or the row count. */
static size_t parse_column(const Table *table, size_t column, char mark, double *values) {
    constexpr int PREFETCH_DISTANCE =
        16; /* the stride of a column is too large for the hardware prefetcher */
    for (size_t row = 0; row < table->row_count; row++) {
        if (row + PREFETCH_DISTANCE < table->row_count)
            __builtin_prefetch(table_get_cell(table, row + PREFETCH_DISTANCE, column));
        const char *cell = table_get_cell(table, row, column);
        if (parse_number(cell, mark, &values[row]))
            continue;
        if (!cell_is_missing(cell + strspn(cell, " ")))
            return row;
        values[row] = NAN;
    }
    return table->row_count;
}

static ColumnKind fail_at_cell(const Table *table, size_t row, size_t column, ColumnKind kind,
                               const char *problem, GError **error) {
    g_autofree char *name =
        table->names ? g_strdup(table->names[column]) : g_strdup_printf("%zu", column + 1);
    g_autofree char *cell = g_utf8_substring(table_get_cell(table, row, column), 0,
                                             MIN(60, g_utf8_strlen(table_get_cell(table, row, column), -1)));
    fail_at(error, table->path, table_get_line(table, row), "\"%s\" in column %s %s", cell, name, problem);
    return kind;
}

/* Called when neither mark parses all of `column`: some cell is text, or the cells use different marks. */
static ColumnKind diagnose_column(const Table *table, size_t column, size_t failed_row, GError **error) {
    for (size_t row = failed_row; row < table->row_count; row++) {
        const char *cell = table_get_cell(table, row, column);
        if (!cell_is_number(cell) && !cell_is_missing(cell))
            return fail_at_cell(table, row, column, COLUMN_TEXT,
                                "is not a number; correct it or remove the row", error);
    }
    return fail_at_cell(table, failed_row, column, COLUMN_AMBIGUOUS,
                        "has another decimal mark than the rows above; use points or commas throughout",
                        error);
}

/* Returns the first row whose value depends on the mark, such as 1,234, in a column that both marks parse;
 * else the row count. */
static size_t find_ambiguous_row(const Table *table, size_t column, const double *with_points) {
    size_t ambiguous_row = table->row_count;
    for (size_t row = 0; row < table->row_count; row++) {
        double value;
        if (isnan(with_points[row]))
            continue;
        if (!parse_number(table_get_cell(table, row, column), ',', &value))
            return table->row_count;
        if (value != with_points[row])
            ambiguous_row = MIN(ambiguous_row, row);
    }
    return ambiguous_row;
}

/* Returns true if the ambiguous cells of `column` look like thousands beside its unmarked cells: a column of
 * decimals does not mix 2 and 1.000, and 950 is nearer to 1234 than to 1.234. */
static bool suggests_thousands(const Table *table, size_t column) {
    double max_unmarked = 0, min_marked = INFINITY, value;
    bool has_integral_value = false;
    for (size_t row = 0; row < table->row_count; row++) {
        const char *cell = table_get_cell(table, row, column), *mark = strpbrk(cell, ".,");
        if (!parse_number(cell, mark ? *mark : '.', &value))
            continue;
        if (mark) {
            min_marked = fmin(min_marked, fabs(value));
            has_integral_value |= value == floor(value);
        } else
            max_unmarked = fmax(max_unmarked, fabs(value));
    }
    return max_unmarked > 0 &&
           (has_integral_value || (max_unmarked < 1000 && max_unmarked > sqrt(1000) * min_marked));
}

/* Returns the decimal mark of a column that both marks parse, or 0 if that is ambiguous. `mark` is the one in
 * the first ambiguous cell. */
static int resolve_decimal_mark(const Table *table, size_t column, int mark, bool sizes) {
    int table_mark_set = table_detect_decimal_marks(table),
        used_marks = table_mark_set ? table_mark_set : table->fallback_decimal_marks, other = EITHER - mark;
    if (sizes)
        return used_marks == other || suggests_thousands(table, column) ? other : 0;
    if (used_marks == POINT || used_marks == mark)
        return used_marks;
    /* Semicolons are what spreadsheets use where the comma is the decimal mark. */
    return mark == POINT && !used_marks && table->separator != ';' && !suggests_thousands(table, column)
               ? POINT
               : 0;
}

static ColumnKind parse_numeric_column(const Table *table, size_t column, bool sizes, double *values,
                                       GError **error) {
    size_t with_points = parse_column(table, column, '.', values);
    if (with_points < table->row_count) {
        size_t with_commas = parse_column(table, column, ',', values);
        return with_commas == table->row_count
                   ? COLUMN_NUMBERS
                   : diagnose_column(table, column, MAX(with_points, with_commas), error);
    }
    size_t ambiguous_row = find_ambiguous_row(table, column, values);
    if (ambiguous_row == table->row_count)
        return COLUMN_NUMBERS;
    int mark = resolve_decimal_mark(
        table, column, strchr(table_get_cell(table, ambiguous_row, column), ',') ? COMMA : POINT, sizes);
    if (mark == COMMA)
        parse_column(table, column, ',', values);
    return mark ? COLUMN_NUMBERS
                : fail_at_cell(
                      table, ambiguous_row, column, COLUMN_AMBIGUOUS,
                      "could have decimals or grouped thousands; write thousands without a separator, and "
                      "decimals with one mark throughout (a point is safest; a fourth decimal settles it)",
                      error);
}

ColumnKind table_parse_numbers(const Table *table, size_t column, double *values, GError **error) {
    return parse_numeric_column(table, column, false, values, error);
}

bool table_parse_sizes(const Table *table, size_t column, double *sizes, GError **error) {
    Table unprefixed = *table;
    g_autofree uint32_t *cells = unprefixed.cells = g_memdup2(
        table->cells, (table->header_row_count + table->row_count) * table->column_count * sizeof *cells);
    for (size_t row = 0; row < table->row_count; row++) {
        const char *cell = table_get_cell(table, row, column);
        size_t prefix = g_ascii_tolower(*cell) == 'n' ? 1 + strspn(cell + 1, " =_") : 0;
        if (!cell_is_number(cell + prefix)) {
            fail_at_cell(table, row, column, COLUMN_TEXT, "is not a size; write it as 100 or n=100", error);
            return false;
        }
        cells[(table->header_row_count + row) * table->column_count + column] += prefix;
    }
    return parse_numeric_column(&unprefixed, column, true, sizes, error) == COLUMN_NUMBERS;
}

/* A point before three digits might group thousands, unless another cell has a point that cannot. */
static bool is_unambiguous(uint32_t decimal_places) {
    return !(decimal_places >> 3 & 1) || (decimal_places & ~(1U << 3 | 1U << NO_MARK));
}

/* Sets a bit of *decimal_place_sets for each number of decimals that occurs. */
static bool parse_simple_rows(const Table *table, size_t column, size_t start, size_t end, double *values,
                              uint32_t *decimal_place_sets) {
    for (size_t row = start; row < end; row++) {
        const char *cell = table_get_cell(table, row, column);
        int decimal_places;
        if (parse_simple_decimal(cell, '.', &values[row], &decimal_places))
            *decimal_place_sets |= 1U << decimal_places;
        else if (cell_is_missing(cell))
            values[row] = NAN;
        else
            return false;
    }
    return true;
}

void table_parse_simple_columns(const Table *table, double *const *values, bool *is_parsed) {
    constexpr int ROWS_IN_CACHE = 64;
    g_autofree uint32_t *decimal_place_sets = g_new0(uint32_t, table->column_count);
    for (size_t column = 0; column < table->column_count; column++)
        is_parsed[column] = values[column];
    for (size_t start = 0; start < table->row_count; start += ROWS_IN_CACHE)
        for (size_t column = 0; column < table->column_count; column++)
            is_parsed[column] =
                is_parsed[column] &&
                parse_simple_rows(table, column, start, MIN(start + ROWS_IN_CACHE, table->row_count),
                                  values[column], &decimal_place_sets[column]);
    for (size_t column = 0; column < table->column_count; column++)
        is_parsed[column] &= is_unambiguous(decimal_place_sets[column]);
}
