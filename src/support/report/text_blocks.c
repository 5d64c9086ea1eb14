/* The text blocks of a report: headings, paragraphs, code and name-value fields. */
#include "support/report/block.h"
#include "support/report/markup.h"

static void append_element(GString *out, const char *tag, const char *text) {
    g_string_append_printf(out, "<%s>", tag);
    append_html(out, text);
    g_string_append_printf(out, "</%s>\n", tag);
}

static void render_heading_text(const ReportBlock *block, ReportFormat format, GString *out) {
    append_title(out, format, block->title);
}

static void render_heading_html(const ReportBlock *block, GString *out) {
    append_element(out, "h2", block->title);
}

void report_add_heading(Report *report, const char *format, ...) {
    static const ReportBlockKind kind = {.text = render_heading_text, .html = render_heading_html};
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    block_new(report, &kind, sizeof(ReportBlock), text);
}

static void render_paragraph_text(const ReportBlock *block, ReportFormat format G_GNUC_UNUSED, GString *out) {
    append_lines(out, block->title);
}

static void render_paragraph_html(const ReportBlock *block, GString *out) {
    append_element(out, "p", block->title);
}

void report_add_paragraph(Report *report, const char *format, ...) {
    static const ReportBlockKind kind = {.text = render_paragraph_text, .html = render_paragraph_html};
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    block_new(report, &kind, sizeof(ReportBlock), text);
}

/* A list of strings, which is extended until a block of another kind is added. */
typedef struct {
    ReportBlock block;
    GPtrArray *strings;
} StringListBlock;

static void clear_string_list(ReportBlock *block) {
    g_ptr_array_unref(((StringListBlock *)block)->strings);
}

static void append_string(Report *report, const ReportBlockKind *kind, const char *text) {
    StringListBlock *list = block_find_extensible(report, kind);
    if (!list) {
        list = block_new(report, kind, sizeof *list, nullptr);
        list->strings = g_ptr_array_new();
    }
    g_ptr_array_add(list->strings, (char *)block_copy_string(&list->block, text));
}

static void render_code_text(const ReportBlock *block, ReportFormat format G_GNUC_UNUSED, GString *out) {
    const GPtrArray *strings = ((const StringListBlock *)block)->strings;
    for (guint i = 0; i < strings->len; i++)
        g_string_append(out, strings->pdata[i]);
}

static void render_code_html(const ReportBlock *block, GString *out) {
    g_autoptr(GString) text = g_string_new(nullptr);
    render_code_text(block, REPORT_TEXT, text);
    append_element(out, "pre", text->str);
}

const ReportBlockKind code_kind = {
    .text = render_code_text, .html = render_code_html, .clear = clear_string_list};

void report_add_code(Report *report, const char *text) {
    append_string(report, &code_kind, text);
}

typedef struct {
    ReportBlock block;
    const char *text;
} QuotedCodeBlock;

static void render_quotation_text(const ReportBlock *block, ReportFormat format, GString *out) {
    append_title(out, format, block->title);
    append_lines(out, ((const QuotedCodeBlock *)block)->text);
}

static void render_quotation_html(const ReportBlock *block, GString *out) {
    append_element(out, "h3", block->title);
    append_element(out, "pre", ((const QuotedCodeBlock *)block)->text);
}

void report_add_quoted_code(Report *report, const char *title, const char *text) {
    static const ReportBlockKind kind = {.text = render_quotation_text, .html = render_quotation_html};
    QuotedCodeBlock *quotation = block_new(report, &kind, sizeof *quotation, title);
    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    quotation->text = block_copy_string(&quotation->block, trimmed);
}

/* The strings of a field list alternate between names and values. */
static void render_fields_text(const ReportBlock *block, ReportFormat format, GString *out) {
    const GPtrArray *strings = ((const StringListBlock *)block)->strings;
    int width = 0;
    for (guint i = 0; i < strings->len; i += 2)
        width = MAX(width, measure_text(strings->pdata[i]));
    for (guint i = 0; i < strings->len; i += 2) {
        append_styled(out, format, "36", strings->pdata[i]);
        g_string_append_c(out, ':');
        append_repeated(out, " ", width + 1 - measure_text(strings->pdata[i]));
        append_lines(out, strings->pdata[i + 1]);
        g_string_append_c(out, '\n');
    }
}

static void render_fields_html(const ReportBlock *block, GString *out) {
    const GPtrArray *strings = ((const StringListBlock *)block)->strings;
    g_string_append(out, "<dl>\n");
    for (guint i = 0; i < strings->len; i++)
        append_element(out, i % 2 ? "dd" : "dt", strings->pdata[i]);
    g_string_append(out, "</dl>\n");
}

static void render_fields_csv(const ReportBlock *block, GString *out) {
    const GPtrArray *strings = ((const StringListBlock *)block)->strings;
    for (guint row = 0; row < 2; row++) {
        for (guint i = row; i < strings->len; i += 2)
            csv_write_text(out, strings->pdata[i]);
        csv_end_row(out);
    }
}

void report_add_field(Report *report, const char *name, const char *format, ...) {
    static const ReportBlockKind kind = {render_fields_text, render_fields_html, render_fields_csv,
                                         .clear = clear_string_list};
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    append_string(report, &kind, name);
    append_string(report, &kind, text);
}
