/* Reads a truth table in Espresso's PLA format, with binary inputs and the types f, fd, fr and fdr. */
#include "circuit/target.h"

#include "graph/core/scanner.h"

typedef struct {
    Scanner scanner;
    int counts[2]; /* of inputs and outputs */
    int declared_cubes, cubes;
    bool has_dont_cares, has_zeros;
    TruthTable *table;
    TruthTable *dont_cares; /* its ones are the don't-care set */
} PlaParser;

static bool ensure_table(PlaParser *pla) {
    if (pla->counts[0] == 0 || pla->counts[1] == 0)
        return scanner_fail(&pla->scanner,
                            "the numbers of inputs and outputs must come first; add .i N and .o N");
    if (!pla->table) {
        pla->table = truth_table_new(pla->scanner.path, pla->counts[0], pla->counts[1]);
        pla->dont_cares = truth_table_new(pla->scanner.path, pla->counts[0], pla->counts[1]);
    }
    return true;
}

/* Moves to the next line if the current line is exhausted, because Espresso lets a row or a list of names
 * wrap. Returns false, without moving, at the end of the file or if that line starts with one of
 * `terminators`. */
static bool advance_to_token(Scanner *scanner, const char *terminators) {
    if (!is_at_line_end(scanner) && *scanner->cursor != '#')
        return true;
    Scanner next = *scanner;
    if (!scan_content_line(&next, "#") || strchr(terminators, *next.cursor))
        return false;
    *scanner = next;
    return true;
}

static bool read_names(PlaParser *pla, bool outputs) {
    if (!ensure_table(pla))
        return false;
    int port = outputs ? pla->counts[0] : 0, end = port + pla->counts[outputs];
    for (; port < end && advance_to_token(&pla->scanner, ".01-"); port++) {
        Token word = scan_token(&pla->scanner);
        g_autofree char *name = g_strndup(word.start, word.length);
        truth_table_set_port_name(pla->table, port, name);
    }
    return (port == end && is_at_line_end(&pla->scanner)) ||
           scanner_fail(&pla->scanner, "expected %d names here, one for each port", pla->counts[outputs]);
}

static bool read_type(PlaParser *pla) {
    Token type = scan_token(&pla->scanner);
    pla->has_zeros = token_equals(type, "fr") || token_equals(type, "fdr");
    pla->has_dont_cares = token_equals(type, "fd");
    if (pla->table && pla->table->rows->len > 0)
        return scanner_fail(&pla->scanner, ".type must come before the rows; move it up");
    return pla->has_zeros || pla->has_dont_cares || token_equals(type, "f") ||
           scanner_fail(&pla->scanner, "this type is not supported; use f, fd, fr or fdr");
}

static bool read_keyword(PlaParser *pla, Token keyword) {
    if (token_equals(keyword, ".i") || token_equals(keyword, ".o")) {
        bool outputs = token_equals(keyword, ".o");
        if (pla->counts[outputs] > 0)
            return scanner_fail(&pla->scanner, "this number is given twice; remove one");
        return scan_number(&pla->scanner, outputs ? "the number of outputs" : "the number of inputs", 1,
                           MAX_PORT_COUNT, &pla->counts[outputs]);
    }
    if (token_equals(keyword, ".ilb") || token_equals(keyword, ".ob"))
        return read_names(pla, token_equals(keyword, ".ob"));
    if (token_equals(keyword, ".type"))
        return read_type(pla);
    if (token_equals(keyword, ".p"))
        return scan_number(&pla->scanner, "the number of rows", 0, INT_MAX, &pla->declared_cubes);
    return token_equals(keyword, ".model") || token_equals(keyword, ".name") ||
           scanner_fail(&pla->scanner, "%.*s is not supported; only plain binary functions are",
                        keyword.length, keyword.start);
}

/* Bit masks of the symbols in a cube's input plane or output plane. */
typedef struct {
    uint64_t ones, zeros, dashes;
} PlaPlane;

static bool read_planes(PlaParser *pla, PlaPlane planes[2]) {
    int count = 0, inputs = pla->counts[0], width = inputs + pla->counts[1];
    Scanner *scanner = &pla->scanner, first_line = *scanner;
    /* A row may span lines, but must end at the end of a line. */
    while (count <= width && (count < width ? advance_to_token(scanner, ".")
                                            : !is_at_line_end(scanner) && *scanner->cursor != '#')) {
        const char *symbol = scanner->cursor++;
        if (*symbol == '|')
            continue;
        bool output = count >= inputs;
        if (!strchr(output ? "01-~234xX" : "01-2xX", *symbol))
            return scanner_fail(&pla->scanner, "a row may contain only 0, 1 and -, and ~ among its outputs");
        uint64_t bit = UINT64_C(1) << (count++ - (output ? inputs : 0)) % MAX_PORT_COUNT;
        planes[output].ones |= strchr("14", *symbol) ? bit : 0;
        planes[output].zeros |= *symbol == '0' ? bit : 0;
        planes[output].dashes |= strchr("-2xX", *symbol) ? bit : 0;
    }
    return count == width ||
           scanner_fail(&first_line, "expected %d symbols for the inputs and %d for the outputs", inputs,
                        pla->counts[1]);
}

static bool read_cube(PlaParser *pla) {
    PlaPlane planes[2] = {0};
    if (!ensure_table(pla) || !read_planes(pla, planes))
        return false;
    pla->cubes++;
    TruthRow fixed = {planes[0].ones, planes[1].ones, pla->has_zeros ? planes[1].zeros : 0};
    TruthRow dont_cares = {planes[0].ones, .ones = pla->has_dont_cares ? planes[1].dashes : 0};
    long line = pla->scanner.line;
    return truth_table_add(pla->table, fixed, planes[0].dashes, line, pla->scanner.error) &&
           (!dont_cares.ones ||
            truth_table_add(pla->dont_cares, dont_cares, planes[0].dashes, line, pla->scanner.error));
}

/* Unless the type lists the zeros, an output is 0 wherever it is neither 1 nor don't-care. */
static bool add_implied_zeros(PlaParser *pla) {
    TruthTable *table = pla->table;
    if (!truth_table_add(table, (TruthRow){0}, make_low_mask(table->input_count), 1, pla->scanner.error))
        return false;
    for (guint index = 0; index < table->rows->len; index++) {
        TruthRow *row = &g_array_index(table->rows, TruthRow, index);
        row->zeros = ~(row->ones | truth_table_get_row(pla->dont_cares, row->inputs)->ones) &
                     make_low_mask(table->output_count);
    }
    return true;
}

static bool read_pla(PlaParser *pla) {
    while (scan_content_line(&pla->scanner, "#")) {
        Token keyword = *pla->scanner.cursor == '.' ? scan_token(&pla->scanner) : (Token){"", 0};
        if (token_equals(keyword, ".e") || token_equals(keyword, ".end"))
            break;
        if (!(keyword.length > 0 ? read_keyword(pla, keyword) : read_cube(pla)))
            return false;
    }
    if (pla->cubes < pla->declared_cubes)
        return fail_count_mismatch(&pla->scanner, "rows", pla->declared_cubes, pla->cubes);
    return ensure_table(pla) && (pla->has_zeros || add_implied_zeros(pla));
}

TruthTable *truth_table_from_pla(const char *path, const char *text, GError **error) {
    PlaParser pla = {scanner_new(path, text, error), .has_dont_cares = true};
    if (!read_pla(&pla))
        g_clear_pointer(&pla.table, truth_table_free);
    g_clear_pointer(&pla.dont_cares, truth_table_free);
    return pla.table;
}
