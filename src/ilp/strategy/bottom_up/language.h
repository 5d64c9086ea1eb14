/* The typed operators that programs are built from, expressions over them, and their evaluation. An operator
 * is one output of a body predicate as a function of its inputs. A value is a ground term, a set of answers,
 * or UNDEFINED where the call fails. */
#ifndef METAPHI_ILP_STRATEGY_BOTTOM_UP_LANGUAGE_H
#define METAPHI_ILP_STRATEGY_BOTTOM_UP_LANGUAGE_H

#include "ilp/model/options.h"
#include "ilp/strategy/bottom_up/capacities.h"
#include "ilp/strategy/bottom_up/language_backend.h"
#include "support/util/arena.h"

typedef Term Value;

constexpr Value UNDEFINED = NO_TERM;
constexpr Value VALUE_TRUE = 1 << TAG_BITS | TAG_INTEGER;

/* The type of tests, whose values are VALUE_TRUE and UNDEFINED. The task's types are numbered from 1. */
constexpr int TYPE_BOOLEAN = 0;

typedef struct NativeClause NativeClause;
typedef struct Expression Expression;

/* A body predicate, or the reference program. */
typedef struct {
    int index, stub; /* its position in the problem description; the number of its call stub */
    int input_count, output_count;
    int input_types[MAX_OPERATOR_ARITY], output_types[MAX_OPERATOR_ARITY];
    const NativeClause *native; /* or nullptr */
} Predicate;

typedef enum : uint8_t {
    OPERATOR_PREDICATE,
    OPERATOR_TRUE,
    OPERATOR_EQUAL,     /* printed as a repeated variable */
    OPERATOR_DEFINED,   /* printed as a call whose output is unused */
    OPERATOR_RECURSION, /* a call of the predicate being synthesised, answered by its specification */
} OperatorKind;

typedef struct {
    OperatorKind kind;
    bool is_selector; /* it returns an argument of its input term, as head/2 does */
    int arity, type, argument_types[MAX_OPERATOR_ARITY];
    const Predicate *predicate;
    int output_index;
    const Expression *specification; /* of OPERATOR_RECURSION, over its arguments */
} Operator;

struct Expression {
    const Operator *op; /* nullptr for a variable */
    int variable, type;
    uint32_t variable_mask; /* bit v: variable v occurs */
    const Expression *arguments[];
};

typedef struct {
    const Predicate *predicate;
    Value arguments[MAX_OPERATOR_ARITY], result;
    uint32_t inference_count; /* to the first answer */
    uint32_t charged_clause : 31, is_unknown : 1;
} CachedCall;

/* What the calls of one predicate have shown. */
typedef struct {
    bool is_nondeterministic;
    bool loops; /* some call has taken more than MAX_CONSTANT_TIME_INFERENCES */
    int divergent_count;
    int64_t divergent_inputs[MAX_DIVERGENT_INPUTS]
                            [MAX_OPERATOR_ARITY]; /* recent integers that exceeded the limit */
} CallProfile;

typedef struct {
    LanguageBackend *backend;
    TermStore *store;
    Arena arena;
    int type_count; /* including TYPE_BOOLEAN */
    STACK_OF(const Operator *) operators;
    const Operator *equal_operators, *defined_operators; /* by type */
    Predicate target;                                    /* its stub runs the reference program, if any */
    CallProfile *profiles;                               /* see get_profile */
    uint32_t set_functor;
    size_t max_value_cells;
    size_t memory_bytes; /* half for the terms, and half for the cache */
    HASH_TABLE_OF(CachedCall) cache;
    size_t cache_count, max_cache_count;

    /* Evaluation adds to these counters. A cached call adds its inferences once for each `clause_number`,
     * because a clause makes a repeated call only once. */
    int64_t tick_count, inference_count;
    int64_t unknown_count; /* calls that raised an error or exceeded a limit */
    uint32_t clause_number;
    int64_t prolog_cost_factor; /* multiplies the inferences of the calls that are not native */

    int64_t tick_limit, next_poll_tick;
    double deadline;
} Language;

/* Each predicate is predicate(Stub, InputTypes, OutputTypes, NativeClause), as metaphi_operators.pl writes
 * it. */
typedef struct {
    Term target, predicates;
    int type_count; /* apart from TYPE_BOOLEAN */
    size_t max_value_cells, memory_bytes;
} LanguageDescription;

Language *create_language(LanguageBackend *backend, const LanguageDescription *description);
void free_language(Language *language);

/* The target's index is -1. */
static inline CallProfile *get_profile(const Language *language, const Predicate *predicate) {
    return &language->profiles[predicate->index + 1];
}

/* Returns true at the tick limit, the deadline or Ctrl-C, or once the terms fill their share of the memory.
 */
bool is_out_of_time(Language *language);

Term make_compound(Language *language, const char *name, size_t arity, const Term *arguments);
static inline Term make_list(Language *language, size_t length, const Term *items) {
    Term list = language->backend->empty_list;
    while (length > 0)
        list = term_make_pair(language->store, FUNCTOR_LIST, items[--length], list);
    return list;
}

const Expression *make_variable(Language *language, int variable, int type);
const Expression *make_application(Language *language, const Operator *op,
                                   const Expression *const *arguments);
const Expression *make_true(Language *language);

/* The operator for output `output_index` of `predicate`, or its test if it has no output. */
Operator get_predicate_operator(const Predicate *predicate, int output_index);

/* `arguments` must be defined. A set stands for each of its members. */
Value apply_operator(Language *language, const Operator *op, const Value *arguments);
Value evaluate_expression(Language *language, const Expression *expression, const Value *variables);

#endif
