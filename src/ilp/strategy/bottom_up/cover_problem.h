/* One round of the clause cover: the inputs on which clauses are enumerated and checked, and the clauses.
 * With recursive calls answered by the specification, each clause is right or wrong by itself, and a program
 * is a set of right clauses that together cover the inputs. */
#ifndef METAPHI_ILP_STRATEGY_BOTTOM_UP_COVER_PROBLEM_H
#define METAPHI_ILP_STRATEGY_BOTTOM_UP_COVER_PROBLEM_H

#include "ilp/strategy/bottom_up/specification.h"
#include "ilp/strategy/bottom_up/term_bank.h"
#include "support/stats/random.h"

constexpr int MAX_CLAUSE_GUARDS = 3;
constexpr int MAX_CLAUSE_CALLS = 2;

/* Bit i stands for input i. The first MAX_BANK_ROWS inputs are the rows of the term bank. */
typedef unsigned _BitInt(MAX_COVER_INPUTS) InputSet;

/* How far one round enumerates. */
typedef struct {
    int term_size, guard_size, call_size, context_size;
    int context_count;   /* of the smallest calls, whose results are used in larger terms */
    int64_t level_ticks; /* for one size of one kind of term */
} CoverEffort;

typedef struct {
    Language *language;
    const Specification *specification;
    CoverEffort effort;
    /* An input with several answers stands once for each. The first rows are large inputs with an answer. */
    int input_count, row_count;
    Row inputs[MAX_COVER_INPUTS];
    Value expected[MAX_COVER_INPUTS],
        answers[MAX_COVER_INPUTS]; /* all of its answers; the one to be covered */
    InputSet positive_inputs, optional_inputs;
    const Expression *parameters[MAX_OPERATOR_ARITY];
    TermBank *bank;
} CoverProblem;

/* A conjunction of tests. */
typedef struct {
    int count, size;
    const Expression *tests[MAX_CLAUSE_GUARDS];
    RowSet rows;
    double inferences; /* per row */
} Guard;

typedef STACK_OF(Guard) GuardList;

/* The output of a clause, and what it does on the rows without a guard. */
typedef struct {
    const Expression *expression, *calls[MAX_CLAUSE_CALLS];
    int size, call_count;
    RowSet right_rows, wrong_rows;
    RowSet recursing_rows; /* where it makes a call */
    double inferences;     /* per row, apart from the calls */
    double repetitions;    /* an estimate of how often the recursion repeats that work */
} ClauseBody;

typedef STACK_OF(ClauseBody) BodyList;

typedef struct {
    ClauseBody body;
    Guard guard;
    InputSet covered_inputs;
    double log_cost,
        log_repetitions; /* binary logarithms of the estimates for a recursion through it alone */
} GuardedClause;

typedef STACK_OF(GuardedClause) ClauseList;

/* The first `priority_count` inputs of the specification are certain to become rows. */
CoverProblem *create_cover_problem(Language *language, const Specification *specification,
                                   size_t priority_count, CoverEffort effort, Random *random);
void free_cover_problem(CoverProblem *problem);

/* Returns the outputs of `clause` for `inputs`: UNDEFINED if a guard fails. */
Value evaluate_clause(Language *language, const GuardedClause *clause, const Value *inputs);

GuardedClause make_guarded_clause(const ClauseBody *body, const Guard *guard);

static inline int get_clause_size(const GuardedClause *clause) {
    return 1 + clause->body.size + clause->guard.size;
}

static inline int count_inputs(InputSet inputs) {
    return __builtin_popcountg(inputs);
}

#endif
