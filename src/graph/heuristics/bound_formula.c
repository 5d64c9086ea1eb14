#include "graph/heuristics/bound_formula.h"

#include <math.h>

constexpr int MAX_NESTING_DEPTH = 100;

typedef struct {
    const char *cursor;
    double n;
    int depth;
    const char *error_position; /* where parsing first failed */
} BoundFormulaParser;

static double parse_sum(BoundFormulaParser *parser);

static char peek_char(BoundFormulaParser *parser) {
    parser->cursor += strspn(parser->cursor, " \t");
    return parser->error_position ? '\0' : *parser->cursor;
}

static bool accept_token(BoundFormulaParser *parser, const char *token) {
    if (!peek_char(parser) || g_ascii_strncasecmp(parser->cursor, token, strlen(token)) != 0)
        return false;
    parser->cursor += strlen(token);
    return true;
}

static double record_syntax_error(BoundFormulaParser *parser) {
    parser->error_position = parser->error_position ? parser->error_position : parser->cursor;
    return NAN;
}

static double parse_power(BoundFormulaParser *parser);

static double parse_primary(BoundFormulaParser *parser) {
    static const struct {
        const char *name;
        double (*apply)(double);
    } functions[] = {{"log10", log10}, {"log2", log2}, {"log", log}, {"lg", log2},
                     {"ln", log},      {"sqrt", sqrt}, {"exp", exp}};
    /* log(n)^2 squares the logarithm, and log n^2 the argument. */
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        if (accept_token(parser, functions[i].name))
            return functions[i].apply(peek_char(parser) == '(' ? parse_primary(parser) : parse_power(parser));
    if (accept_token(parser, "n"))
        return parser->n;
    if (accept_token(parser, "(")) {
        double value = parse_sum(parser);
        return accept_token(parser, ")") ? value : record_syntax_error(parser);
    }
    char *end;
    double value = g_ascii_strtod(parser->cursor, &end);
    if (end == parser->cursor || !(g_ascii_isdigit(peek_char(parser)) || peek_char(parser) == '.'))
        return record_syntax_error(parser);
    parser->cursor = end;
    return value;
}

static double parse_power(BoundFormulaParser *parser) {
    if (++parser->depth > MAX_NESTING_DEPTH)
        return record_syntax_error(parser);
    double value = accept_token(parser, "-") ? -parse_power(parser) : parse_primary(parser);
    if (accept_token(parser, "^") || accept_token(parser, "**"))
        value = pow(value, parse_power(parser));
    parser->depth--;
    return value;
}

static double parse_product(BoundFormulaParser *parser) {
    for (double value = parse_power(parser);;) {
        if (accept_token(parser, "/"))
            value /= parse_power(parser);
        else if (accept_token(parser, "*") || g_ascii_isalpha(peek_char(parser)) || peek_char(parser) == '(')
            value *= parse_power(parser);
        else
            return value;
    }
}

static double parse_sum(BoundFormulaParser *parser) {
    for (double value = parse_product(parser);;) {
        if (accept_token(parser, "+"))
            value += parse_product(parser);
        else if (accept_token(parser, "-"))
            value -= parse_product(parser);
        else
            return value;
    }
}

bool evaluate_bound_formula(const char *text, double n, double *value, GError **error) {
    BoundFormulaParser parser = {.cursor = text, .n = n};
    *value = parse_sum(&parser);
    if (peek_char(&parser))
        record_syntax_error(&parser);
    if (parser.error_position)
        return fail(error,
                    "the bound \"%.200s\" has a syntax error at character %d; write a formula in n, such as "
                    "\"20 n log n\"",
                    text, (int)(parser.error_position - text) + 1);
    return isfinite(*value) ||
           fail(error, "the bound \"%.200s\" has no finite value at n = %g; change it", text, n);
}
