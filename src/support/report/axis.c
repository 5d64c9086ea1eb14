#include "support/report/axis.h"

#include "support/report/page.h"

#include <math.h>
#include <string.h>

bool axis_can_show(const PlotAxis *axis, double value) {
    return fabs(value) < 1e300 && (!axis->logarithmic || value > 1e-300);
}

void axis_include(PlotAxis *axis, double value) {
    if (!axis_can_show(axis, value))
        return;
    double coordinate = axis->logarithmic ? log10(value) : value;
    axis->low = axis->used ? fmin(axis->low, coordinate) : coordinate;
    axis->high = axis->used ? fmax(axis->high, coordinate) : coordinate;
    axis->used = true;
    axis->fractional |= value != floor(value);
}

static void add_tick(PlotAxis *axis, double value) {
    if (axis->tick_count < MAX_AXIS_TICKS)
        axis->ticks[axis->tick_count++] = value;
}

static void add_linear_ticks(PlotAxis *axis, double low, double high, int target_count) {
    double raw_step = (high - low) / target_count, unit = pow(10, floor(log10(raw_step))),
           ratio = raw_step / unit;
    double step = unit * (ratio > 7 ? 10 : ratio > 3.2 ? 5 : ratio > 1.4 ? 2 : 1);
    if (!axis->fractional)
        step = fmax(step, 1);
    double first = ceil(low / step);
    for (int i = 0; i < MAX_AXIS_TICKS && (first + i) * step <= high; i++)
        add_tick(axis, (first + i) * step + 0.0);
}

static void add_logarithmic_ticks(PlotAxis *axis, int target_count) {
    static const double multiples[] = {1, 2, 5};
    double decades = axis->high - axis->low;
    int stride = (int)ceil(decades / (target_count + 1)),
        multiple_count = decades * 3 <= target_count + 2 ? 3 : 1;
    for (int power = stride * (int)floor(axis->low / stride); power <= axis->high; power += stride)
        for (int i = 0; i < multiple_count; i++) {
            double coordinate = power + log10(multiples[i]);
            if (coordinate >= axis->low && coordinate <= axis->high)
                add_tick(axis, multiples[i] * pow(10, power));
        }
}

void axis_finish(PlotAxis *axis, int ticks, double from, double to) {
    double span = axis->high - axis->low, size = fmax(fabs(axis->low), fabs(axis->high));
    bool flat = span <= fmax(size * 1e-9, 1e-12);
    double margin = !flat ? span * 0.04 : axis->logarithmic ? 0.4 : size > 1e-12 ? size / 2 : 1;
    axis->low -= margin;
    axis->high += margin;
    axis->from = from;
    axis->to = to;
    if (!axis->logarithmic)
        add_linear_ticks(axis, axis->low, axis->high, ticks);
    else if (axis->high - axis->low < 0.8)
        add_linear_ticks(axis, pow(10, axis->low), pow(10, axis->high), ticks);
    else
        add_logarithmic_ticks(axis, ticks);
}

double axis_get_position(const PlotAxis *axis, double value) {
    double coordinate = !axis->logarithmic ? value : value > 0 ? log10(value) : axis->low;
    double fraction = (coordinate - axis->low) / (axis->high - axis->low);
    return axis->from + fmin(fmax(fraction, 0), 1) * (axis->to - axis->from);
}

NumberText axis_format_label(const PlotAxis *axis, int tick) {
    static const char *const suffixes[] = {"", "k", "M", "G"};
    double value = axis->ticks[tick];
    bool large = fmax(fabs(axis->ticks[0]), fabs(axis->ticks[axis->tick_count - 1])) >= 1e4;
    int thousands = large && fabs(value) >= 1000 && fabs(value) < 1e12 ? (int)log10(fabs(value)) / 3 : 0;
    NumberText label;
    g_ascii_formatd(label.text, sizeof label.text, "%.10g", value / pow(1000, thousands));
    g_strlcat(label.text, suffixes[thousands], sizeof label.text);
    return label;
}

void axis_draw_horizontal(const PlotAxis *axis, const char *name, double top, double bottom, GString *out) {
    for (int i = 0; i < axis->tick_count; i++) {
        double x = axis_get_position(axis, axis->ticks[i]);
        svg_draw_line(out, "grid", x, top, x, bottom);
        svg_draw_text(out, "tick", x, bottom + 14, axis_format_label(axis, i).text);
    }
    svg_draw_box(out, "frame", axis->from, top, axis->to - axis->from, bottom - top);
    if (name)
        svg_draw_text(out, "name", (axis->from + axis->to) / 2, bottom + 36, name);
}

void axis_write_horizontal(const PlotAxis *axis, const char *name, int margin, GString *out) {
    append_repeated(out, " ", margin - 1);
    g_string_append(out, "└");
    append_repeated(out, "─", (int)axis->to + 1);
    g_string_append_c(out, '\n');
    int written = 0;
    for (int i = 0; i < axis->tick_count; i++) {
        NumberText label = axis_format_label(axis, i);
        int length = (int)strlen(label.text);
        int start = margin + (int)lround(axis_get_position(axis, axis->ticks[i])) - length / 2;
        if (start <= written)
            continue;
        g_string_append_printf(out, "%*s%s", start - written, "", label.text);
        written = start + length;
    }
    if (name) {
        g_string_append(out, "  ");
        append_line(out, name);
    }
    g_string_append_c(out, '\n');
}
