/* A learning task as the search reads it: predicate symbols, clause templates or modes, and examples. It is
 * constant once derive_problem_properties has run. */
#ifndef METAPHI_ILP_MODEL_PROBLEM_H
#define METAPHI_ILP_MODEL_PROBLEM_H

#include "ilp/model/backend.h"
#include "ilp/model/objective.h"
#include "ilp/model/options.h"
#include "support/util/arena.h"

#include <string.h>

constexpr int NO_SYMBOL = -1;

typedef struct {
    int kind;            /* a CALLEE_ constant */
    int callee, arity;   /* `callee` indexes the symbols, metavariables or variables, as `kind` says */
    Term *arguments;     /* over the template's variables */
    uint64_t used_later; /* bit v: a later literal uses variable v; variables >= 64 count as used */
    bool on_path;        /* it passes the state on; see state_threading.h */
    int path_after;      /* the number of later literals with `on_path` */
} Literal;

typedef struct {
    int kind;     /* a METAVARIABLE_ constant */
    int variable; /* the template variable that represents it in arguments, or -1 */
    int arity;    /* of the literal whose predicate it is, or -1 if it may be called in other ways */
} Metavariable;

/* A clause with unbound metavariables: a metarule after its guard has run, or an interpreted clause. */
typedef struct {
    int number;
    int variant_class; /* the first template that is equal but for ground arguments of its only literal */
    int head;          /* the only symbol that it may define, or NO_SYMBOL */
    int arity, variables, metavariable_count, literal_count, path_length;
    Term *arguments;
    Metavariable metavariables[MAX_METAVARIABLES];
    Literal *literals;
    /* Numbers of the templates that, unfolded into the first literal, give a clause which the metarules can
     * also build right-associated. See pruning_rules/unfolding.c. */
    Term *rotations;
    int rotation_count;
    bool is_identity;              /* its one literal has exactly the head's arguments */
    bool has_plain_head_arguments; /* they are distinct variables, none of them a metavariable */
    bool is_recursive;             /* it calls its own head */
    bool has_guard;                /* the first literal is a guard, run only where the clause is added */
    bool needs_check;              /* metaphi_problem:satisfies_guard/2 must accept the bound metavariables */
    bool is_overapproximate;       /* it may have answers and costs that Prolog would not */
} Template;

/* An instance of a template in a program. */
typedef struct {
    const Template *template;
    int head, index;
    Term values[MAX_METAVARIABLES]; /* by metavariable; NO_TERM while it is unbound */
    int symbols[MAX_METAVARIABLES]; /* by metavariable: the predicate that it names, or NO_SYMBOL */
    int unbound_count;
} Clause;

typedef struct {
    Term name;
    int arity;
    int stub;       /* the call stub that runs it in Prolog, or -1 */
    bool candidate; /* it is a body predicate, so a metavariable may be bound to it */
    bool is_memoised;
    int min_inferences;     /* lower bound for any call */
    bool is_counted;        /* the measured inferences and resource costs hold for every repeated call */
    bool pure;              /* see metaphi_purity.pl */
    int fact_count;         /* 0 unless all its clauses are facts */
    const Clause **clauses; /* of interpreted background */
    int clause_count;
} Symbol;

/* The background predicates of one arity that a metavariable may be bound to. */
typedef struct {
    int *symbols, count;
    uint64_t is_memoised; /* bit i: the memo table can answer symbols[i] without the prover */
} Candidates;

/* A goal that a consistent program must prove, fail or terminate on, as `kind` says. */
typedef struct {
    int kind; /* an EXAMPLE_ constant */
    int symbol, arity, variables;
    Term *arguments;
    Term *expected; /* the one correct ground answer, or nullptr; a NO_TERM item matches anything */
    bool is_costed;
    int64_t inference_limit_factor; /* multiplies the iteration's inference limit */
    int64_t magnitude; /* maximum of its integers, its size in cells and the largest fact count */
    int index;
} Example;

typedef struct Modes Modes;
typedef struct ActionSet ActionSet;

typedef struct {
    Backend *backend;
    TermStore *store;
    Arena arena;
    STACK_OF(Term) roots;       /* garbage collection roots of the problem's terms */
    Term empty_list, call_name; /* the atoms [] and call */

    /* Targets, then names for invented predicates, then background. The first two groups are the heads. */
    Symbol *symbols;
    int symbol_count, target_count, head_count;
    Candidates *candidates; /* see problem_get_candidates */
    int max_arity;
    int answer_check_symbol, guard_symbol; /* metaphi_problem:is_correct_answer/2, satisfies_guard/2 */
    Template *templates;
    int template_count;
    Modes *modes;       /* nullptr if the clauses come from templates; otherwise sizes count literals */
    ActionSet *actions; /* nullptr unless the templates thread a state */
    Example *examples;  /* grouped by kind, positives first; within a kind, easy ones first */
    int example_count, positive_count;
    int costed_positives, costed_negatives; /* how many count towards a program's cost */

    Objective objective;
    bool aggregates_by_max;
    bool is_noisy;           /* the description length is minimised first, and then the objective */
    bool is_overapproximate; /* some template is, so adding a clause may remove answers */
    bool has_constants;      /* some metavariable occurs as an argument */
    bool may_recurse;
    bool may_cycle;     /* predicates may recurse other than through METAVARIABLE_OWN_HEAD */
    bool is_renameable; /* an invented predicate may occur wherever any other symbol may */
    bool has_effects;
    GStrv disabled_rules;
    bool is_disabled[PRUNING_SWITCH_COUNT];
    int max_metavariables;
    int max_path_length;       /* of a template; see state_threading.h */
    int min_call_inferences;   /* lower bound for a call of any body predicate */
    int64_t max_example_cells; /* size of the largest example */
    int64_t max_limit_factor, max_magnitude;
} Problem;

/* Allocates `count` zeroed items that last as long as `problem`. */
#define problem_allocate(problem, Type, count)                                                               \
    memset(arena_alloc(&(problem)->arena, ((count) + (size_t)1) * sizeof(Type)), 0, (count) * sizeof(Type))

Term problem_make_list(const Problem *problem, size_t length, const Term *items);

/* Returns what accumulates along a proof of `example`. Tabled programs compete on size alone. */
static inline CostMeasure get_cost_measure(const Problem *problem, const Example *example, bool is_tabled) {
    return example->is_costed && !is_tabled ? problem->objective.measure : MEASURE_NONE;
}

static inline const Candidates *problem_get_candidates(const Problem *problem, int arity) {
    return &problem->candidates[MIN(arity, problem->max_arity + 1)];
}

static inline bool is_rule_enabled(const Problem *problem, PruningSwitch rule) {
    return !problem->is_disabled[rule];
}

static inline bool is_rule_disabled(const Problem *problem, const char *name) {
    return problem->disabled_rules && g_strv_contains((const char *const *)problem->disabled_rules, name);
}

static inline bool example_is_positive(const Example *example) {
    return example->kind <= EXAMPLE_POSITIVE_QUERY;
}

/* Returns the set of variables below 64 that occur in the `count` `terms`, as bits. */
uint64_t collect_variables(TermStore *store, int count, const Term *terms);

#endif
