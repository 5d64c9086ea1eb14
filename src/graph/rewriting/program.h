/* A P-GP 2 program as a checked syntax tree. The program owns the tree, and running it changes nothing, so it
 * can be run any number of times. */
#ifndef METAPHI_GRAPH_REWRITING_PROGRAM_H
#define METAPHI_GRAPH_REWRITING_PROGRAM_H

#include "graph/rewriting/host.h"
#include "support/util/error.h"

constexpr int MAX_PROGRAM_BYTES = 16 << 20;
constexpr int MAX_NESTING_DEPTH = 1000; /* of expressions, and of commands including the procedures called */
constexpr int MAX_RULE_ITEMS = 256;     /* nodes and edges on one side of a rule */
constexpr int MAX_LABEL_BYTES = 1 << 20;

/* A byte offset into the source text. */
typedef uint32_t SourceOffset;

typedef struct {
    const char *text;
    SourceOffset offset;
} Gp2Identifier;

typedef enum {
    /* Values */
    FORMULA_LIST,
    FORMULA_VARIABLE,
    FORMULA_STRING,
    FORMULA_JOIN,
    FORMULA_INTEGER,
    FORMULA_DEGREE,
    FORMULA_LENGTH,
    FORMULA_ADD,
    FORMULA_SUBTRACT,
    FORMULA_MULTIPLY,
    FORMULA_DIVIDE,
    FORMULA_RANDOM,
    FORMULA_BOUND,
    /* Conditions */
    FORMULA_HAS_TYPE,
    FORMULA_EDGE,
    FORMULA_PATH,
    FORMULA_EQUAL,
    FORMULA_LESS,
    FORMULA_NOT,
    FORMULA_AND,
    FORMULA_OR,
    /* Only as an operand of the above */
    FORMULA_NODE,
} FormulaKind;

/* An expression, a label or a condition. FORMULA_LIST and FORMULA_JOIN are flat, with any number of parts. */
typedef struct Gp2Formula {
    FormulaKind kind;
    SourceOffset offset;
    int depth;
    struct Gp2Formula **parts;
    int part_count;
    const char *text; /* a string's characters; the name of a variable or node */
    /* Depending on `kind`: an integer; a string's length; the index of a variable or left-hand node; a
     * degree's EdgeRing; the ValueType tested for; or, in a left-hand list or concatenation, the index of the
     * variable-length part or -1. */
    int64_t number;
    ValueType type;
    Mark mark; /* of a list that is a label */
} Gp2Formula;

typedef struct {
    Gp2Identifier name;
    ValueType type;
    bool on_left;
} RuleVariable;

/* A node or edge of one side of a rule. */
typedef struct {
    Gp2Identifier name, end_names[2];
    Gp2Formula *label;
    bool root, bidirectional;
    int end[2];
    int partner;     /* the same item on the other side, or NO_ITEM if it is deleted or added */
    int mark_source; /* right-hand side: the left-hand item whose mark `any` keeps */
    bool same_list;  /* right-hand side: the list equals the partner's */
} RuleItem;

typedef struct {
    RuleItem *items[2]; /* by ItemKind */
    int count[2];
} RuleGraph;

typedef struct {
    Gp2Identifier name;
    int index; /* among the program's rules */
    double weight;
    RuleVariable *variables;
    int variable_count;
    RuleGraph left, right;
    GPtrArray *interface;  /* of FORMULA_NODE */
    Gp2Formula *condition; /* or nullptr */
} GraphRule;

typedef enum {
    STATEMENT_SKIP,
    STATEMENT_FAIL,
    STATEMENT_BREAK,
    STATEMENT_FIRST_RULE,    /* r and {r, ...} */
    STATEMENT_WEIGHTED_RULE, /* [r, ...] */
    STATEMENT_POOLED_MATCH,  /* g_uniform: [r, ...] */
    STATEMENT_PROCEDURE,
    STATEMENT_SEQUENCE,
    STATEMENT_IF,
    STATEMENT_TRY,
    STATEMENT_LOOP,
    STATEMENT_OR,
} StatementKind;

/* What GP 2 calls a command. */
typedef struct {
    StatementKind kind;
    SourceOffset offset;
    GPtrArray *parts; /* child statements; after checking, a call's rules or procedure body */
    GPtrArray *names; /* of Gp2Identifier: the callees */
} Gp2Statement;

typedef struct {
    Gp2Statement *main;
    GPtrArray *rules;
    GPtrArray *warnings; /* complete messages */
    char *file, *source;
    GPtrArray *blocks, *arrays; /* the allocations of the tree */
} GraphProgram;

/* Errors read "FILE:LINE:COLUMN: cause". */
GraphProgram *graph_program_read(const char *path, GError **error);
GraphProgram *graph_program_parse(const char *file, const char *text, size_t length, GError **error);
void graph_program_free(GraphProgram *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GraphProgram, graph_program_free)

/* Reads the file `name` or, if none exists, the bundled program of that name in tasks/graph-programs. */
GraphProgram *graph_program_find(const char *name, GError **error);

/* These return zeroed memory and an empty array, owned by `program`. */
void *graph_program_allocate(GraphProgram *program, size_t bytes);
GPtrArray *graph_program_new_array(GraphProgram *program);

/* Returns true if `formula` or any subformula has `kind`. */
bool formula_contains(const Gp2Formula *formula, FormulaKind kind);

/* Like fail_at(), with the line and column of `offset` in `source`. */
bool fail_at_offset(GError **error, const char *file, const char *source, SourceOffset offset,
                    const char *format, ...) G_GNUC_PRINTF(5, 6);

#define fail_in_program(error, program, ...)                                                                 \
    fail_at_offset(error, (program)->file, (program)->source, __VA_ARGS__)

#endif
