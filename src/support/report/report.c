#include "config.h"

#include "support/report/block.h"
#include "support/report/page.h"

#include <math.h>
#include <string.h>

struct Report {
    json_t *data;
    GPtrArray *blocks;
    GStringChunk *strings;
    const char *comment_prefix;
    const ReportBlock *for_csv;
    bool html_only;
};

static void block_free(void *pointer) {
    ReportBlock *block = pointer;
    if (block->kind->clear)
        block->kind->clear(block);
    g_free(block);
}

Report *report_new(const char *command_line, int64_t seed) {
    Report *report = g_new0(Report, 1);
    g_autofree char *line = g_utf8_make_valid(command_line, -1);
    report->data = json_pack("{s:{ss,ss,sI}}", "run", "version", PACKAGE_VERSION, "command", line, "seed",
                             (json_int_t)seed);
    report->blocks = g_ptr_array_new_with_free_func(block_free);
    report->strings = g_string_chunk_new(4096);
    report->comment_prefix = "";
    return report;
}

void report_free(Report *report) {
    json_decref(report->data);
    g_ptr_array_unref(report->blocks);
    g_string_chunk_free(report->strings);
    g_free(report);
}

void report_set(Report *report, const char *key, json_t *value) {
    json_object_set_new(report->data, key, value);
}

void report_set_all(Report *report, json_t *object) {
    json_object_update(report->data, object);
}

json_t *number_to_json(double value) {
    if (!isfinite(value))
        return json_null();
    return value == floor(value) && fabs(value) <= 0x1p53 ? json_integer((json_int_t)value)
                                                          : json_real(value);
}

json_t *text_to_json(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

void report_set_html_only(Report *report, bool on) {
    report->html_only = on;
}

void report_set_comment_prefix(Report *report, const char *prefix) {
    report->comment_prefix = g_string_chunk_insert(report->strings, prefix);
}

void *block_new(Report *report, const ReportBlockKind *kind, size_t size, const char *title) {
    ReportBlock *block = g_malloc0(size);
    *block = (ReportBlock){.kind = kind, .report = report, .html_only = report->html_only};
    block->title = block_copy_string(block, title);
    g_ptr_array_add(report->blocks, block);
    return block;
}

void *block_find_extensible(Report *report, const ReportBlockKind *kind) {
    ReportBlock *last = report->blocks->len ? report->blocks->pdata[report->blocks->len - 1] : nullptr;
    return last && last->kind == kind && last->html_only == report->html_only ? last : nullptr;
}

const char *block_copy_string(const ReportBlock *block, const char *text) {
    if (!text)
        return nullptr;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_string_chunk_insert(block->report->strings, valid);
}

void block_choose_for_csv(Report *report, const ReportBlock *block) {
    report->for_csv = block;
}

static void append_prefixed(GString *out, const char *prefix, const char *lines) {
    while (*lines) {
        size_t length = strcspn(lines, "\n");
        g_string_append(out, prefix);
        g_string_append_len(out, lines, (gssize)length);
        g_string_append_c(out, '\n');
        lines += length + (lines[length] == '\n');
    }
}

static void render_text(const Report *report, ReportFormat format, GString *out) {
    g_autoptr(GString) lines = g_string_new(nullptr);
    for (guint i = 0; i < report->blocks->len; i++) {
        const ReportBlock *block = report->blocks->pdata[i];
        g_string_truncate(lines, 0);
        if (!block->html_only)
            block->kind->text(block, format, lines);
        if (out->len && lines->len)
            g_string_append_c(out, '\n');
        append_prefixed(out, block->kind == &code_kind ? "" : report->comment_prefix, lines->str);
    }
}

static void render_csv(const Report *report, GString *out) {
    const ReportBlock *chosen = nullptr;
    for (guint i = 0; i < report->blocks->len; i++) {
        const ReportBlock *block = report->blocks->pdata[i];
        if (block->kind->csv && (!chosen || (block->kind->is_table && !chosen->kind->is_table)))
            chosen = block;
    }
    if (report->for_csv)
        chosen = report->for_csv;
    if (chosen)
        chosen->kind->csv(chosen, out);
}

static void render_html(const Report *report, GString *out) {
    const json_t *run = json_object_get(report->data, "run");
    page_open(out, json_string_value(json_object_get(run, "command")));
    for (guint i = 0; i < report->blocks->len; i++) {
        const ReportBlock *block = report->blocks->pdata[i];
        block->kind->html(block, out);
    }
    page_close(out, json_integer_value(json_object_get(run, "seed")));
}

static void render_svg(const Report *report, bool plots, GString *out) {
    for (guint i = 0; i < report->blocks->len && out->len == 0; i++) {
        const ReportBlock *block = report->blocks->pdata[i];
        if (block->kind->svg && block->kind->is_plot == plots)
            block->kind->svg(block, out);
    }
}

static int append_json(const char *bytes, size_t length, void *out) {
    g_string_append_len(out, bytes, (gssize)length);
    return 0;
}

GString *report_render(const Report *report, ReportFormat format) {
    GString *out = g_string_new(nullptr);
    if (format == REPORT_JSON) {
        json_dump_callback(report->data, append_json, out, JSON_REAL_PRECISION(15));
        g_string_append_c(out, '\n');
    } else if (format == REPORT_CSV) {
        render_csv(report, out);
    } else if (format == REPORT_HTML) {
        render_html(report, out);
    } else if (format == REPORT_SVG) {
        render_svg(report, true, out);
        render_svg(report, false, out);
    } else {
        render_text(report, format, out);
    }
    return out;
}
