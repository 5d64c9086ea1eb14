#include "config.h"

#include "support/report/page.h"

#include "support/report/markup.h"

#include <string.h>

constexpr int SERIES_COLOURS = 8;

static const char STYLESHEET[] =
    ":root{color-scheme:light "
    "dark;--ink:#1c2430;--soft:#5d6878;--rule:#dde2e9;--paper:#fff;--panel:#f5f7fa}\n"
    "@media(prefers-color-scheme:dark){:root{--ink:#e4e8ee;--soft:#9aa5b4;--rule:#343c48;--paper:#151a21;"
    "--panel:#1e252e}}\n"
    "body{max-width:60rem;margin:0 auto;padding:2rem 1.25rem;font:15px/1.5 system-ui,sans-serif;"
    "color:var(--ink);background:var(--paper)}\n"
    "header{border-bottom:2px solid var(--ink);padding-bottom:.7rem;margin-bottom:1.4rem}\n"
    "h1{margin:0;font-size:1.7rem}h2{margin:2.2rem 0 .6rem;font-size:1.2rem}\n"
    "code,pre{font:13px/1.45 ui-monospace,monospace}code,footer,dt,small{color:var(--soft)}\n"
    "p,dd,td{white-space:pre-wrap}p,dd,code{overflow-wrap:anywhere}\n"
    "pre{background:var(--panel);border-radius:6px;padding:.8rem 1rem;overflow-x:auto}\n"
    "dl{display:grid;grid-template-columns:max-content 1fr;gap:.15rem 1.4rem}dd{margin:0}\n"
    "footer{margin-top:3rem;padding-top:.6rem;border-top:1px solid var(--rule);font-size:13px}\n"
    "figure{margin:1.6rem 0}figcaption{font-weight:600;margin-bottom:.4rem}\n"
    "figure>div{overflow:auto;max-height:52rem}\n"
    "table{border-collapse:collapse;font-variant-numeric:tabular-nums}\n"
    "th,td{padding:.25rem .8rem;text-align:left;vertical-align:top;border-bottom:1px solid var(--rule)}\n"
    "th{position:sticky;top:0;background:var(--panel);font-weight:600}.number{text-align:right}\n"
    "svg{display:block;font:12px ui-monospace,monospace;fill:currentColor;stroke-linejoin:round}\n"
    "svg.fit{max-width:100%;height:auto}\n"
    "text{fill:var(--ink);stroke:none;text-anchor:middle;dominant-baseline:central;white-space:pre}\n"
    ".start{text-anchor:start}.end{text-anchor:end}.tick{fill:var(--soft)}\n"
    ".grid{stroke:var(--rule)}.frame{fill:none;stroke:var(--soft)}\n"
    ".curve,.guide,.bar{fill:none;stroke:currentColor}.curve{stroke-width:2}\n"
    ".guide{stroke-width:1.4;stroke-dasharray:6 4}.area{stroke:currentColor;fill-opacity:.25}\n"
    ".s0{color:#2a72c8}.s1{color:#e06c1b}.s2{color:#1d9a6c}.s3{color:#b153b8}\n"
    ".s4{color:#d23f55}.s5{color:#2aa7bd}.s6{color:#a88a12}.s7{color:#7c8696}\n"
    ".node{fill:var(--panel);stroke:currentColor;rx:6px}.tint{fill-opacity:var(--tint,0);rx:6px}\n"
    ".edge{fill:none;stroke:currentColor}.note{paint-order:stroke;stroke:var(--paper);stroke-width:4px}\n"
    ".plain,.faint,.grey{color:var(--soft)}.faint{opacity:.55;stroke-dasharray:4 3}\n"
    ".strong{color:#e06c1b;stroke-width:2.2}.red{color:#d23f55}.green{color:#1d9a6c}.blue{color:#2a72c8}\n"
    ".strong,.red,.green,.blue,.grey{--tint:.28}\n";

void page_open(GString *out, const char *command_line) {
    g_autofree char *command = g_strndup(command_line, strcspn(command_line, " "));
    g_autofree char *heading =
        g_markup_printf_escaped("<title>metaphi %s</title>\n</head>\n<body>\n<header><h1>Metaphi "
                                "%s</h1><code>metaphi %s</code></header>\n",
                                command_line, command, command_line);
    g_string_append_printf(
        out,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n<style>\n%s</style>\n%s",
        STYLESHEET, heading);
}

void page_close(GString *out, int64_t seed) {
    g_string_append_printf(out, "<footer>Metaphi %s, seed %" G_GINT64_FORMAT "</footer>\n</body>\n</html>\n",
                           PACKAGE_VERSION, seed);
}

void figure_open(GString *out, const char *title) {
    g_string_append(out, "<figure>");
    if (title) {
        g_string_append(out, "<figcaption>");
        append_html(out, title);
        g_string_append(out, "</figcaption>");
    }
    g_string_append(out, "<div>\n");
}

void figure_close(GString *out, const char *note) {
    g_string_append(out, "</div>");
    if (note)
        g_string_append_printf(out, "<small>%s</small>", note);
    g_string_append(out, "</figure>\n");
}

void svg_open(GString *out, const char *title, double width, double height) {
    /* A wider figure would be unreadable if scaled to the page, so it scrolls instead. */
    const double max_scaled_width = 1300;
    g_string_append_printf(out, "<svg%s width=\"%.0f\" height=\"%.0f\" viewBox=\"0 0 %.0f %.0f\"",
                           width <= max_scaled_width ? " class=\"fit\"" : "", width, height, width, height);
    g_string_append(out, " role=\"img\" aria-label=\"");
    append_html(out, title ? title : "figure");
    g_string_append(out, "\">\n");
}

void svg_document_open(GString *out, const char *title, double width, double height) {
    const double border = 12, heading = 44;
    title = title ? title : "";
    width = MAX(width, measure_text(title) * CHARACTER_WIDTH) + 2 * border;
    height += heading + border;
    g_string_append_printf(out,
                           "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
                           "viewBox=\"%.0f %.0f %.0f %.0f\">\n<style>\n%s.paper{fill:var(--paper)}"
                           ".heading{font-weight:600}\n</style>\n",
                           width, height, -border, -heading, width, height, STYLESHEET);
    svg_draw_box(out, "paper", -border, -heading, width, height);
    svg_draw_text(out, "heading start", 0, -heading / 2, title);
}

void svg_close(GString *out) {
    g_string_append(out, "</svg>\n");
}

void svg_draw_line(GString *out, const char *class, double x1, double y1, double x2, double y2) {
    g_string_append_printf(out, "<path class=\"%s\" d=\"M%.1f %.1fL%.1f %.1f\"/>", class, x1, y1, x2, y2);
}

void svg_draw_box(GString *out, const char *class, double x, double y, double width, double height) {
    g_string_append_printf(out, "<rect class=\"%s\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\"/>",
                           class, x, y, width, height);
}

void svg_draw_dot(GString *out, double x, double y, double radius) {
    g_string_append_printf(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\"/>", x, y, radius);
}

void svg_draw_text(GString *out, const char *class, double x, double y, const char *text) {
    g_autoptr(GString) line = g_string_new(nullptr);
    append_line(line, text);
    g_string_append_printf(out, "<text class=\"%s\" x=\"%.1f\" y=\"%.1f\">", class, x, y);
    append_html(out, line->str);
    g_string_append(out, "</text>");
}

void svg_begin_series(GString *out, size_t index) {
    g_string_append_printf(out, "<g class=\"s%zu\">", index % SERIES_COLOURS);
}

void svg_end_group(GString *out, const char *tooltip) {
    if (tooltip) {
        g_string_append(out, "<title>");
        append_html(out, tooltip);
        g_string_append(out, "</title>");
    }
    g_string_append(out, "</g>\n");
}

const char *get_series_sgr(size_t index) {
    static const char *const styles[SERIES_COLOURS] = {"34", "33", "32", "35", "31", "36", "93", "90"};
    return styles[index % SERIES_COLOURS];
}
