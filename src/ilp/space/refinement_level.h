/* One level in the specialisation of a clause: the literals that could be appended, and their statuses.
 *
 * Literals that commute (see independence.h) are appended in one order only, by the sleep-set method: a
 * literal that is tried at one level is not tried after a literal of higher rank that it could precede. Tests
 * rank before literals that introduce a variable. */
#ifndef METAPHI_ILP_SPACE_REFINEMENT_LEVEL_H
#define METAPHI_ILP_SPACE_REFINEMENT_LEVEL_H

#include "ilp/background/binding_table.h"
#include "ilp/evaluation/search_context.h"

typedef enum {
    LITERAL_UNTRIED,
    LITERAL_VIABLE,    /* tried here, so it may sleep below a literal of higher rank */
    LITERAL_ASLEEP,    /* another order of the body, or a shorter body, is equivalent */
    LITERAL_FAILED,    /* leaves too few rows here, and so at the deeper levels too */
    LITERAL_ERROR,     /* raises an error here, but may succeed at a deeper level */
    LITERAL_REDUNDANT, /* a shorter body is equivalent here; deeper levels test it again */
} LiteralStatus;

/* A zeroed level is ready for use. */
typedef struct {
    PartialClause clause;
    BindingTable positives, negatives, queries; /* the clause's variable bindings, by kind of example */
    size_t joined_cells[2];                     /* of the parent's `negatives`, and of its `positives` */
    bool has_dropped_row;                       /* a join with the parent's rows dropped one */
    bool has_join_error;                        /* a join raised an error or made too many rows */
    uint32_t ground[MAX_BODY_LITERALS + 1];     /* see find_ground_variables */
    LiteralList literals;
    STACK_OF(uint8_t) statuses; /* a LiteralStatus for each of `literals` */
    LiteralList head_literals;
    PackedLiteral chosen;
} RefinementLevel;

constexpr int MAX_LEVELS = MAX_CLAUSES + 2;

/* The levels on the current path of a search, which the mode space and the set cover use in turn. */
typedef struct {
    Joiner joiner;
    RefinementLevel levels[MAX_LEVELS];
} LevelStack;

LevelStack *level_stack_new(SearchContext *context);
void level_stack_free(LevelStack *stack);

/* Lists the background literals that could follow `level->clause`. Those that are not pruned, by `parent`
 * (which may be nullptr) or otherwise, are LITERAL_UNTRIED. `joins_parent` means that the rows of `level`
 * derive from the parent's, and `is_last` that the literal must complete the clause. */
void level_list_literals(RefinementLevel *level, Joiner *joiner, const RefinementLevel *parent,
                         bool joins_parent, bool is_last);

/* Sets `next->clause` to the clause of `level` with `literal` appended. */
void level_choose_literal(Joiner *joiner, RefinementLevel *level, PackedLiteral literal,
                          RefinementLevel *next);

#endif
