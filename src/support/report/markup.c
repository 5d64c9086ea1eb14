#include "support/report/markup.h"

#include <csv.h>
#include <math.h>
#include <string.h>

constexpr int CONTROL_PICTURES = 0x2400;
constexpr int REPLACEMENT_CHARACTER = 0xFFFD;

static void append_visible(GString *out, const char *text, const char *allowed_controls) {
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (g_unichar_iscntrl(character) && !strchr(allowed_controls, *text))
            character = character < ' ' ? CONTROL_PICTURES + character : REPLACEMENT_CHARACTER;
        g_string_append_unichar(out, character);
    }
}

void append_line(GString *out, const char *text) {
    append_visible(out, text, "");
}

void append_lines(GString *out, const char *text) {
    append_visible(out, text, "\n\t");
}

void append_styled(GString *out, ReportFormat format, const char *style, const char *text) {
    bool styled = format == REPORT_COLOUR_TERMINAL && style;
    if (styled)
        g_string_append_printf(out, "\033[%sm", style);
    append_line(out, text);
    if (styled)
        g_string_append(out, "\033[0m");
}

void append_repeated(GString *out, const char *text, int times) {
    while (times-- > 0)
        g_string_append(out, text);
}

void append_title(GString *out, ReportFormat format, const char *title) {
    if (!title)
        return;
    append_styled(out, format, "1", title);
    g_string_append_c(out, '\n');
}

static int measure_character(const char *text) {
    gunichar character = g_utf8_get_char(text);
    return g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
}

int measure_text(const char *text) {
    int width = 0;
    for (; *text; text = g_utf8_next_char(text))
        width += measure_character(text);
    return width;
}

char *truncate_text(const char *text, int columns) {
    if (measure_text(text) <= columns)
        return g_strdup(text);
    const char *end = text;
    while ((columns -= measure_character(end)) > 0)
        end = g_utf8_next_char(end);
    return g_strdup_printf("%.*s…", (int)(end - text), text);
}

void append_html(GString *out, const char *text) {
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    g_string_append(out, escaped);
}

/* Returns true if a spreadsheet would evaluate `text` as a formula (CSV injection). A plain signed number is
 * safe. */
static bool looks_like_formula(const char *text) {
    const char *start = text + strspn(text, " \t\r\n");
    if (!*start || !strchr("=+-@", *start))
        return false;
    char *end;
    return !isfinite(g_ascii_strtod(start, &end)) || *end;
}

void csv_write_text(GString *out, const char *text) {
    g_autofree char *field = g_strconcat(looks_like_formula(text) ? "'" : "", text, nullptr);
    size_t length = strlen(field), start = out->len;
    if (strpbrk(field, "\",;\t\r\n") || field[0] == ' ' || g_str_has_suffix(field, " ")) {
        g_string_set_size(out, start + csv_write(nullptr, 0, field, length));
        csv_write(out->str + start, out->len - start, field, length);
    } else {
        g_string_append(out, field);
    }
    g_string_append_c(out, ',');
}

void csv_write_number(GString *out, double value) {
    NumberText number;
    if (isfinite(value))
        g_string_append(out, g_ascii_formatd(number.text, sizeof number.text, "%.15g", value));
    g_string_append_c(out, ',');
}

void csv_end_row(GString *out) {
    out->str[out->len - 1] = '\n';
}

NumberText format_report_number(double value, int decimals) {
    NumberText number = {""};
    if (isnan(value))
        return number;
    if (decimals < 0 && (value == floor(value) || fabs(value) >= 1000))
        decimals = 0;
    char format[16] = "%.4g";
    if (decimals >= 0 && fabs(value) < 1e15)
        g_snprintf(format, sizeof format, "%%.%df", MIN(decimals, 12));
    g_ascii_formatd(number.text, sizeof number.text, format, value + 0.0);
    return number;
}
