/* The compiled form of a clause. Private to clause_compiler.c, which builds it, and clause_interpreter.c,
 * which runs it. */
#ifndef METAPHI_PLANNING_CALCULUS_CLAUSE_INSTRUCTIONS_H
#define METAPHI_PLANNING_CALCULUS_CLAUSE_INSTRUCTIONS_H

#include "planning/calculus/compiled_clauses.h"
#include "support/term/relation.h"
#include "support/util/arena.h"

/* Opcodes up to OP_CUT are emitted by Prolog. Those up to OP_EQUAL have two operands and a result. */
typedef enum {
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_MODULO,
    OP_MIN,
    OP_MAX,
    OP_ABSOLUTE_DIFFERENCE,
    OP_LESS,
    OP_EQUAL,
    OP_FACT,
    OP_UNIFY,
    OP_IDENTICAL,
    OP_BETWEEN,
    OP_NOT,
    OP_CUT,
    OP_END_NEGATION, /* ends the body of a negation */
    OP_ANSWER,       /* ends a clause */
    OP_UNSUPPORTED,  /* replaces a goal that would read an unbound variable */
} Opcode;

/* In `pattern`, the occurrence that binds a variable is tagged as a metavariable. */
typedef struct {
    uint32_t position;
    Term pattern;
} ArgumentPattern;

typedef struct {
    ArgumentPattern *first, *end;
} ArgumentPatterns;

/* A conjunction is an array of instructions. */
typedef struct ClauseInstruction {
    Opcode kind;
    Term terms[3];
    struct ClauseInstruction *negated;
    ArgumentPatterns arguments; /* of OP_FACT, without singleton variables */
    ArgumentPatterns keys;      /* the prefix of `arguments` that is bound at call time */
    Relation *relation;
    const RelationIndex *index; /* on the keys */
} ClauseInstruction;

typedef struct {
    ArgumentPatterns head;
    ClauseInstruction *body;
} SimpleClause;

struct CompiledClauseCache {
    Bridge *bridge;
    TermStore *store;
    PrologQueryFunction query_prolog;
    void *context;
    Arena arena;
    Term opcode_atoms[OP_CUT + 1];
    GHashTable *tables; /* Name/Arity to its Relation, or to nullptr if a fact is non-ground */
    GPtrArray *clause_sets;
};

struct SimpleClauses {
    CompiledClauseCache *cache;
    TermStore *store;
    uint32_t count;
    SimpleClause *items;
    Term *values;
    int remaining_steps;
    bool step_limit_hit; /* a query exceeded MAX_STEPS, so later ones go to Prolog */
    size_t max_answers;
    STACK_OF(ClauseAnswer) answers;
    Arena answer_arena; /* holds the variable bindings of `answers` */
    ArenaMark answer_arena_start;
};

/* Returns the facts of `predicate` (Name/Arity), fetched on first use; nullptr if any is non-ground. */
Relation *clause_cache_get_relation(CompiledClauseCache *cache, Term predicate);

#endif
