#include "support/report/rows.h"

#include "support/report/block.h"
#include "support/report/markup.h"
#include "support/report/page.h"

#include <math.h>

/* One very long cell should not push every other row's next column off the screen. */
constexpr int MAX_HTML_ROWS = 1000;
constexpr int MAX_ALIGNED_CELL_WIDTH = 72;

typedef struct {
    const char *text; /* nullptr for a number */
    double value;
    float heat; /* NaN if unshaded */
    int decimals;
} ReportCell;

/* The names of the columns are the first row of cells. */
struct Rows {
    ReportBlock block;
    GArray *cells;
    size_t columns;
};

static size_t count_rows(const Rows *rows) {
    return rows->columns ? rows->cells->len / rows->columns : 0;
}

static const ReportCell *get_cell(const Rows *rows, size_t row, size_t column) {
    return &g_array_index(rows->cells, ReportCell, row * rows->columns + column);
}

static const char *format_cell(const ReportCell *cell, NumberText *buffer) {
    if (cell->text)
        return cell->text;
    *buffer = format_report_number(cell->value, cell->decimals);
    return buffer->text;
}

typedef struct {
    int width;
    bool numeric;
} ColumnFormat;

static ColumnFormat *measure_columns(const Rows *rows, size_t count) {
    ColumnFormat *columns = g_new0(ColumnFormat, rows->columns);
    for (size_t row = 0; row < count; row++)
        for (size_t i = 0; i < rows->columns; i++) {
            NumberText buffer;
            const ReportCell *cell = get_cell(rows, row, i);
            int width = measure_text(format_cell(cell, &buffer));
            columns[i].width = MAX(columns[i].width, MIN(width, MAX_ALIGNED_CELL_WIDTH));
            columns[i].numeric |= !cell->text;
        }
    return columns;
}

static void render_row_text(const Rows *rows, size_t row, const ColumnFormat *columns, ReportFormat format,
                            GString *out) {
    int pending_spaces = 0; /* spaces are written only when something follows them */
    for (size_t i = 0; i < rows->columns; i++) {
        NumberText buffer;
        const ReportCell *cell = get_cell(rows, row, i);
        const char *text = format_cell(cell, &buffer);
        const char *style = row == 0              ? "4"
                            : cell->heat > 2. / 3 ? "32"
                            : cell->heat < 1. / 3 ? "31"
                                                  : nullptr;
        int padding = MAX(0, columns[i].width - measure_text(text));
        pending_spaces += columns[i].numeric ? padding : 0;
        if (*text) {
            append_repeated(out, " ", pending_spaces);
            append_styled(out, format, style, text);
            pending_spaces = 0;
        }
        pending_spaces += 2 + (columns[i].numeric ? 0 : padding);
    }
    g_string_append_c(out, '\n');
}

static void render_rows_text(const ReportBlock *block, ReportFormat format, GString *out) {
    const Rows *rows = (const Rows *)block;
    g_autofree ColumnFormat *columns = measure_columns(rows, count_rows(rows));
    append_title(out, format, block->title);
    for (size_t row = 0; row < count_rows(rows); row++)
        render_row_text(rows, row, columns, format, out);
}

static void render_cell_html(const ReportCell *cell, const char *tag, bool numeric, GString *out) {
    g_string_append_printf(out, "<%s%s", tag, numeric ? " class=\"number\"" : "");
    if (!isnan(cell->heat))
        g_string_append_printf(out, " style=\"background:rgb(%s/%.0f%%)\"",
                               cell->heat < 0.5 ? "224 108 27" : "42 114 200", fabs(cell->heat - 0.5) * 120);
    g_string_append_c(out, '>');
    NumberText buffer;
    append_html(out, format_cell(cell, &buffer));
    g_string_append_printf(out, "</%s>", tag);
}

static void render_rows_html(const ReportBlock *block, GString *out) {
    const Rows *rows = (const Rows *)block;
    size_t count = MIN(count_rows(rows), MAX_HTML_ROWS + 1);
    g_autofree ColumnFormat *columns = measure_columns(rows, count);
    figure_open(out, block->title);
    g_string_append(out, "<table>\n");
    for (size_t row = 0; row < count; row++) {
        g_string_append(out, "<tr>");
        for (size_t i = 0; i < rows->columns; i++)
            render_cell_html(get_cell(rows, row, i), row ? "td" : "th", columns[i].numeric, out);
        g_string_append(out, "</tr>\n");
    }
    g_string_append(out, "</table>");
    g_autofree char *note = g_strdup_printf("The first %d of %zu rows.", MAX_HTML_ROWS, count_rows(rows) - 1);
    figure_close(out, count < count_rows(rows) ? note : nullptr);
}

static void render_rows_csv(const ReportBlock *block, GString *out) {
    const Rows *rows = (const Rows *)block;
    for (size_t row = 0; row < count_rows(rows); row++) {
        for (size_t i = 0; i < rows->columns; i++) {
            const ReportCell *cell = get_cell(rows, row, i);
            if (cell->text)
                csv_write_text(out, cell->text);
            else
                csv_write_number(out, cell->value);
        }
        csv_end_row(out);
    }
}

static void rows_clear(ReportBlock *block) {
    g_array_unref(((Rows *)block)->cells);
}

Rows *report_add_rows(Report *report, const char *title) {
    static const ReportBlockKind kind = {render_rows_text, render_rows_html, render_rows_csv, rows_clear,
                                         .is_table = true};
    Rows *rows = block_new(report, &kind, sizeof *rows, title);
    rows->cells = g_array_new(false, false, sizeof(ReportCell));
    return rows;
}

void rows_add_column(Rows *rows, const char *name) {
    g_assert(rows->cells->len == rows->columns);
    rows_add_text(rows, name);
    rows->columns++;
}

void rows_add_columns(Rows *rows, const char *const *names) {
    for (; *names; names++)
        rows_add_column(rows, *names);
}

void rows_add_text(Rows *rows, const char *text) {
    ReportCell cell = {.text = block_copy_string(&rows->block, text ? text : ""), .heat = NAN};
    g_array_append_val(rows->cells, cell);
}

void rows_add_number(Rows *rows, double value, int decimals) {
    rows_add_shaded_number(rows, value, decimals, NAN);
}

void rows_add_shaded_number(Rows *rows, double value, int decimals, double heat) {
    ReportCell cell = {nullptr, value, (float)CLAMP(heat, 0, 1), decimals};
    g_array_append_val(rows->cells, cell);
}

void report_set_csv_rows(Report *report, const Rows *rows) {
    block_choose_for_csv(report, &rows->block);
}
