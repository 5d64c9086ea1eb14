#include "ilp/frontend/table/table_task.h"

#include "support/process/interrupt.h"
#include "support/report/rows.h"
#include "support/swipl/solver.h"
#include "support/table/numbers.h"
#include "support/util/files.h"

#include <math.h>

bool is_table_path(const char *path) {
    return has_extension(path, "csv") || has_extension(path, "tsv") || has_extension(path, "xlsx") ||
           has_extension(path, "xls") || has_extension(path, "ods");
}

static bool check_cells(const Table *table, GError **error) {
    bool has_example = false;
    for (size_t row = 0; row < table->row_count; row++) {
        /* Without a detected header, the first row may still be one, so it does not count as an example. */
        has_example |= (row > 0 || table->names) && *table_get_cell(table, row, table->column_count - 1);
        for (size_t column = 0; column < table->column_count; column++)
            if (g_utf8_strlen(table_get_cell(table, row, column), -1) > MAX_TASK_CELL_CHARACTERS)
                return fail_at(error, table->path, table_get_line(table, row),
                               "a cell is longer than the limit of %d characters; shorten or remove it",
                               MAX_TASK_CELL_CHARACTERS);
    }
    return has_example || fail_at(error, table->path, table_get_line(table, table->row_count - 1),
                                  "the last column is empty below the first row; fill in three or four of "
                                  "its cells as examples");
}

static bool check_table(const Table *table, GError **error) {
    long line = table_get_line(table, 0);
    if (table->column_count < 2)
        return fail_at(
            error, table->path, line,
            "the table has only one column; add a last one, with the result for three or four rows");
    if (table->column_count > MAX_TASK_COLUMN_COUNT)
        return fail_at(error, table->path, line,
                       "more than the limit of %d columns; keep those that the last one depends on",
                       MAX_TASK_COLUMN_COUNT);
    if (table->row_count * table->column_count > MAX_TASK_CELL_COUNT)
        return fail_at(error, table->path, line,
                       "more than the limit of %d cells; learn from a part, and run the program on the rest",
                       MAX_TASK_CELL_COUNT);
    return check_cells(table, error);
}

static bool is_mostly_numbers(const Table *table, size_t column) {
    size_t number_count = 0, text_count = 0;
    for (size_t row = 0; row < table->row_count; row++) {
        const char *cell = table_get_cell(table, row, column);
        number_count += cell_is_number(cell);
        text_count += !cell_is_number(cell) && !cell_is_missing(cell);
    }
    return number_count > 2 * text_count;
}

static void add_column(json_t *object, const Table *table, size_t column) {
    g_autofree double *values = g_new(double, table->row_count);
    g_autoptr(GError) parse_error = nullptr;
    ColumnKind kind = table_parse_numbers(table, column, values, &parse_error);
    if (kind == COLUMN_AMBIGUOUS || (kind == COLUMN_TEXT && is_mostly_numbers(table, column)))
        json_object_set_new(object, "parse_warning", json_string(parse_error->message));
    json_t *cells = json_object_get(object, "cells"), *numbers = json_object_get(object, "numbers");
    for (size_t row = 0; row < table->row_count; row++) {
        bool is_number = kind == COLUMN_NUMBERS && !isnan(values[row]);
        json_array_append_new(json_array_get(cells, row), json_string(table_get_cell(table, row, column)));
        json_array_append_new(json_array_get(numbers, row), is_number ? json_real(values[row]) : json_null());
    }
}

static json_t *summary_rows_to_json(const Table *table) {
    json_t *summaries = json_array();
    for (size_t row = table->row_count; row < table->row_count + table->summary_row_count; row++) {
        json_t *cells = json_array();
        for (size_t column = 0; column < table->column_count; column++)
            json_array_append_new(cells, json_string(table_get_cell(table, row, column)));
        json_array_append_new(summaries, json_pack("[Io]", (json_int_t)table_get_line(table, row), cells));
    }
    return summaries;
}

static json_t *table_to_json(const Table *table) {
    json_t *lines = json_array(), *cells = json_array(), *numbers = json_array();
    json_t *names = table->names ? json_array() : json_null();
    for (char **name = table->names; name && *name; name++)
        json_array_append_new(names, json_string(*name));
    for (size_t row = 0; row < table->row_count; row++) {
        json_array_append_new(lines, json_integer(table_get_line(table, row)));
        json_array_append_new(cells, json_array());
        json_array_append_new(numbers, json_array());
    }
    json_t *object =
        json_pack("{ss,so,so,so,so,so,sn}", "file", table->path, "names", names, "lines", lines, "cells",
                  cells, "numbers", numbers, "summaries", summary_rows_to_json(table), "parse_warning");
    for (size_t column = 0; column < table->column_count; column++)
        add_column(object, table, column);
    return object;
}

bool read_table_tasks(json_t *files, const char *encoding, GError **error) {
    for (size_t index = 0; index < json_array_size(files); index++) {
        const char *path = json_string_value(json_array_get(files, index));
        if (!path || !is_table_path(path))
            continue;
        g_autoptr(Table) table = table_read(
            path, (TableOptions){.header_optional = true, .allow_short_rows = true, .encoding = encoding},
            error);
        if (!table || !check_table(table, error))
            return false;
        json_array_set_new(files, index, table_to_json(table));
    }
    return true;
}

void start_table_timeout(const json_t *request) {
    const json_t *files = json_object_get(request, "files"), *timeout = json_object_get(request, "timeout");
    for (size_t index = 0; timeout && index < json_array_size(files); index++)
        if (json_is_object(json_array_get(files, index)))
            solver_set_deadline(get_monotonic_seconds() + json_number_value(timeout));
}

static void add_strings(Rows *rows, void (*add)(Rows *, const char *), const json_t *strings) {
    for (size_t index = 0; index < json_array_size(strings); index++)
        add(rows, json_string_value(json_array_get(strings, index)));
}

static void report_filled_cells(Report *report, const json_t *names, const json_t *filled) {
    Rows *rows = report_add_rows(report, "Filled cells");
    rows_add_column(rows, "row");
    add_strings(rows, rows_add_column, names);
    for (size_t index = 0; index < json_array_size(filled); index++) {
        const json_t *cell = json_array_get(filled, index);
        rows_add_number(rows, json_number_value(json_object_get(cell, "row")), 0);
        add_strings(rows, rows_add_text, json_object_get(cell, "input"));
        rows_add_text(rows, json_string_value(json_object_get(cell, "cell")));
    }
}

void report_completed_table(Report *report, json_t *result) {
    const json_t *table = json_object_get(result, "table"), *filled = json_object_get(result, "filled");
    if (!table)
        return;
    const json_t *names = json_object_get(table, "names"), *completed = json_object_get(table, "rows");
    if (json_array_size(filled))
        report_filled_cells(report, names, filled);
    report_set_html_only(report, true);
    Rows *rows = report_add_rows(report, "The completed table");
    add_strings(rows, rows_add_column, names);
    for (size_t index = 0; index < json_array_size(completed); index++)
        add_strings(rows, rows_add_text, json_array_get(completed, index));
    report_set_csv_rows(report, rows);
    report_set_html_only(report, false);
    json_object_del(result, "table");
}
