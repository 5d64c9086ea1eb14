#include "support/table/table.h"

#include "support/table/dialect.h"
#include "support/table/non_data_rows.h"
#include "support/util/files.h"

#include <string.h>

typedef struct {
    Table *table;
    Records records;
    TableOptions options;
    size_t capacity;          /* in rows */
    size_t min_cell_count;    /* of any row */
    size_t used_column_count; /* up to the last column that is non-empty in some row */
} Reader;

static bool check_width(const Reader *reader, size_t extent, uint32_t line, GError **error) {
    const Table *table = reader->table;
    const char *separator = table->separator == '\t' ? "tab" : (char[]){'"', table->separator, '"', '\0'};
    if (extent > table->column_count)
        return fail_at(
            error, table->path, line,
            "this row has %zu cells, but line %u has %zu; put quotes around a cell that contains a %s",
            extent, table->lines[0], table->column_count, separator);
    if (reader->records.count < reader->min_cell_count)
        return fail_at(error, table->path, line,
                       "this row has %zu of the %zu cells of line %u, separated by %s; complete or remove it",
                       reader->records.count, reader->min_cell_count, table->lines[0], separator);
    if ((table->row_count + 1) * table->column_count > TABLE_MAX_CELLS)
        return fail_at(error, table->path, line, "more than the limit of %d cells; use a smaller table",
                       TABLE_MAX_CELLS);
    return true;
}

static void add_row(Reader *reader, uint32_t line) {
    Table *table = reader->table;
    if (table->row_count == reader->capacity) {
        reader->capacity = 2 * reader->capacity + 1;
        table->cells = g_renew(uint32_t, table->cells, reader->capacity * table->column_count);
        table->lines = g_renew(uint32_t, table->lines, reader->capacity);
    }
    uint32_t *cells = table->cells + table->row_count * table->column_count;
    size_t copied_count = MIN(reader->records.count, table->column_count);
    memcpy(cells, reader->records.cells, copied_count * sizeof *cells);
    while (copied_count < table->column_count)
        cells[copied_count++] = (uint32_t)reader->records.length; /* the text's final NUL */
    table->lines[table->row_count++] = line;
}

static bool read_rows(Reader *reader, const Dialect *dialect, GError **error) {
    Table *table = reader->table;
    Records *records = &reader->records;
    while (records->offset < records->length) {
        uint32_t line = records->line + 1;
        if (!records_read_next(records) && line > dialect->skipped_line_count)
            return fail_at(
                error, table->path, line,
                "a quote is not closed, or stands inside a cell; put the whole cell in quotes, and "
                "double each quote in it");
        size_t extent = get_record_extent(records);
        if (extent == 0 || line <= dialect->skipped_line_count)
            continue;
        if (table->row_count == 0) {
            table->column_count = MAX(records->count, reader->options.header_optional ? dialect->width : 0);
            reader->min_cell_count = reader->options.allow_short_rows ? 0 : extent;
        }
        if (!check_width(reader, extent, line, error))
            return false;
        reader->used_column_count = MAX(reader->used_column_count, extent);
        add_row(reader, line);
    }
    return table->row_count > 0 || fail_at(error, table->path, 1, "the table is empty; add its rows");
}

static bool is_empty_column(const Table *table, size_t column) {
    for (size_t row = 0; row < table->row_count; row++)
        if (*table_get_cell(table, row, column))
            return false;
    return true;
}

/* Keeps the columns from the first non-empty one up to `end`. */
static void trim_empty_columns(Table *table, size_t end) {
    size_t start = 0;
    while (is_empty_column(table, start))
        start++;
    size_t kept_count = end - start;
    for (size_t row = 0; kept_count < table->column_count && row < table->row_count; row++)
        memmove(table->cells + row * kept_count, table->cells + row * table->column_count + start,
                kept_count * sizeof(uint32_t));
    table->column_count = kept_count;
}

static bool detect_header(const Table *table) {
    return has_word_above_numbers(table, 0) || starts_with_year_header(table);
}

void table_take_header(Table *table) {
    g_assert(!table->names);
    table->names = g_new0(char *, table->column_count + 1);
    for (size_t column = 0; column < table->column_count; column++)
        table->names[column] = g_strstrip(g_strdup(table_get_cell(table, 0, column)));
    table->header_row_count = 1;
    table->row_count--;
    drop_repeated_headers(table);
}

static void assign_default_column_names(Table *table) {
    table->names = g_new0(char *, table->column_count + 1);
    for (size_t column = 0; column < table->column_count; column++)
        table->names[column] = g_strdup_printf("column %zu", column + 1);
}

Table *table_parse(const char *path, char *text, size_t length, TableOptions options, GError **error) {
    Dialect dialect = detect_dialect(path, text, length, options);
    g_autoptr(Table) table = g_new(Table, 1);
    *table = (Table){.path = g_strdup(path), .separator = dialect.separator, .text = text, .length = length};
    Reader reader = {table,
                     {text, length, dialect.separator, .keep_whitespace = options.keep_whitespace},
                     .options = options};
    bool succeeded = read_rows(&reader, &dialect, error);
    g_free(reader.records.cells);
    if (!succeeded)
        return nullptr;
    trim_empty_columns(table, reader.used_column_count);
    drop_units(table);
    if (options.header_by_default && starts_with_data_row(table))
        assign_default_column_names(table);
    else if (!options.header_optional || detect_header(table))
        table_take_header(table);
    if (table->row_count == 0) {
        fail_at(error, path, table->lines[0], "the table has a header but no rows; add them below it");
        return nullptr;
    }
    drop_footnotes(table);
    return drop_totals(table, error) ? g_steal_pointer(&table) : nullptr;
}

Table *table_read(const char *path, TableOptions options, GError **error) {
    size_t length;
    char *text = read_data_file(path, options.encoding, TABLE_MAX_BYTES, &length, error);
    return text ? table_parse(path, text, length, options, error) : nullptr;
}

Table *table_from_rows(const GStrv *rows, size_t row_count) {
    Table *table = g_new0(Table, 1);
    GString *text = g_string_new_len("", 1); /* offset 0 is the empty cell */
    for (size_t row = 0; row < row_count; row++)
        table->column_count = MAX(table->column_count, g_strv_length(rows[row]));
    table->row_count = row_count;
    table->cells = g_new0(uint32_t, row_count * table->column_count);
    for (size_t row = 0; row < row_count; row++)
        for (size_t column = 0; rows[row][column]; column++) {
            table->cells[row * table->column_count + column] = text->len;
            g_string_append_c(g_string_append(text, rows[row][column]), '\0');
        }
    table->length = text->len;
    table->text = g_string_free(text, false);
    return table;
}

void table_free(Table *table) {
    g_free(table->path);
    g_strfreev(table->names);
    g_free(table->text);
    g_free(table->cells);
    g_free(table->lines);
    g_free(table);
}

static char *normalize_column_name(const char *name) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *normal = g_utf8_normalize(valid, -1, G_NORMALIZE_ALL);
    char *folded = g_utf8_casefold(normal, -1), *output = folded;
    for (const char *cursor = folded; *cursor; cursor++)
        if (!strchr(" _-", *cursor))
            *output++ = *cursor;
    *output = '\0';
    return folded;
}

static size_t count_matches(char *const *names, const char *name, char *(*normalize)(const char *),
                            int *match_index) {
    g_autofree char *expected = normalize(name);
    size_t match_count = 0;
    for (int column = 0; names && names[column]; column++) {
        g_autofree char *candidate = normalize(names[column]);
        if (!strcmp(candidate, expected)) {
            *match_index = column;
            match_count++;
        }
    }
    return match_count;
}

int find_column_by_name(char *const *names, const char *name, const char *path, long line, GError **error) {
    int match_index = -1;
    size_t match_count = count_matches(names, name, g_strdup, &match_index);
    if (match_count == 0)
        match_count = count_matches(names, name, normalize_column_name, &match_index);
    if (match_count == 1)
        return match_index;
    g_autofree char *listing = names ? g_strjoinv(", ", (char **)names) : g_strdup("not named");
    fail_at(error, path, line, "%s column is called \"%s\"; the columns are %s",
            match_count ? "more than one" : "no", name, listing);
    return -1;
}

int table_find_column(const Table *table, const char *name, GError **error) {
    return find_column_by_name(table->names, name, table->path, table->lines[0], error);
}
