/* The activation record of the running clause. Operations on each literal are inline, for speed. */
#ifndef METAPHI_ILP_PROVER_ACTIVATION_H
#define METAPHI_ILP_PROVER_ACTIVATION_H

#include "ilp/prover/goal.h"
#include "support/term/unify.h"

typedef struct {
    const Program *program;
    TermStore *store;
    Arena *arena;
    Bindings bindings;

    const Clause *clause;
    const Literal *literal, *end; /* the next literal, and the end of the body */
    const Continuation *parent;
    size_t result_count;    /* variables of the caller's goal */
    uint64_t next_variable; /* the first unused variable number */
    bool on_path;
    STACK_OF(Term) terms; /* as in Continuation, without the outputs */
    Renaming renamed;     /* the original variables of the last goal or answer */
    STACK_OF(Term) answer;
} Activation;

void activation_clear(Activation *activation);

/* The slow path of activation_enter: loads the metavariables, and unifies a head that has patterns. */
Unification activation_match(Activation *activation, const Goal *goal);

/* At the end of the body: stores the parent's values in `answer`, and returns their number of variables. */
uint32_t activation_exit(Activation *activation);

Goal *goal_new(Arena *arena, size_t arity, const Term *arguments, uint32_t variables);

/* Substitutes the metavariables that have been bound since `goal` was created. */
void goal_resolve_metavariables(Activation *activation, Goal *goal);

/* The slow paths of rename_term and instantiate_term, for metavariables and compounds. */
Term rename_term_slow(Activation *activation, Term term);
Term instantiate_term_slow(Activation *activation, Term pattern);

static inline Goal *goal_copy(Arena *arena, const Goal *goal) {
    Goal *copy = arena_alloc(arena, sizeof *goal + goal->arity * sizeof(Term));
    *copy = *goal;
    for (size_t position = 0; position < goal->arity; position++)
        copy->arguments[position] = goal->arguments[position];
    return copy;
}

static inline Term *activation_start(Activation *activation, const Clause *clause, const Continuation *parent,
                                     size_t result_count) {
    const Template *template = clause->template;
    activation->clause = clause;
    activation->end = template->literals + template->literal_count;
    activation->parent = parent;
    activation->result_count = result_count;
    activation->terms.count = result_count + template->variables;
    stack_reserve(activation->terms, 1);
    return activation->terms.items;
}

/* Unifies `goal` with the head of `clause`, and moves to the first body literal after the guard. */
static inline Unification activation_enter(Activation *activation, const Clause *clause, const Goal *goal) {
    const Template *template = clause->template;
    size_t result_count = goal->variables, copied = template->has_plain_head_arguments ? template->arity : 0;
    Term *terms = activation_start(activation, clause, goal->frame, result_count);
    size_t count = activation->next_variable = activation->terms.count;
    activation->on_path = goal->on_path;
    activation->literal = template->literals + template->has_guard;
    for (size_t index = 0; index < result_count; index++)
        terms[index] = term_make_variable(index);
    for (size_t index = 0; index < copied; index++)
        terms[result_count + index] = goal->arguments[index];
    for (size_t index = result_count + copied; index < count; index++)
        terms[index] = term_make_variable(index);
    return template->has_plain_head_arguments && !activation->program->problem->has_constants
               ? UNIFY_SUCCEEDS
               : activation_match(activation, goal);
}

/* Restores `frame` after its literal, and applies the answer `values`, which have `fresh_count` variables. */
static inline void activation_resume(Activation *activation, const Continuation *frame, const Term *values,
                                     uint32_t fresh_count) {
    Term *terms = activation_start(activation, frame->clause, frame->parent, frame->result_count);
    size_t count = activation->terms.count;
    Substitution substitution = {activation->store, frame->terms + count, values, frame->output_count,
                                 frame->next_variable};
    activation->on_path = frame->on_path;
    activation->literal = frame->literal + 1;
    activation->next_variable = frame->next_variable + fresh_count;
    for (size_t index = 0; index < count; index++)
        terms[index] = substitute_term(&substitution, frame->terms[index]);
}

/* Returns the current value of the clause's `variable`. */
static inline Term activation_get_value(const Activation *activation, uint32_t variable) {
    return activation->terms.items[activation->result_count + variable];
}

static inline Term rename_term(Activation *activation, Term term) {
    return !term_is_nonground(term)             ? term
           : term_get_tag(term) == TAG_VARIABLE ? rename_variable(term, &activation->renamed)
                                                : rename_term_slow(activation, term);
}

static inline Term instantiate_term(Activation *activation, Term pattern) {
    return term_get_tag(pattern) == TAG_VARIABLE
               ? rename_term(activation, activation_get_value(activation, term_get_index(pattern)))
           : term_is_nonground(pattern) ? instantiate_term_slow(activation, pattern)
                                        : pattern;
}

/* Returns the goal for the next literal. Until activation_suspend, its frame is the clause's parent. */
static inline Goal *activation_make_goal(Activation *activation) {
    const Literal *literal = activation->literal;
    size_t arity = literal->arity;
    Goal *goal = arena_alloc(activation->arena, sizeof *goal + arity * sizeof(Term));
    uint64_t hash = arity;
    activation->renamed.count = 0;
    for (size_t position = 0; position < arity; position++)
        hash = hash_argument(hash, goal->arguments[position] =
                                       instantiate_term(activation, literal->arguments[position]));
    goal->frame = activation->parent;
    goal->hash = hash_finish(hash);
    goal->variables = activation->renamed.count;
    goal->arity = arity;
    goal->on_path = activation->on_path & literal->on_path;
    goal->owns_frame = false;
    return goal;
}

/* Returns true if the answers to the last goal are those of the clause (last-call optimisation). Such a call
 * needs no frame, so a loop returns to an equal state. */
static inline bool is_last_call(const Activation *activation) {
    if (activation->literal + 1 != activation->end || activation->renamed.count != activation->result_count)
        return false;
    for (size_t index = 0; index < activation->result_count; index++)
        if (activation->terms.items[index] != activation->renamed.items[index])
            return false;
    return true;
}

/* Returns the bit set of the `terms` that are used after the current literal. All from 64 on are live. */
static inline uint64_t get_live_terms(const Activation *activation) {
    size_t result_count = activation->result_count;
    return result_count < 64 ? ~(~activation->literal->used_later << result_count) : UINT64_MAX;
}

static inline uint64_t shift_live_terms(uint64_t live) {
    return live >> 1 | UINT64_C(1) << 63;
}

/* Applies the answer `values` of the last goal, and advances to the next literal. */
static inline void activation_apply_answer(Activation *activation, const Term *values, uint32_t fresh_count) {
    Term *terms = activation->terms.items;
    size_t count = activation->renamed.count ? activation->terms.count : 0;
    Substitution substitution = {activation->store, activation->renamed.items, values,
                                 activation->renamed.count, activation->next_variable};
    uint64_t live = get_live_terms(activation);
    for (size_t index = 0; index < count; index++, live = shift_live_terms(live))
        if (live & 1)
            terms[index] = substitute_term(&substitution, terms[index]);
    activation->literal++;
    activation->next_variable += fresh_count;
}

/* Saves the activation as the frame of `goal`. Dead variables are dropped, so that more frames are equal. */
static inline void activation_suspend(Activation *activation, Goal *goal) {
    if (is_last_call(activation))
        return;
    size_t count = activation->terms.count, output_count = activation->renamed.count;
    Continuation *frame =
        arena_alloc(activation->arena, sizeof *frame + (count + output_count) * sizeof(Term));
    const Continuation *parent = activation->parent;
    const Literal *literal = activation->literal;
    const Term *terms = activation->terms.items, *renamed = activation->renamed.items;
    uint64_t hash = hash_step((uintptr_t)activation->clause, (uintptr_t)literal << 20);
    uint64_t live = get_live_terms(activation);
    for (size_t index = 0; index < count; index++, live = shift_live_terms(live))
        hash = hash_argument(hash, frame->terms[index] = live & 1 ? terms[index] : NO_TERM);
    for (size_t index = 0; index < output_count; index++)
        hash = hash_argument(hash, frame->terms[count + index] = renamed[index]);
    frame->parent = parent;
    frame->clause = activation->clause;
    frame->literal = literal;
    frame->cycles = nullptr;
    frame->call_hash = 0;
    frame->own_hash = hash = hash_finish(hash);
    frame->hash = hash_step(hash, parent ? parent->hash : 0);
    frame->pending = literal->path_after + (parent ? parent->pending : 0);
    frame->result_count = activation->result_count;
    frame->output_count = output_count;
    frame->next_variable = activation->next_variable;
    frame->on_path = activation->on_path;
    goal->frame = frame;
    goal->owns_frame = true;
}

#endif
