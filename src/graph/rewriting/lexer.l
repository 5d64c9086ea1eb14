/* The lexer for P-GP 2 programs and host graphs. A token's location is its byte offset, from which the parser
 * reads its text. */
%top{
#include "graph/rewriting/gp2_parser.h"
}

%option reentrant bison-bridge bison-locations prefix="gp2_" extra-type="Gp2ParserState *"
%option noyywrap nounput noinput nodefault batch never-interactive full 8bit warn

%{
#define YYSTYPE GP2_STYPE
#define YYLTYPE GP2_LTYPE
#define YY_USER_ACTION *yylloc = yyextra->scanned; yyextra->scanned += yyleng;
#define YY_INPUT(buffer, count, capacity) count = read_input(yyextra, buffer, capacity)
#define YY_READ_BUF_SIZE INT_MAX /* a long token is scanned again after each read, so reads must grow with it */
#define RETURN_TEXT(token) return yylval->length = yyleng, TOKEN_##token
#define RETURN_VALUE(token, value) return yylval->number = (value), TOKEN_##token
#define REPORT_ERROR(...) return syntax_fail(yyextra, *yylloc, __VA_ARGS__), TOKEN_GP2_error

constexpr int MAX_DIGIT_COUNT = 18;

static int read_input(Gp2ParserState *syntax, char *buffer, size_t capacity) {
    size_t count = MIN(capacity, syntax->length - syntax->bytes_read);
    memcpy(buffer, syntax->text + syntax->bytes_read, count);
    syntax->bytes_read += count;
    return (int)count;
}

static int64_t parse_natural(const char *digits) {
    int64_t number = 0;
    for (; *digits; digits++)
        number = 10 * number + (*digits - '0');
    return number;
}
%}

CHARACTER [ !#-~]

%%

%{
    if (!yyextra->started) {
        yyextra->started = true;
        return yyextra->program ? TOKEN_START_PROGRAM : TOKEN_START_HOST;
    }
%}

[ \t\r\n\f]+ |
"//"[^\r\n]* ;

Main         RETURN_TEXT(MAIN);
if           return TOKEN_IF;
try          return TOKEN_TRY;
then         return TOKEN_THEN;
else         return TOKEN_ELSE;
skip         return TOKEN_SKIP;
fail         return TOKEN_FAIL;
break        return TOKEN_BREAK;
where        return TOKEN_WHERE;
and          return TOKEN_AND;
or           return TOKEN_OR;
not          return TOKEN_NOT;
edge         return TOKEN_EDGE;
interface    return TOKEN_INTERFACE;
empty        return TOKEN_EMPTY;
length       return TOKEN_LENGTH;
g_uniform:   return TOKEN_POOLED;
path         RETURN_TEXT(PATH);
bound        RETURN_TEXT(BOUND);
rand_int     RETURN_TEXT(RANDOM);
outdeg       RETURN_VALUE(DEGREE, RING_OUT);
indeg        RETURN_VALUE(DEGREE, RING_IN);
red          RETURN_VALUE(MARK, MARK_RED);
green        RETURN_VALUE(MARK, MARK_GREEN);
blue         RETURN_VALUE(MARK, MARK_BLUE);
grey         RETURN_VALUE(MARK, MARK_GREY);
dashed       RETURN_VALUE(MARK, MARK_DASHED);
any          RETURN_VALUE(MARK, MARK_ANY);
int          RETURN_VALUE(TYPE, TYPE_INT);
char         RETURN_VALUE(TYPE, TYPE_CHAR);
string       RETURN_VALUE(TYPE, TYPE_STRING);
atom         RETURN_VALUE(TYPE, TYPE_ATOM);
list         RETURN_VALUE(TYPE, TYPE_LIST);
"=>"         return TOKEN_ARROW;
"(R)"        return TOKEN_ROOT;
"(B)"        return TOKEN_BIDIRECTIONAL;
"!="         return TOKEN_UNEQUAL;
"<="         return TOKEN_AT_MOST;
">="         return TOKEN_AT_LEAST;

[,)][ \t\r\n]*            |
[-({}\[\]|;!.:+*/<>=#]    return yytext[0];
[A-Z][A-Za-z0-9_]*       RETURN_TEXT(PROCEDURE);
[a-z][A-Za-z0-9_]*       RETURN_TEXT(NAME);

[0-9]+ {
    if (yyleng > MAX_DIGIT_COUNT)
        REPORT_ERROR("this number has more than %d digits", MAX_DIGIT_COUNT);
    RETURN_VALUE(NATURAL, parse_natural(yytext));
}

[-+]?[0-9]*\.[0-9]+([eE][-+]?[0-9]+)? return yylval->real = g_ascii_strtod(yytext, nullptr), TOKEN_REAL;

\"{CHARACTER}*\"    RETURN_TEXT(STRING);
\"{CHARACTER}*[\r\n] |
\"{CHARACTER}*      REPORT_ERROR("this string does not end on its line; add the closing quote");
\"{CHARACTER}*.     REPORT_ERROR("this string contains a character that is not printable ASCII; use ASCII only");
[!-~]               REPORT_ERROR("%s is not valid in GP 2's syntax", yytext);
.                   REPORT_ERROR("this character is not printable ASCII; only a comment may contain it");
<<EOF>>             return *yylloc = yyextra->scanned, TOKEN_END;

%%

bool syntax_parse(Gp2ParserState *syntax) {
    yyscan_t scanner;
    yylex_init_extra(syntax, &scanner);
    bool parsed = gp2_parse(scanner, syntax) == 0 && !syntax->failed;
    yylex_destroy(scanner);
    return parsed;
}
