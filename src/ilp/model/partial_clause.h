/* A clause under specialisation, and the literals that the modes allow to be appended to it. Both are plain
 * values, which can be copied and sent to other processes. */
#ifndef METAPHI_ILP_MODEL_PARTIAL_CLAUSE_H
#define METAPHI_ILP_MODEL_PARTIAL_CLAUSE_H

#include "ilp/model/modes.h"

/* A literal in one word: a symbol, then a variable index for each argument. No variable occurs twice. The
 * index FRESH denotes a new variable, distinct at each occurrence. */
typedef uint64_t PackedLiteral;

constexpr int VARIABLE_BITS = 5;
constexpr int FRESH = (1 << VARIABLE_BITS) - 1;
constexpr uint32_t FRESH_BIT = UINT32_C(1) << FRESH;
static_assert(MAX_VARIABLES < FRESH, "sets of variables have bits for REQUIRED_RECURSION and FRESH");

/* The bit of PartialClause.required that is set while the clause still needs a recursive call. */
constexpr uint32_t REQUIRED_RECURSION = 1 << MAX_VARIABLES;

static inline int get_argument_shift(int position) {
    return (MAX_ARITY - 1 - position) * VARIABLE_BITS;
}
static inline PackedLiteral literal_new(int symbol) {
    return (PackedLiteral)symbol << MAX_ARITY * VARIABLE_BITS;
}
static inline int literal_get_symbol(PackedLiteral literal) {
    return (int)(literal >> MAX_ARITY * VARIABLE_BITS);
}
static inline int literal_get_argument(PackedLiteral literal, int position) {
    return (int)(literal >> get_argument_shift(position) & FRESH);
}
static inline PackedLiteral literal_with_argument(PackedLiteral literal, int position, int variable) {
    int shift = get_argument_shift(position);
    return (literal & ~((PackedLiteral)FRESH << shift)) | (PackedLiteral)variable << shift;
}

/* The head's arguments are variables 0 to arity - 1. Sets of variables are bit masks. */
typedef struct {
    int head, arity, variables, length;
    uint32_t bound;    /* variables that are instantiated, according to the directions */
    uint32_t required; /* variables that a later literal must use */
    uint32_t detached; /* variables that no chain of literals connects to the head yet */
    uint32_t copies;   /* variables that always equal an earlier one, given in `originals` */
    bool open;         /* more literals will follow */
    int8_t originals[MAX_VARIABLES];
    int16_t types[MAX_VARIABLES];
    PackedLiteral body[MAX_BODY_LITERALS];
} PartialClause;

PartialClause partial_clause_new(const Modes *modes, int head);
void partial_clause_add_literal(const Modes *modes, PartialClause *clause, PackedLiteral literal);

/* Return the set of all variables, or of the input variables, of `literal`. FRESH is one of the bits. */
uint32_t literal_get_variables(const Modes *modes, PackedLiteral literal);
uint32_t literal_get_inputs(const Modes *modes, PackedLiteral literal);

/* Returns the number of body literals that call `symbol`. */
int partial_clause_count_uses(const PartialClause *clause, int symbol);

/* Returns true if the body may end here. Detached literals have the same truth value for every example, so
 * they are of use only as the whole body of a clause that is always true. */
static inline bool partial_clause_is_complete(const PartialClause *clause) {
    return !clause->required && (!clause->detached || clause->length == 1);
}

/* Records that `copy` always equals `original`. The copy is then of use only in a literal that also holds the
 * original, because no literal may repeat a variable. */
static inline void partial_clause_mark_copy(PartialClause *clause, int copy, int original) {
    clause->copies |= UINT32_C(1) << copy;
    clause->originals[copy] = (int8_t)original;
}

/* Returns true if `literal_count` more literals could use every required variable. */
static inline bool partial_clause_can_end(const Modes *modes, const PartialClause *clause,
                                          int literal_count) {
    return __builtin_popcount(clause->required) <=
           MIN(literal_count, modes->max_body - clause->length) * modes->max_arity;
}

typedef STACK_OF(PackedLiteral) LiteralList;

/* Appends the literals of `symbol` that the modes allow after `clause`, in increasing order. */
void list_literals(const Modes *modes, const PartialClause *clause, int symbol, LiteralList *literals);

/* Returns a hash that is equal for most clauses that differ only in the names of their variables and, unless
 * `is_ordered`, in the order of the body. */
uint64_t partial_clause_hash(const Modes *modes, const PartialClause *clause, bool is_ordered);

/* A partial clause as a template for the prover. An open body ends in a call of an unbound metavariable with
 * all the clause's variables, so a proof suspends there. */
typedef struct {
    PartialClause source;
    Template template;
    Literal literals[MAX_BODY_LITERALS + 1];
    Term variables[MAX_VARIABLES], arguments[MAX_BODY_LITERALS][MAX_ARITY];
} CompiledClause;

void partial_clause_compile(const Modes *modes, const PartialClause *clause, int number,
                            CompiledClause *compiled);

#endif
