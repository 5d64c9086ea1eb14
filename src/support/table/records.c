#include "support/table/records.h"

#include <csv.h>
#include <glib.h>
#include <string.h>

static inline void add_cell(Records *records, size_t start) {
    if (G_UNLIKELY(records->count == records->capacity)) {
        records->capacity = 2 * records->capacity + 16;
        records->cells = g_renew(uint32_t, records->cells, records->capacity);
    }
    records->cells[records->count++] = (uint32_t)start;
}

/* Returns the length of the line at `position` without its terminator; *full_length includes the terminator.
 */
static size_t measure_line(const char *position, size_t *full_length) {
    size_t length = strcspn(position, "\r\n");
    *full_length =
        length + (position[length] != '\0') + (position[length] == '\r' && position[length + 1] == '\n');
    return length;
}

static bool has_quoted_cell(const Records *records, const char *line, size_t length) {
    for (const char *quote = line; (quote = memchr(quote, '"', length - (size_t)(quote - line))); quote++) {
        const char *before = quote;
        while (before > line && before[-1] == ' ')
            before--;
        if (before == line || before[-1] == records->separator)
            return true;
    }
    return false;
}

/* The fast path for a line without quoted cells, which needs no parser. */
static void split_line(Records *records, size_t length) {
    char *text = records->text, separator = records->separator;
    size_t end = records->offset + length;
    if (records->capacity <= length + 1) {
        records->capacity = length + 2;
        records->cells = g_renew(uint32_t, records->cells, records->capacity);
    }
    uint32_t *cells = records->cells;
    size_t count = 1;
    cells[0] = (uint32_t)records->offset;
    /* Branch-free, because cell lengths are unpredictable. */
    for (size_t position = records->offset; position < end; position++) {
        cells[count] = (uint32_t)position + 1;
        count += text[position] == separator;
    }
    for (size_t i = 1; i < count; i++)
        text[cells[i] - 1] = '\0';
    text[end] = '\0';
    records->count = count;
}

typedef struct {
    Records *records;
    size_t write_offset; /* never ahead of the parser, since a cell is no longer than its source */
    bool is_record_complete;
} ParseState;

static void store_cell(void *bytes, size_t length, void *context) {
    ParseState *state = context;
    char *cell = state->records->text + state->write_offset;
    if (length)
        memcpy(cell, bytes, length);
    cell[length] = '\0';
    add_cell(state->records, state->write_offset);
    state->write_offset += length + 1;
}

static void end_record(int terminator G_GNUC_UNUSED, void *context) {
    ((ParseState *)context)->is_record_complete = true;
}

static int is_space(unsigned char character) {
    return character == ' ';
}

static bool parse_quoted(Records *records) {
    struct csv_parser parser;
    ParseState state = {records, records->offset, false};
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, (unsigned char)records->separator);
    csv_set_space_func(&parser, is_space);
    bool is_well_formed = true;
    while (is_well_formed && !state.is_record_complete && records->offset < records->length) {
        size_t full_length, length = measure_line(records->text + records->offset, &full_length);
        /* The buffer grows by blocks, so a long cell needs long blocks to be read in linear time. */
        csv_set_blk_size(&parser, MAX(csv_get_buffer_size(&parser), length + 2));
        is_well_formed = csv_parse(&parser, records->text + records->offset, length, store_cell, end_record,
                                   &state) == length;
        if (is_well_formed && full_length > length)
            csv_parse(&parser, "\n", 1, store_cell, end_record, &state);
        records->offset += full_length;
        records->line++;
    }
    is_well_formed = is_well_formed && csv_fini(&parser, store_cell, end_record, &state) == 0;
    csv_free(&parser);
    return is_well_formed;
}

/* libcsv has no runs of separators. A quoted cell ends on its own line. Returns false if it is not closed. */
static bool split_at_whitespace(Records *records, size_t length) {
    char *cursor = records->text + records->offset, *end = cursor + length;
    for (*end = '\0'; cursor < end; cursor++) {
        if (*cursor == ' ' || *cursor == '\t')
            continue;
        add_cell(records, cursor - records->text);
        char *output = cursor;
        if (*cursor == '"') {
            for (cursor++; cursor < end && (*cursor != '"' || cursor[1] == '"');
                 cursor += 1 + (*cursor == '"'))
                *output++ = *cursor;
            if (cursor++ == end || (cursor < end && !g_ascii_isspace(*cursor)))
                return false;
        } else
            while (cursor < end && *cursor != ' ' && *cursor != '\t')
                output = ++cursor;
        *output = '\0';
    }
    return true;
}

static void trim_cells(Records *records) {
    for (size_t i = 0; i < records->count; i++)
        g_strstrip(records->text + records->cells[i]);
}

bool records_read_next(Records *records) {
    const char *line = records->text + records->offset;
    size_t full_length, length = measure_line(line, &full_length);
    bool has_whitespace = true;
    records->count = 0;
    if (records->separator == WHITESPACE_SEPARATOR) {
        bool is_well_formed = split_at_whitespace(records, length);
        records->offset += full_length;
        records->line++;
        return is_well_formed;
    }
    if (has_quoted_cell(records, line, length)) {
        if (!parse_quoted(records))
            return false;
    } else {
        has_whitespace =
            memchr(line, ' ', length) || (records->separator != '\t' && memchr(line, '\t', length));
        split_line(records, length);
        records->offset += full_length;
        records->line++;
    }
    if (has_whitespace && !records->keep_whitespace)
        trim_cells(records);
    return true;
}
