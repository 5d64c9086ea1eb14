/* The partial program that a search refines. Its clauses are instances of templates, which are metarules or
 * are compiled from the partial clauses of a mode space. */
#ifndef METAPHI_ILP_MODEL_PROGRAM_H
#define METAPHI_ILP_MODEL_PROGRAM_H

#include "ilp/model/partial_clause.h"
#include "ilp/model/skeleton.h"

typedef enum : uint8_t {
    REFINE_BIND_PREDICATE,
    REFINE_BIND_CONSTANT,
    REFINE_ADD_CLAUSE,
    REFINE_ADD_LITERAL,
    REFINE_CLOSE_CLAUSE, /* adds the last literal */
} RefinementKind;

/* One edge of the search tree. It is plain data, so a sequence of them names a node in any process. */
typedef struct {
    RefinementKind kind;
    int16_t target_index; /* of the refined metavariable (see get_metavariable_index), head or clause */
    int arity;            /* of the call; for a literal, the index of its invented predicate's declaration */
    int64_t choice;       /* a symbol, a constant's Term, a template or a PackedLiteral */
} Refinement;

typedef struct {
    int arity, count;    /* `count` is the number of clauses */
    int ordered_count;   /* the order of this many leading clauses is fixed */
    int base_case_count; /* non-recursive clauses */
    int use_count;       /* metavariables or body literals that name it */
    uint64_t callers;    /* bit h: head h calls it, by a call that is not allowed to be part of a cycle */
    uint16_t calls_from[MAX_HEADS]; /* by head: the number of such calls */
    const Clause *clauses[MAX_CLAUSES];
} Definition;

struct Program {
    const Problem *problem;
    int clause_count;
    int unbound_count; /* metavariables, including one for the rest of each open body */
    int target_size;   /* the size of the complete programs that are searched */
    int clause_budget; /* clauses that may still be added */
    int head_count;    /* heads in use */
    /* Heads that need one more clause, as bits. An alias is invented, and its only clause is an identity. */
    uint64_t heads_without_base_case, alias_heads;
    uint64_t skeleton_key; /* maintained by the metarule space */
    Skeleton *skeletons;
    /* Mode spaces only. `modes` is a copy of the problem's that also declares the invented predicates. */
    Modes *modes;
    CompiledClause *compiled_clauses;
    int literal_count; /* heads included */
    Clause clauses[MAX_CLAUSES];
    Definition definitions[MAX_HEADS];
};

static inline int get_metavariable_index(const Clause *clause, int metavariable) {
    return clause->index * MAX_METAVARIABLES + metavariable;
}

static inline Term get_metavariable_value(const Program *program, int index) {
    return program->clauses[index / MAX_METAVARIABLES].values[index % MAX_METAVARIABLES];
}

/* Dereferences `term` to a value or an unbound metavariable. Other terms are returned unchanged. */
static inline Term program_resolve(const Program *program, Term term) {
    while (term_get_tag(term) == TAG_METAVARIABLE && get_metavariable_value(program, term_get_index(term)))
        term = get_metavariable_value(program, term_get_index(term));
    return term;
}

/* Returns -1 for NO_SYMBOL. */
static inline int program_get_arity(const Program *program, int symbol) {
    return symbol == NO_SYMBOL                     ? -1
           : symbol < program->problem->head_count ? program->definitions[symbol].arity
                                                   : program->problem->symbols[symbol].arity;
}

/* Returns roughly the logarithm of the number of completions of `program`. */
static inline int estimate_log_subtree_size(const Program *program) {
    return 5 * program->clause_budget + 2 * program->unbound_count;
}

/* Returns true if `symbol` is an invented predicate that is called from one literal only. */
static inline bool is_single_use_invention(const Program *program, int symbol) {
    return symbol >= program->problem->target_count && symbol < program->head_count &&
           program->definitions[symbol].use_count == 1;
}

/* The first body literal of `clause` must name a metavariable. */
static inline int get_first_callee(const Clause *clause) {
    return clause->symbols[clause->template->literals[0].callee];
}

static inline Skeleton *program_get_skeleton(const Program *program) {
    return skeleton_find(program->skeletons, program->skeleton_key);
}

static inline int program_get_size(const Program *program) {
    return program->modes ? program->literal_count : program->clause_count;
}

static inline int program_get_remaining_size(const Program *program) {
    return program->target_size - program_get_size(program);
}

static inline const PartialClause *program_get_partial_clause(const Program *program, int index) {
    return &program->compiled_clauses[index].source;
}

void program_init(Program *program, const Problem *problem);
void program_clear(Program *program);

/* Removes all clauses and invented predicates. */
void program_reset(Program *program, int target_size);

/* Apply and undo a refinement of a metarule space, last in, first out. */
void program_refine(Program *program, Refinement refinement);
void program_undo(Program *program, Refinement refinement);

/* Replaces clause `index` of a mode space, or appends one if `index` is the clause count. */
void program_set_clause(Program *program, int index, const PartialClause *clause);
void program_remove_last_clause(Program *program);

/* Replaces the program by the closed `clauses`, which call no invented predicate. */
void program_load(Program *program, const PartialClause *clauses, int count);

/* Returns the symbol of the predicate `name`/`arity`, or NO_SYMBOL. */
int program_find_symbol(const Program *program, Term name, int arity);

/* Returns the reflexive transitive closure of Definition.callers from `head`, as bits. */
uint64_t program_find_callers(const Program *program, int head);

#endif
