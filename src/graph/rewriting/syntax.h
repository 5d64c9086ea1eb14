/* The state shared by lexer.l and parser.y, and the constructors of the syntax tree. One grammar parses both
 * programs and host graphs. */
#ifndef METAPHI_GRAPH_REWRITING_SYNTAX_H
#define METAPHI_GRAPH_REWRITING_SYNTAX_H

#include "graph/rewriting/host_builder.h"
#include "graph/rewriting/program.h"

/* A rule or a procedure, including Main. */
typedef struct Gp2Declaration {
    Gp2Identifier name;
    GraphRule *rule;
    Gp2Statement *body;
    GPtrArray *locals; /* of Gp2Declaration; or nullptr */
} Gp2Declaration;

typedef struct {
    const char *file, *text;
    size_t length;
    GError **error;
    GraphProgram *program; /* exactly one of `program` and `builder` is set */
    HostBuilder *builder;
    GPtrArray *declarations; /* of the program */
    size_t bytes_read;
    SourceOffset scanned;
    bool started, failed;
} Gp2ParserState;

bool syntax_parse(Gp2ParserState *syntax);

/* Records the first error only. Returns false. */
bool syntax_fail(Gp2ParserState *syntax, SourceOffset offset, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The program owns the results of the following functions. */
Gp2Identifier *syntax_make_identifier(Gp2ParserState *syntax, SourceOffset offset, size_t length);
GPtrArray *syntax_append(Gp2ParserState *syntax, GPtrArray *array_or_null, void *item);

/* The variadic parts are terminated by nullptr. */
Gp2Formula *syntax_make_formula(Gp2ParserState *syntax, FormulaKind kind, SourceOffset offset,
                                ...) G_GNUC_NULL_TERMINATED;
Gp2Formula *syntax_make_named(Gp2ParserState *syntax, FormulaKind kind, const Gp2Identifier *name);
Gp2Formula *syntax_set_number(Gp2Formula *formula, int64_t number);
Gp2Formula *syntax_make_negation(Gp2ParserState *syntax, SourceOffset offset, Gp2Formula *operand);
/* Appends `item` to `flat`, or the parts of `item` if both have the same kind. */
Gp2Formula *syntax_extend(Gp2ParserState *syntax, Gp2Formula *flat, Gp2Formula *item);
Gp2Formula *syntax_join(Gp2ParserState *syntax, Gp2Formula *first, Gp2Formula *second);

Gp2Statement *syntax_make_statement(Gp2ParserState *syntax, StatementKind kind, SourceOffset offset,
                                    ...) G_GNUC_NULL_TERMINATED;
Gp2Statement *syntax_make_call(Gp2ParserState *syntax, StatementKind kind, SourceOffset offset,
                               GPtrArray *names);

/* Appends a RuleVariable for each name. */
GPtrArray *syntax_declare(Gp2ParserState *syntax, GPtrArray *variables_or_null, GPtrArray *names,
                          ValueType type);
RuleItem *syntax_make_item(Gp2ParserState *syntax, RuleItem item);
RuleGraph *syntax_make_graph(Gp2ParserState *syntax, SourceOffset offset, GPtrArray *nodes, GPtrArray *edges);
Gp2Declaration *syntax_make_rule(Gp2ParserState *syntax, GraphRule rule, GPtrArray *variables);
Gp2Declaration *syntax_make_procedure(Gp2ParserState *syntax, const Gp2Identifier *name, GPtrArray *locals,
                                      Gp2Statement *body);

#endif
