#include "graph/io/end_columns.h"

#include "graph/io/column_names.h"
#include "support/table/dialect.h"
#include "support/table/non_data_rows.h"
#include "support/table/numbers.h"

/* The first rows of the file, excluding comments. */
typedef struct {
    GStrv cells[DIALECT_SAMPLE_ROWS + 1];
    EdgeRows positions[DIALECT_SAMPLE_ROWS];
    int row_count;
} RowSample;

static void row_sample_clear(RowSample *sample) {
    for (int row = 0; row < sample->row_count; row++)
        g_strfreev(sample->cells[row]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RowSample, row_sample_clear)

static int get_width(const RowSample *sample, int row) {
    return (int)g_strv_length(sample->cells[MIN(row, sample->row_count - 1)]);
}

static void read_sample(EdgeRows rows, RowSample *sample) {
    const char *text_start = rows.scanner.next_line;
    for (; sample->row_count < DIALECT_SAMPLE_ROWS && read_next_row(&rows); sample->row_count++) {
        sample->cells[sample->row_count] = copy_row_cells(&rows);
        sample->positions[sample->row_count] = rows;
    }
    /* R's write.table omits the name of its row numbers, and the scanner strips pandas' empty name with its
     * tab. */
    for (int row = 0; row + 1 < MIN(sample->row_count, MAX_HEADING_ROWS); row++) {
        const Scanner *line = &sample->positions[row].scanner;
        int width = get_width(sample, row);
        if (get_width(sample, row + 1) == width + 1 &&
            (g_str_has_prefix(sample->positions[row + 1].scanner.cursor, "\"1\"") ||
             (line->cursor > text_start && line->cursor[-1] == '\t'))) {
            GStrv cells = sample->cells[row] = g_renew(char *, sample->cells[row], width + 2);
            memmove(cells + 1, cells, (width + 1) * sizeof *cells);
            cells[0] = g_strdup("");
        }
    }
}

/* Returns true if `name` is among the first two cells of a later, different row, and is therefore a vertex.
 */
static bool is_vertex_name(EdgeRows rows, const char *name) {
    Token own_row = get_row_text(&rows);
    for (const char *match; *name && (match = strstr(rows.scanner.next_line, name));) {
        scan_line_at(&rows.scanner, match);
        split_current_row(&rows);
        if (!is_same_text(own_row, get_row_text(&rows)) &&
            (g_str_equal(name, get_row_cell(&rows, 0)) || g_str_equal(name, get_row_cell(&rows, 1))))
            return true;
    }
    return false;
}

static bool names_attribute(char *const *cells) {
    while (*cells && (strlen(*cells) < 2 || get_column_role(*cells) == ROLE_CANDIDATE))
        cells++;
    return *cells;
}

/* Returns the number of title and header rows. Sets `*header_row` if the last of them names the columns. */
static int count_headings(const RowSample *sample, int *header_row) {
    g_autoptr(Table) table = table_from_rows(sample->cells, sample->row_count);
    for (size_t index = 0; index < table->row_count * table->column_count; index++)
        table->cells[index] += table->text[table->cells[index]] == '#'; /* #12 counts as a number */
    int heading_count = 0;
    bool follows_possible_edge = false;
    for (int row = 0; row < MIN(sample->row_count, MAX_HEADING_ROWS); row++) {
        GStrv cells = sample->cells[row];
        const EdgeRows *position = &sample->positions[row];
        int width = get_width(sample, row);
        bool fits =
            width > 1 && (position->separator != WHITESPACE_SEPARATOR || width == get_width(sample, row + 1));
        NamedPair pair = find_named_pair(cells);
        bool is_named = pair.match_count && (fits || (pair.is_vertex_pair && pair.source + pair.target == 1));
        bool has_index = fits && width > 2 && !*cells[0] && row + 1 < sample->row_count &&
                         cell_is_number(table_get_cell(table, row + 1, 0));
        if (!has_index && !(is_named && pair.evidence == EVIDENCE_CONCLUSIVE)) {
            bool has_number = false;
            for (int column = 0; column < MIN(width, fits ? 3 : 1); column++)
                has_number |= cell_is_number(cells[column]);
            if (!width || has_number ||
                (fits && (is_vertex_name(*position, cells[0]) || is_vertex_name(*position, cells[1]))))
                break;
            bool is_header =
                !follows_possible_edge &&
                (has_word_above_numbers(table, row) ||
                 (is_named && (pair.evidence == EVIDENCE_STRONG || (pair.is_vertex_pair && width > 2))) ||
                 (fits && width > 2 && names_attribute(cells)));
            if (!is_header || !fits) {
                if (is_header || (width == 1 && heading_count == row))
                    heading_count = row + 1;
                follows_possible_edge |= fits && width == get_width(sample, sample->row_count - 1);
                continue;
            }
        }
        return (*header_row = row) + 1;
    }
    return heading_count;
}

/* Returns the cells of the last comment above the data if there are `width` of them, else nullptr. NumPy and
 * SNAP write the header there. */
static GStrv read_commented_header(EdgeRows rows, const char *first_data_row, int width) {
    EdgeRows comment = {};
    while (scan_content_line(&rows.scanner, "") && rows.scanner.cursor < first_data_row)
        comment = rows;
    if (!comment.buffer || !strchr(COMMENT_MARKERS, *comment.scanner.cursor))
        return nullptr;
    comment.scanner.cursor += strspn(comment.scanner.cursor, COMMENT_MARKERS " ");
    split_current_row(&comment);
    return (int)comment.buffer->cell_count == width ? copy_row_cells(&comment) : nullptr;
}

/* Distinguishes a commented header from prose such as "# Format: src dst". */
static bool is_commented_header(char *const *cells, char separator) {
    NamedPair pair = find_named_pair(cells);
    return pair.match_count && (separator != WHITESPACE_SEPARATOR || MIN(pair.source, pair.target) == 0 ||
                                get_column_role(cells[0]) != ROLE_CANDIDATE);
}

/* Resolves the value of --columns. Names are looked up in `header`, which stands at `line`. */
static bool parse_columns_option(const char *option, char *const *header, const Scanner *line, int width,
                                 int columns[2]) {
    g_auto(GStrv) parts = g_strsplit(option, ",", -1);
    if (g_strv_length(parts) != 2)
        return fail(line->error, "--columns %s must give two columns, as in 1,3 or source,target", option);
    for (int end = 0; end < 2; end++) {
        int64_t number;
        g_strstrip(parts[end]);
        if (!parse_token_integer((Token){parts[end], (int)strlen(parts[end])}, &number))
            columns[end] = find_column_by_name(header, parts[end], line->path, line->line, line->error);
        else if (number < 1 || number > width)
            return scanner_fail(line, "--columns names column %s, but the columns are numbered from 1 to %d",
                                parts[end], width);
        else
            columns[end] = (int)number - 1;
        if (columns[end] < 0)
            return false;
    }
    return columns[0] != columns[1] ||
           fail(line->error, "--columns %s names one column twice; give both ends", option);
}

typedef enum { CELL_MISSING, CELL_INTEGER, CELL_MEASUREMENT, CELL_WORD } CellType;

/* A measurement starts like a number but is no integer: 0.5, -3, 3km, 2020-01-01. */
static CellType get_cell_type(const char *cell) {
    return cell_is_missing(cell)                ? CELL_MISSING
           : !cell[strspn(cell, G_CSET_DIGITS)] ? CELL_INTEGER
           : strchr(G_CSET_DIGITS "+-.", *cell) ? CELL_MEASUREMENT
                                                : CELL_WORD;
}

/* Returns the most general type among the sampled cells of `column`, from `first_row` on. */
static CellType get_column_type(const RowSample *sample, int first_row, int column) {
    CellType type = CELL_MISSING;
    for (int row = first_row; row < sample->row_count; row++)
        if (column < get_width(sample, row))
            type = MAX(type, get_cell_type(sample->cells[row][column]));
    return type;
}

/* Tests the first `max_rows` rows for evidence that columns[0] and columns[1] are the ends, rather than a
 * pair with columns[2]. The ends must have a value in common. A third column of words must have none in
 * common with them. A third column of numbers is a weight, unless the first column could be an edge id. */
static bool is_pair_confirmed(EdgeRows rows, const EdgeLayout *layout, const int columns[3], bool is_numeric,
                              long max_rows) {
    enum { FIRST = 1, SECOND = 2, THIRD = 4 };
    g_autoptr(GHashTable) column_sets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    long row_count = 0, value_counts[8] = {}; /* by the set of columns that contain a value */
    bool is_first_unique = true, has_loop = false;
    while (row_count < max_rows && read_next_row(&rows)) {
        if (is_repeated_heading(layout, &rows))
            continue;
        row_count++;
        has_loop |= g_str_equal(get_row_cell(&rows, columns[0]), get_row_cell(&rows, columns[1]));
        for (int index = 0; index < 3; index++) {
            const char *cell = get_row_cell(&rows, columns[index]);
            int old_set = GPOINTER_TO_INT(g_hash_table_lookup(column_sets, cell)),
                new_set = old_set | 1 << index;
            is_first_unique &= index > 0 || new_set != old_set;
            value_counts[old_set]--;
            value_counts[new_set]++;
            if (new_set != old_set)
                g_hash_table_insert(column_sets, g_strdup(cell), GINT_TO_POINTER(new_set));
        }
    }
    long in_all = value_counts[FIRST | SECOND | THIRD], in_both_ends = value_counts[FIRST | SECOND] + in_all;
    long in_last_two = value_counts[SECOND | THIRD] + in_all;
    if (!is_numeric)
        return in_both_ends && !in_last_two && !value_counts[FIRST | THIRD];
    return in_both_ends && (!is_first_unique ||
                            (2 * in_last_two <= in_both_ends && !has_loop && 2 * in_both_ends >= row_count));
}

/* Applies rules 2 and 3. `header` may be nullptr. Returns false if the end columns are ambiguous. */
static bool infer_end_columns(EdgeRows rows, const RowSample *sample, char *const *header,
                              EdgeLayout *layout) {
    constexpr long PREFIX_ROWS = 10'000; /* decide nearly every large file without a pass over all of it */
    int first_row = layout->heading_count, width = get_width(sample, first_row), *ends = layout->end_columns;
    int header_width = header ? (int)g_strv_length((GStrv)header) : 0, id_column = -1, count = 0;
    width = MAX(width, header_width);
    g_autofree int *candidates = g_new(int, width + 1);
    for (int column = 0; column < width; column++) {
        ColumnRole role = column < header_width ? get_column_role(header[column]) : ROLE_CANDIDATE;
        if (role == ROLE_ID && count < 2)
            id_column = column;
        else if (role == ROLE_CANDIDATE && get_column_type(sample, first_row, column) != CELL_MISSING)
            candidates[count++] = column;
    }
    NamedPair pair = header ? find_named_pair(header) : (NamedPair){};
    int leftmost = MIN(pair.source, pair.target);
    if (pair.is_vertex_pair || (pair.match_count == 1 && (count < 3 || leftmost <= candidates[1])) ||
        (pair.match_count && count > 1 && pair.source + pair.target == candidates[0] + candidates[1])) {
        ends[0] = pair.source;
        ends[1] = pair.target;
        return true;
    }
    if (width <= 2)
        return true;
    if (count < 2) {
        ends[0] = count ? MIN(id_column, candidates[0]) : -1;
        ends[1] = count ? MAX(id_column, candidates[0]) : -1;
        return ends[0] >= 0;
    }
    memcpy(ends, candidates, 2 * sizeof *ends);
    CellType types[] = {get_column_type(sample, first_row, ends[0]),
                        get_column_type(sample, first_row, ends[1])};
    if (id_column >= 0)
        candidates[count++] = id_column;
    for (int index = 2; index < count; index++) {
        int columns[] = {ends[0], ends[1], candidates[index]};
        CellType type = get_column_type(sample, first_row, columns[2]);
        bool is_rival = type == types[0] || type == types[1], is_id = columns[2] == id_column;
        bool is_numeric = is_rival && type != CELL_WORD;
        /* Numbers coincide by chance, so they cannot overrule a header that suggests other columns. */
        if (is_numeric && (is_id || columns[2] == pair.source + pair.target - leftmost))
            return false;
        if ((is_rival || is_id) && !is_pair_confirmed(rows, layout, columns, is_numeric, PREFIX_ROWS) &&
            !is_pair_confirmed(rows, layout, columns, is_numeric, LONG_MAX))
            return false;
    }
    return true;
}

bool is_repeated_heading(const EdgeLayout *layout, const EdgeRows *rows) {
    for (int index = 0; index < layout->heading_count; index++)
        if (is_same_text(layout->headings[index], get_row_text(rows)))
            return true;
    return false;
}

/* Returns the first sampled row that has both columns of `columns_option`, or -1. */
static int find_row_with_columns(const RowSample *sample, const char *columns_option) {
    int columns[2];
    for (int row = 0; row < MIN(sample->row_count, MAX_HEADING_ROWS); row++)
        if (parse_columns_option(columns_option, sample->cells[row], &(Scanner){.path = ""}, INT_MAX,
                                 columns))
            return row;
    return -1;
}

bool read_edge_layout(EdgeRows *rows, const char *columns_option, EdgeLayout *layout) {
    g_auto(RowSample) sample = {};
    *layout = (EdgeLayout){.end_columns = {0, 1}};
    read_sample(*rows, &sample);
    if (!sample.row_count)
        return true;
    bool has_names = columns_option && columns_option[strspn(columns_option, G_CSET_DIGITS ", ")];
    int header_row = has_names ? find_row_with_columns(&sample, columns_option) : -1;
    int first_row = layout->heading_count =
        header_row >= 0 ? header_row + 1 : count_headings(&sample, &header_row);
    for (int row = 0; row < first_row; row++)
        layout->headings[row] = get_row_text(&sample.positions[row]);
    if (first_row)
        *rows = sample.positions[first_row - 1];
    if (first_row == sample.row_count || !get_width(&sample, first_row))
        return true;
    const Scanner *line = &sample.positions[header_row >= 0 ? header_row : first_row].scanner;
    int width =
        MAX(get_width(&sample, first_row), get_width(&sample, header_row >= 0 ? header_row : first_row));
    g_auto(GStrv) comment = header_row < 0 ? read_commented_header(*rows, line->cursor, width) : nullptr;
    GStrv header = header_row >= 0 ? sample.cells[header_row] : nullptr;
    if (comment && (has_names || is_commented_header(comment, rows->separator)))
        header = comment;
    layout->has_header = header;
    if (columns_option)
        return parse_columns_option(columns_option, header ? header : sample.cells[first_row], line, width,
                                    layout->end_columns);
    return infer_end_columns(*rows, &sample, header, layout) ||
           scanner_fail(line,
                        "it is ambiguous which two of the %d columns hold the ends of an edge; give them by "
                        "name or number, as in --columns 1,2%s",
                        width,
                        rows->separator == WHITESPACE_SEPARATOR ? " (a name with spaces needs quotes)" : "");
}
