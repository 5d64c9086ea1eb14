/* The grammar of P-GP 2 programs and host graphs. A program owns its syntax tree, so no destructors are
 * needed after an error. A host graph has no tree: its items are passed directly to the builder. */
%require "3.6"
%define api.pure full
%define api.prefix {gp2_}
%define api.token.prefix {TOKEN_}
%define api.location.type {SourceOffset}
%define parse.error custom
%locations
%expect 0
%param {void *scanner}
%parse-param {Gp2ParserState *syntax}

/* Bison 3.8 sets yynerrs and never reads it. */
%initial-action { (void)yynerrs; }

%code requires {
#include "graph/rewriting/syntax.h"
}

%code {
#include <inttypes.h>

int gp2_lex(GP2_STYPE *value, SourceOffset *offset, void *scanner);

#define YYLLOC_DEFAULT(offset, offsets, count) ((offset) = YYRHSLOC(offsets, (count) ? 1 : 0))
#define FORMULA(kind, ...) syntax_make_formula(syntax, FORMULA_##kind, __VA_ARGS__, nullptr)
#define STATEMENT(kind, ...) syntax_make_statement(syntax, STATEMENT_##kind, __VA_ARGS__, nullptr)
#define CALL(kind, offset, names) syntax_make_call(syntax, STATEMENT_##kind, offset, names)
#define APPEND(array, item) syntax_append(syntax, array, item)
#define REQUIRE(condition, ...) if (!(condition)) { syntax_fail(syntax, __VA_ARGS__); YYABORT; }

/* Bison calls this only when its stack is full. */
static void gp2_error(const SourceOffset *offset, void *scanner, Gp2ParserState *syntax, const char *message) {
    (void)scanner, (void)message;
    syntax_fail(syntax, *offset, "this is nested more than %d deep; split it", MAX_NESTING_DEPTH);
}
}

%union {
    int64_t number;
    size_t length;
    double real;
    Gp2Identifier *identifier;
    GPtrArray *array;
    Gp2Formula *formula;
    Gp2Statement *statement;
    RuleItem *item;
    RuleGraph *graph;
    Gp2Declaration *declaration;
}

%token END 0 "the end of the file"
%token START_PROGRAM START_HOST
%token IF "if" TRY "try" THEN "then" ELSE "else" SKIP "skip" FAIL "fail" BREAK "break" WHERE "where" AND "and"
%token OR "or" NOT "not" EDGE "edge" INTERFACE "interface" EMPTY "empty" LENGTH "length" POOLED "g_uniform:"
%token ARROW "=>" ROOT "(R)" BIDIRECTIONAL "(B)" UNEQUAL "!=" AT_MOST "<=" AT_LEAST ">="
%token <length> MAIN "Main" PATH "path" BOUND "bound" RANDOM "rand_int" STRING "a string"
%token <length> NAME "a lower-case name" PROCEDURE "an upper-case name"
%token <number> NATURAL "a whole number" MARK "a mark" TYPE "a type" DEGREE "indeg or outdeg"
%token <real> REAL "a real number"

%type <array> declarations locals names variables variables.opt nodes edges interface node_names
%type <declaration> declaration local
%type <statement> sequence command block repeatable then else
%type <identifier> name procedure id
%type <length> word
%type <graph> graph
%type <item> node edge
%type <formula> where condition label list atoms expression variable node_name
%type <number> root bidirectional mark host_label integer
%type <real> weight

%left "or"
%left "and"
%precedence "not"
%left '+' '-'
%left '*' '/'
%precedence NEGATION
%left '.'

%%

file: START_PROGRAM declarations { syntax->declarations = $2; } | START_HOST host;

/* Declarations */

declarations: declaration { $$ = APPEND(nullptr, $1); } | declarations declaration { $$ = APPEND($1, $2); };
locals: local { $$ = APPEND(nullptr, $1); } | locals local { $$ = APPEND($1, $2); };

declaration:
  local
| "Main" '=' sequence { $$ = syntax_make_procedure(syntax, syntax_make_identifier(syntax, @1, $1), nullptr, $3); };

local:
  procedure '=' sequence                { $$ = syntax_make_procedure(syntax, $1, nullptr, $3); }
| procedure '=' '[' ']' sequence        { $$ = syntax_make_procedure(syntax, $1, nullptr, $5); }
| procedure '=' '[' locals ']' sequence { $$ = syntax_make_procedure(syntax, $1, $4, $6); }
| name '(' variables.opt ')' weight graph "=>" '[' graph "interface" '=' '{' interface '}' where {
      GraphRule rule = {*$name, .weight = $weight, .left = *$6, .right = *$9, .interface = $13, .condition = $15};
      $$ = syntax_make_rule(syntax, rule, $3);
  };

/* The keywords that P-GP 2 adds remain valid names, as in GP 2. */
word: NAME | "path" | "bound" | "rand_int";
name: word { $$ = syntax_make_identifier(syntax, @1, $1); };
names: name { $$ = APPEND(nullptr, $1); } | names ',' name { $$ = APPEND($1, $3); };
procedure: PROCEDURE { $$ = syntax_make_identifier(syntax, @1, $1); };

/* Commands */

sequence:
  command              { $$ = STATEMENT(SEQUENCE, @1, $1); }
| sequence ';' command { APPEND($1->parts, $3); };

command:
  block
| block "or" block               { $$ = STATEMENT(OR, @1, $1, $3); }
| "if" block "then" block else   { $$ = STATEMENT(IF, @1, $2, $4, $5); }
| "if" block "else" block        { $$ = STATEMENT(IF, @1, $2, STATEMENT(SKIP, @1), $4); }
| "try" block then else          { $$ = STATEMENT(TRY, @1, $2, $3, $4); };

then: %empty { $$ = STATEMENT(SKIP, @$); } | "then" block { $$ = $2; };
else: %empty { $$ = STATEMENT(SKIP, @$); } | "else" block { $$ = $2; };

block:
  repeatable
| repeatable '!' { $$ = STATEMENT(LOOP, @1, $1); };

repeatable:
  '(' sequence ')'           { $$ = $2; }
| name                       { $$ = CALL(FIRST_RULE, @1, APPEND(nullptr, $1)); }
| '{' names '}'              { $$ = CALL(FIRST_RULE, @1, $2); }
| '[' names ']'              { $$ = CALL(WEIGHTED_RULE, @1, $2); }
| "g_uniform:" '[' names ']' { $$ = CALL(POOLED_MATCH, @1, $3); }
| '[' '[' names ']' ']'      { $$ = CALL(POOLED_MATCH, @1, $3); }
| procedure                  { $$ = CALL(PROCEDURE, @1, APPEND(nullptr, $1)); }
| "skip"                     { $$ = STATEMENT(SKIP, @1); }
| "fail"                     { $$ = STATEMENT(FAIL, @1); }
| "break"                    { $$ = STATEMENT(BREAK, @1); };

/* Rules */

variables.opt: %empty { $$ = nullptr; } | variables | variables ';';
variables:
  names ':' TYPE               { $$ = syntax_declare(syntax, nullptr, $1, $3); }
| variables ';' names ':' TYPE { $$ = syntax_declare(syntax, $1, $3, $5); };

/* A weight and a graph both start with a bracket, so `weight` also consumes the graph's bracket. */
weight:
  '['                 { $$ = 1; }
| '[' NATURAL ']' '[' { $$ = (double)$2; }
| '[' REAL ']' '[' {
      REQUIRE($2 >= 0 && $2 <= 1e18, @2, "a weight must be from 0 to 1e18");
      $$ = $2;
  };

graph: canvas nodes '|' edges ']' { $$ = syntax_make_graph(syntax, @1, $2, $4); };
canvas: %empty | position '|';
position.opt: %empty | position;
position: '<' coordinate ',' coordinate '>';
coordinate: REAL | NATURAL | '-' NATURAL | '+' NATURAL;

nodes: %empty { $$ = nullptr; } | nodes node { $$ = APPEND($1, $2); };
edges: %empty { $$ = nullptr; } | edges edge { $$ = APPEND($1, $2); };

node: '(' id root ',' label position.opt ')' {
    $$ = syntax_make_item(syntax, (RuleItem){*$id, .label = $label, .root = $root});
};
edge: '(' id bidirectional ',' id ',' id ',' label ')' {
    $$ = syntax_make_item(syntax, (RuleItem){*$2, {*$5, *$7}, $label, .bidirectional = $bidirectional});
};
root: %empty { $$ = false; } | "(R)" { $$ = true; };
bidirectional: %empty { $$ = false; } | "(B)" { $$ = true; };

id: name | NATURAL {
    SourceOffset start = @1;
    while (syntax->text[start] == '0' && g_ascii_isdigit(syntax->text[start + 1]))
        start++;
    $$ = syntax_make_identifier(syntax, start, strspn(syntax->text + start, "0123456789"));
};
node_name: id { $$ = syntax_make_named(syntax, FORMULA_NODE, $1); };
node_names: node_name { $$ = APPEND(nullptr, $1); } | node_names ',' node_name { $$ = APPEND($1, $3); };
interface: %empty { $$ = graph_program_new_array(syntax->program); } | node_names;

label: list mark { $1->mark = $2; };
mark: %empty { $$ = MARK_NONE; } | '#' MARK { $$ = $2; };

list:
  atoms          { $$ = syntax_extend(syntax, FORMULA(LIST, @1), $1); }
| list ':' atoms { $$ = syntax_extend(syntax, $1, $3); };
atoms: expression | "empty" { $$ = FORMULA(LIST, @1); };

variable: name { $$ = syntax_make_named(syntax, FORMULA_VARIABLE, $1); };

expression:
  variable
| NATURAL                       { $$ = syntax_set_number(FORMULA(INTEGER, @1), $1); }
| STRING { $$ = syntax_make_named(syntax, FORMULA_STRING, syntax_make_identifier(syntax, @1 + 1, $1 - 2)); }
| '-' expression %prec NEGATION { $$ = syntax_make_negation(syntax, @1, $2); }
| '(' expression ')'            { $$ = $2; }
| expression '+' expression     { $$ = FORMULA(ADD, @2, $1, $3); }
| expression '-' expression     { $$ = FORMULA(SUBTRACT, @2, $1, $3); }
| expression '*' expression     { $$ = FORMULA(MULTIPLY, @2, $1, $3); }
| expression '/' expression     { $$ = FORMULA(DIVIDE, @2, $1, $3); }
| expression '.' expression     { $$ = syntax_join(syntax, $1, $3); }
| DEGREE '(' node_name ')'      { $$ = syntax_set_number(FORMULA(DEGREE, @1, $3), $1); }
| "length" '(' variable ')'     { $$ = FORMULA(LENGTH, @1, $3); }
| "rand_int" '(' expression ',' expression ')'             { $$ = FORMULA(RANDOM, @1, $3, $5); }
| "bound" '(' expression ',' expression ',' expression ')' { $$ = FORMULA(BOUND, @1, $3, $5, $7); };

where: %empty { $$ = nullptr; } | "where" condition { $$ = $2; };

condition:
  TYPE '(' variable ')'                             { $$ = syntax_set_number(FORMULA(HAS_TYPE, @1, $3), $1); }
| "edge" '(' node_name ',' node_name ')'            { $$ = FORMULA(EDGE, @1, $3, $5); }
| "edge" '(' node_name ',' node_name ',' label ')'  { $$ = FORMULA(EDGE, @1, $3, $5, $7); }
| "path" '(' node_name ',' node_name ')'            { $$ = FORMULA(PATH, @1, $3, $5); }
| list '=' list                                     { $$ = FORMULA(EQUAL, @2, $1, $3); }
| list "!=" list                                    { $$ = FORMULA(NOT, @2, FORMULA(EQUAL, @2, $1, $3)); }
| expression '<' expression                         { $$ = FORMULA(LESS, @2, $1, $3); }
| expression '>' expression                         { $$ = FORMULA(LESS, @2, $3, $1); }
| expression "<=" expression                        { $$ = FORMULA(NOT, @2, FORMULA(LESS, @2, $3, $1)); }
| expression ">=" expression                        { $$ = FORMULA(NOT, @2, FORMULA(LESS, @2, $1, $3)); }
| "not" condition                                   { $$ = FORMULA(NOT, @1, $2); }
| condition "and" condition                         { $$ = FORMULA(AND, @2, $1, $3); }
| condition "or" condition                          { $$ = FORMULA(OR, @2, $1, $3); }
| '(' condition ')'                                 { $$ = $2; };

/* Hosts */

host: '[' canvas host_nodes '|' host_edges ']';

host_nodes: %empty | host_nodes '(' NATURAL root ',' host_label position.opt ')' {
    REQUIRE($host_label != MARK_DASHED, @host_label, "only an edge can be dashed");
    REQUIRE(host_builder_add_node(syntax->builder, $3, $host_label, $root), @3,
            "there is a node %" PRId64 " already; give each node its own number", $3);
};

host_edges: %empty | host_edges '(' NATURAL ',' NATURAL ',' NATURAL ',' host_label ')' {
    int32_t source = host_builder_find(syntax->builder, $5), target = host_builder_find(syntax->builder, $7);
    REQUIRE(source != NO_ITEM && target != NO_ITEM, source == NO_ITEM ? @5 : @7,
            "there is no node %" PRId64 "; list it before the bar", source == NO_ITEM ? $5 : $7);
    host_builder_add_edge(syntax->builder, source, target, $host_label);
};

host_label: host_list mark {
    REQUIRE($mark != MARK_ANY, @mark, "`any` is for rules; give the item a colour");
    REQUIRE(syntax->builder->atoms->len <= MAX_LABEL_BYTES, @1, "this label exceeds the limit of 1 MiB");
    $$ = $mark;
};
host_list: host_atom | host_list ':' host_atom;
host_atom:
  "empty"
| STRING { g_string_append_len(syntax->builder->atoms, syntax->text + @1, $1); }
| integer {
      REQUIRE($1 == (int32_t)$1, @1, "%" PRId64 " does not fit in 32 bits; write it as a string", $1);
      append_integer_atom(syntax->builder->atoms, (int32_t)$1);
  };
integer: NATURAL | '-' NATURAL { $$ = -$2; };

%%

static int yyreport_syntax_error(const yypcontext_t *context, void *scanner, Gp2ParserState *syntax) {
    (void)scanner;
    yysymbol_kind_t expected[YYNTOKENS];
    int count = yypcontext_expected_tokens(context, expected, YYNTOKENS);
    g_autoptr(GString) expected_names = g_string_new(nullptr);
    for (int index = 0; index < count; index++) {
        yysymbol_kind_t symbol = expected[index];
        if (symbol != YYSYMBOL_PATH && symbol != YYSYMBOL_BOUND && symbol != YYSYMBOL_RANDOM)
            g_string_append_printf(expected_names, "%s%s", expected_names->len ? ", " : "", yysymbol_name(symbol));
    }
    SourceOffset offset = *yypcontext_location(context);
    int length = (int)MIN(syntax->scanned - offset, 40);
    while (length > 0 && g_ascii_isspace(syntax->text[offset + length - 1]))
        length--;
    if (length == 0)
        syntax_fail(syntax, offset, "unexpected end of file; expected %s", expected_names->str);
    else
        syntax_fail(syntax, offset, "unexpected `%.*s`; expected %s", length, syntax->text + offset,
                    expected_names->str);
    return 0;
}
