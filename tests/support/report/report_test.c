#include "harness/suite.h"
#include "support/report/drawing.h"
#include "support/report/plot.h"
#include "support/report/rows.h"

#include <math.h>

static char *render_to_string(const Report *report, ReportFormat format) {
    return g_string_free(report_render(report, format), false);
}

static void assert_renders_as(const Report *report, ReportFormat format, const char *expected) {
    g_autofree char *text = render_to_string(report, format);
    ck_assert_str_eq(text, expected);
}

/* Builds a report with every kind of block, using `text` for every string and `value` for every number. */
static Report *build_full_report(const char *text, double value) {
    Report *report = report_new(text, 1);
    report_add_heading(report, "%s", text);
    report_add_paragraph(report, "%s", text);
    report_add_field(report, text, "%s", text);
    Rows *rows = report_add_rows(report, text);
    ROWS_COLUMNS(rows, text, text);
    rows_add_text(rows, text);
    rows_add_shaded_number(rows, value, ROWS_AUTOMATIC, value);
    for (int logarithmic = 0; logarithmic < 2; logarithmic++) {
        Plot *plot = report_add_plot(report, (PlotAxes){text, text, text, logarithmic, logarithmic});
        for (SeriesStyle style = SERIES_LINE; style <= SERIES_GUIDE; style++) {
            plot_add_series(plot, text, style);
            plot_add_point(plot, 1, 1);
            plot_add_interval(plot, value, value, -value, 2 * value);
        }
        Distributions *distributions = report_add_distributions(report, text, text, logarithmic);
        distributions_add(distributions, text, (double[]){1, value}, 2);
        distributions_add(distributions, text, nullptr, 0);
    }
    for (DrawingKind kind = DRAWING_TREE; kind <= DRAWING_DIRECTED_GRAPH; kind++) {
        Drawing *drawing = report_add_drawing(report, text, kind);
        for (DrawingStyle node_style = STYLE_PLAIN; node_style <= STYLE_GREY; node_style++)
            drawing_add_edge(drawing, node_style / 2, drawing_add_node(drawing, text, node_style), text,
                             node_style);
        drawing_add_edge(drawing, drawing_add_node(drawing, text, STYLE_PLAIN), 7, nullptr, STYLE_PLAIN);
        drawing_add_edge(drawing, drawing_add_node(drawing, text, STYLE_PLAIN), 0, nullptr, STYLE_PLAIN);
    }
    return report;
}

START_TEST(columns_line_up_by_their_width_on_a_terminal) {
    g_autoptr(Report) report = report_new("x", 1);
    Rows *rows = report_add_rows(report, nullptr);
    ROWS_COLUMNS(rows, "name", "cost", "note");
    const char *const names[] = {"日本語", "e\u0301"};
    for (int i = 0; i < 2; i++) {
        rows_add_text(rows, names[i]);
        rows_add_number(rows, i ? 1.0 / 3 : 1234567, ROWS_AUTOMATIC);
        rows_add_text(rows, i ? "x" : "");
    }
    assert_renders_as(report, REPORT_TEXT,
                      "name       cost  note\n"
                      "日本語  1234567\n"
                      "e\u0301        0.3333  x\n");
}
END_TEST

START_TEST(csv_keeps_formulas_as_text_and_numbers_as_numbers) {
    g_autoptr(Report) report = report_new("x", 1);
    rows_add_column(report_add_rows(report, nullptr), "not this");
    Rows *rows = report_add_rows(report, nullptr);
    ROWS_COLUMNS(rows, "@a", "b");
    const char *const texts[] = {"=1+1", "-2+3", "-5", "a,\"b\""};
    for (int i = 0; i < 4; i++) {
        rows_add_text(rows, texts[i]);
        rows_add_number(rows, i ? -0.125 * i : NAN, 1);
    }
    report_set_csv_rows(report, rows);
    assert_renders_as(report, REPORT_CSV, "'@a,b\n'=1+1,\n'-2+3,-0.125\n-5,-0.25\n\"a,\"\"b\"\"\",-0.375\n");
}
END_TEST

START_TEST(only_code_lacks_the_comment_prefix) {
    g_autoptr(Report) report = build_full_report("a\nhalt.\rhalt.\n\nhalt.", 2);
    report_set_comment_prefix(report, "% ");
    report_add_code(report, "p.\n");
    g_autofree char *text = render_to_string(report, REPORT_TERMINAL);
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    for (char **line = lines; *line; line++)
        ck_assert_msg(!**line || **line == '%' || !strcmp(*line, "p."), "%s", *line);
    ck_assert(g_str_has_suffix(text, "\n\np.\n"));
}
END_TEST

START_TEST(hostile_text_is_escaped) {
    g_autoptr(Report) report = build_full_report("\"><script>\033[2J\xff&x", 2);
    report_add_code(report, "</pre><script>");
    g_autofree char *page = render_to_string(report, REPORT_HTML),
                    *screen = render_to_string(report, REPORT_TERMINAL);
    ck_assert(!strstr(page, "<script") && !strstr(page, "&x") && strstr(page, "&lt;script&gt;"));
    ck_assert(g_utf8_validate(page, -1, nullptr));
    ck_assert_ptr_null(strchr(screen, '\033'));
}
END_TEST

START_TEST(no_number_breaks_a_figure) {
    const double values[] = {0, 1, -3, 1 + 1e-15, 1e-310, 1e299, -1e308, INFINITY, NAN};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        g_autoptr(Report) report = build_full_report("x", values[i]);
        g_autofree char *page = render_to_string(report, REPORT_HTML),
                        *screen = render_to_string(report, REPORT_COLOUR_TERMINAL);
        const char *figures = strstr(page, "<svg");
        ck_assert_msg(!strstr(figures, "nan") && !strstr(figures, "inf"), "%g", values[i]);
        ck_assert_ptr_nonnull(strstr(screen, "└─"));
    }
}
END_TEST

START_TEST(a_log_axis_spaces_powers_evenly) {
    g_autoptr(Report) report = report_new("x", 1);
    Plot *plot = report_add_plot(report, (PlotAxes){.log_y = true});
    plot_add_series(plot, nullptr, SERIES_SCATTER);
    for (int i = 0; i < 3; i++)
        plot_add_point(plot, i, pow(100, i));
    g_autofree char *page = render_to_string(report, REPORT_HTML);
    double heights[3];
    char *at = page;
    for (int i = 0; i < 3; i++)
        heights[i] = g_ascii_strtod(strstr(at, "cy=\"") + 4, &at);
    ck_assert_double_gt(heights[0] - heights[1], 100);
    ck_assert_double_eq_tol(heights[0] - heights[1], heights[1] - heights[2], 0.2);
    assert_renders_as(report, REPORT_TEXT, "");
}
END_TEST

START_TEST(text_shows_a_tree_as_an_outline_and_omits_html_only_blocks) {
    g_autoptr(Report) report = report_new("x", 1);
    Drawing *tree = report_add_drawing(report, nullptr, DRAWING_TREE);
    size_t root = drawing_add_node(tree, "a", STYLE_PLAIN), left = drawing_add_node(tree, "b", STYLE_PLAIN);
    drawing_add_edge(tree, root, left, "yes", STYLE_PLAIN);
    drawing_add_edge(tree, root, drawing_add_node(tree, "d", STYLE_PLAIN), "no", STYLE_PLAIN);
    drawing_add_edge(tree, left, drawing_add_node(tree, "c", STYLE_PLAIN), nullptr, STYLE_PLAIN);
    report_set_html_only(report, true);
    report_add_paragraph(report, "aside");
    assert_renders_as(report, REPORT_TEXT, "a\n├─ yes: b\n│  └─ c\n└─ no: d\n");
}
END_TEST

START_TEST(a_very_deep_tree_is_truncated) {
    g_autoptr(Report) report = report_new("x", 1);
    Drawing *tree = report_add_drawing(report, nullptr, DRAWING_TREE);
    for (size_t node = drawing_add_node(tree, "x", STYLE_PLAIN); node + 1 < 200000; node++)
        drawing_add_edge(tree, node, drawing_add_node(tree, "x", STYLE_PLAIN), nullptr, STYLE_PLAIN);
    g_autofree char *page = render_to_string(report, REPORT_HTML);
    ck_assert_ptr_nonnull(strstr(page, "The first 1500 of 200000 nodes"));
    ck_assert_uint_lt(strlen(page), 1000000);
}
END_TEST

SUITE(report, columns_line_up_by_their_width_on_a_terminal, csv_keeps_formulas_as_text_and_numbers_as_numbers,
      only_code_lacks_the_comment_prefix, hostile_text_is_escaped, no_number_breaks_a_figure,
      a_log_axis_spaces_powers_evenly, text_shows_a_tree_as_an_outline_and_omits_html_only_blocks,
      a_very_deep_tree_is_truncated)
