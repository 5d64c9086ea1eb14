#include "support/table/dialect.h"

#include "support/util/files.h"

#include <string.h>

constexpr int DIALECT_SAMPLE_BYTES = 1 << 16;

typedef struct {
    uint32_t preceding_line_count;
    size_t cells, extent, filled_count;
    bool precedes_blank_row;
} RowShape;

typedef struct {
    RowShape rows[DIALECT_SAMPLE_ROWS];
    size_t count;
} Sample;

static bool is_blank(const char *cell) {
    while (*cell == ' ')
        cell++;
    return !*cell;
}

/* Returns true for a Markdown code fence, or for the delimiter row below a Markdown header. */
static bool is_markup(const Records *records, size_t extent) {
    const char *first = records->text + records->cells[0];
    if (extent == 1 && g_str_has_prefix(first, "```"))
        return !strchr(first + strspn(first, "`"), '`');
    for (size_t i = 0; records->separator == '|' && i < extent; i++) {
        const char *cell = records->text + records->cells[i];
        if (cell[strspn(cell, " :-")] || (i + 1 == extent && !strstr(cell, "--") && !strchr(cell, ':')))
            return false;
    }
    return records->separator == '|';
}

size_t get_record_extent(const Records *records) {
    size_t extent = records->count;
    while (extent > 0 && is_blank(records->text + records->cells[extent - 1]))
        extent--;
    return extent > 0 && is_markup(records, extent) ? 0 : extent;
}

static Sample sample_row_shapes(const char *text, size_t length, char separator) {
    size_t end = 0;
    for (int lines = 0; end < length && (end < DIALECT_SAMPLE_BYTES || lines < 8); lines++)
        end += strcspn(text + end, "\r\n") + 1;
    end = MIN(end, length);
    Records records = {.text = g_strndup(text, end), .length = end, .separator = separator};
    Sample sample = {.count = 0};
    for (uint32_t line = 0; records.offset < end && sample.count < DIALECT_SAMPLE_ROWS; line = records.line) {
        /* A malformed row counts as one cell, and is never classified as a title. */
        RowShape shape = {line, 1, SIZE_MAX, SIZE_MAX, false};
        if (records_read_next(&records)) {
            shape = (RowShape){line, records.count, get_record_extent(&records), 0, false};
            for (size_t i = 0; i < shape.extent; i++)
                shape.filled_count += !is_blank(records.text + records.cells[i]);
        }
        if (shape.extent > 0)
            sample.rows[sample.count++] = shape;
        else if (sample.count > 0)
            sample.rows[sample.count - 1].precedes_blank_row = true;
    }
    g_free(records.text);
    g_free(records.cells);
    return sample;
}

static size_t get_row_width(const RowShape *shape, bool extent) {
    return !extent ? shape->cells : shape->extent == SIZE_MAX ? 1 : shape->extent;
}

/* Returns the most frequent row width above 1, the larger on a tie, and its count in *frequency. */
static size_t find_modal_width(const Sample *sample, bool extent, size_t *frequency) {
    size_t modal_width = 1;
    *frequency = 0;
    for (size_t i = 0; i < sample->count; i++) {
        size_t size = get_row_width(&sample->rows[i], extent), equal_count = 0;
        for (size_t j = 0; j < sample->count; j++)
            equal_count += get_row_width(&sample->rows[j], extent) == size;
        if (size > 1 && (equal_count > *frequency || (equal_count == *frequency && size > modal_width))) {
            modal_width = size;
            *frequency = equal_count;
        }
    }
    return modal_width;
}

/* Returns the first row with several cells if the next two have as many; otherwise DIALECT_SAMPLE_ROWS. */
static size_t find_header_row(const Sample *sample) {
    const RowShape *rows = sample->rows;
    size_t row = 0;
    while (row < sample->count && rows[row].cells < 2)
        row++;
    return row + 2 < sample->count && rows[row + 1].cells == rows[row].cells &&
                   rows[row + 2].cells == rows[row].cells
               ? row
               : DIALECT_SAMPLE_ROWS;
}

/* Returns the separator that gives the most rows of equal width. Commas also occur in prose and numbers, so
 * the comma loses ties, and loses if the header under another separator contains no comma. */
static char choose_separator(const char *path, const char *text, size_t length) {
    bool has_tsv_extension = has_extension(path, "tsv");
    char best = has_tsv_extension ? '\t' : ',';
    size_t max_frequency = 0, frequency, header = DIALECT_SAMPLE_ROWS;
    for (const char *separator = "\t;,|"; *separator; separator++) {
        Sample sample = sample_row_shapes(text, length, *separator);
        find_modal_width(&sample, false, &frequency);
        if (frequency > max_frequency &&
            !(*separator == ',' && header < sample.count && sample.rows[header].cells < 2)) {
            best = *separator;
            max_frequency = frequency;
            header = find_header_row(&sample);
        }
        if (has_tsv_extension && max_frequency > 0)
            break;
    }
    return best;
}

static int count_matching_lines(const char *pattern, const char *text) {
    /* NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): the flags are a bit set */
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, nullptr);
    g_autoptr(GMatchInfo) match = nullptr;
    int count = 0;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, nullptr))
        count++;
    return count;
}

/* Returns true if `separator` divides a minority of the rows, or occurs only in values such as the weight of
 * "a b 0,5". */
static bool is_whitespace_separated(const char *text, size_t length, char separator) {
    Sample sample = sample_row_shapes(text, length, separator);
    size_t divided_count = 0;
    for (size_t row = 0; row < sample.count; row++)
        divided_count += sample.rows[row].cells > 1;
    /* Title rows may outnumber the rows of a short table. */
    if (!divided_count || (2 * divided_count <= sample.count && sample.rows[sample.count - 1].cells < 2))
        return true;
    const char *pattern =
        separator == '\t' ? "^\\d+ +\\d+$" : "^\\d+\\h+\\d+\\h|^[^\\s,;]+\\h+[^\\s,;]+\\h+-?\\d+,\\d+$";
    size_t match_count = count_matching_lines(pattern, text);
    return separator == '\t' ? match_count > 0 : match_count >= divided_count;
}

static char parse_separator_declaration(const char *text) {
    text += *text == '"';
    if (g_ascii_strncasecmp(text, "sep=", 4) != 0 || !g_ascii_isgraph(text[4]))
        return g_ascii_strncasecmp(text, "sep=\t", 5) == 0 ? '\t' : '\0';
    return g_ascii_isalnum(text[4]) || text[4] == '"' || !strchr("\"\r\n,;\t", text[5]) ? '\0' : text[4];
}

static bool is_title(const RowShape *shape, size_t width, TableOptions options) {
    if (shape->extent >= width)
        return false;
    /* Where a header is optional, a padded row that lacks only its last cell may be data. */
    if (options.header_optional && shape->extent + 1 == width && shape->cells >= width)
        return shape->precedes_blank_row;
    return shape->precedes_blank_row || shape->filled_count * 2 <= width;
}

static bool is_column_of_decimals(const char *text, size_t length) {
    g_autofree char *start = g_strndup(text, MIN(length, DIALECT_SAMPLE_BYTES));
    return g_regex_match_simple("\\A[^,;\\t|\\r\\n]+\\R(-?[\\d.]+\\R)*-?[\\d.]+,\\d+(\\R|\\z)", start,
                                G_REGEX_RAW, 0);
}

Dialect detect_dialect(const char *path, const char *text, size_t length, TableOptions options) {
    char declared = parse_separator_declaration(text);
    Dialect dialect = {.separator = declared ? declared : choose_separator(path, text, length)};
    if (!declared && options.allow_whitespace_separator &&
        is_whitespace_separated(text, length, dialect.separator))
        dialect.separator = WHITESPACE_SEPARATOR;
    if (options.may_be_one_column && is_column_of_decimals(text, length))
        dialect.separator = ';';
    Sample sample = sample_row_shapes(text, length, dialect.separator);
    size_t frequency, first = declared != '\0';
    dialect.width = find_modal_width(&sample, true, &frequency);
    while (first < sample.count && is_title(&sample.rows[first], dialect.width, options))
        first++;
    dialect.skipped_line_count =
        first < sample.count ? sample.rows[first].preceding_line_count : declared != '\0';
    return dialect;
}
