/* Interprets compiled clauses. Every value is ground, so unification reduces to pattern matching and a
 * variable to a register. The compiler knows which variables are bound at each goal, so backtracking needs no
 * trail. */
#include "planning/calculus/clause_instructions.h"

#include <string.h>

/* Longer queries are left to Prolog, which has deep indexing and responds to Ctrl-C. */
constexpr int MAX_STEPS = 4096;

typedef enum { CLAUSE_FAILED, CLAUSE_CUT, CLAUSE_FINISHED, CLAUSE_UNSUPPORTED } ClauseStatus;

Term instantiate_compound(TermStore *store, Term pattern, const Term *values) {
    Cell cell = *term_get_cell(store, pattern);
    Term first = instantiate_pattern(store, cell.first, values);
    return term_make_pair(store, cell.functor, first, instantiate_pattern(store, cell.rest, values));
}

static bool match_compound(const TermStore *store, Term pattern, Term term, Term *values);

static inline bool match_pattern(const TermStore *store, Term pattern, Term term, Term *values) {
    if (term_get_tag(pattern) == TAG_METAVARIABLE) {
        values[term_get_index(pattern)] = term;
        return true;
    }
    return !term_is_nonground(pattern)             ? pattern == term
           : term_get_tag(pattern) == TAG_VARIABLE ? values[term_get_index(pattern)] == term
                                                   : match_compound(store, pattern, term, values);
}

static bool match_compound(const TermStore *store, Term pattern, Term term, Term *values) {
    if (!term_is_compound(term))
        return false;
    const Cell *pattern_cell = term_get_cell(store, pattern), *actual_cell = term_get_cell(store, term);
    return pattern_cell->functor == actual_cell->functor &&
           match_pattern(store, pattern_cell->first, actual_cell->first, values) &&
           match_pattern(store, pattern_cell->rest, actual_cell->rest, values);
}

static inline bool match_arguments(const TermStore *store, ArgumentPatterns patterns, const Term *terms,
                                   Term *values) {
    for (const ArgumentPattern *argument = patterns.first; argument < patterns.end; argument++)
        if (!match_pattern(store, argument->pattern, terms[argument->position], values))
            return false;
    return true;
}

static ClauseStatus run_goals(SimpleClauses *clauses, ClauseInstruction *goal);

static bool find_index(SimpleClauses *clauses, ClauseInstruction *goal) {
    uint32_t columns = 0;
    for (const ArgumentPattern *key = goal->keys.first; key < goal->keys.end; key++)
        columns |= 1U << key->position;
    goal->relation = clause_cache_get_relation(clauses->cache, goal->terms[0]);
    goal->index = goal->relation ? relation_get_index(goal->relation, columns) : nullptr;
    return goal->index;
}

static inline uint32_t find_first_row(TermStore *store, const ClauseInstruction *goal, const Term *values) {
    uint64_t hash = 0;
    for (const ArgumentPattern *key = goal->keys.first; key < goal->keys.end; key++)
        hash = hash_step(hash, instantiate_pattern(store, key->pattern, values));
    return relation_find_chain(goal->index, hash);
}

/* Tries each row of the hash chain from *row on except the last, which is left in *row for the caller's
 * loop. */
static ClauseStatus try_rows(SimpleClauses *clauses, ClauseInstruction *goal, uint32_t *row) {
    for (const uint32_t *next = goal->index->next; next[*row]; *row = next[*row]) {
        ClauseStatus status = --clauses->remaining_steps < 0 ? CLAUSE_UNSUPPORTED
                              : match_arguments(clauses->store, goal->arguments,
                                                relation_get_row(goal->relation, *row), clauses->values)
                                  ? run_goals(clauses, goal + 1)
                                  : CLAUSE_FAILED;
        if (status != CLAUSE_FAILED)
            return status;
    }
    return CLAUSE_FAILED;
}

static ClauseStatus run_between(SimpleClauses *clauses, ClauseInstruction *goal) {
    Term low = instantiate_pattern(clauses->store, goal->terms[0], clauses->values);
    Term high = instantiate_pattern(clauses->store, goal->terms[1], clauses->values);
    bool is_bound = term_get_tag(goal->terms[2]) != TAG_METAVARIABLE;
    Term value = is_bound ? instantiate_pattern(clauses->store, goal->terms[2], clauses->values) : low;
    if (term_get_tag(low) != TAG_INTEGER || term_get_tag(high) != TAG_INTEGER ||
        term_get_tag(value) != TAG_INTEGER)
        return CLAUSE_UNSUPPORTED;
    int32_t last = MIN(term_get_integer(high), term_get_integer(is_bound ? value : high));
    ClauseStatus status = CLAUSE_FAILED;
    for (int32_t number = MAX(term_get_integer(low), term_get_integer(value));
         number <= last && status == CLAUSE_FAILED; number++) {
        match_pattern(clauses->store, goal->terms[2], term_make(TAG_INTEGER, number), clauses->values);
        status = --clauses->remaining_steps < 0 ? CLAUSE_UNSUPPORTED : run_goals(clauses, goal + 1);
    }
    return status;
}

static ClauseStatus record_answer(SimpleClauses *clauses, const ClauseInstruction *goal) {
    size_t bytes = term_get_integer(goal->terms[1]) * sizeof(Term);
    stack_push(clauses->answers,
               (ClauseAnswer){goal->terms[0],
                              memcpy(arena_alloc(&clauses->answer_arena, bytes), clauses->values, bytes)});
    return clauses->answers.count < clauses->max_answers ? CLAUSE_FAILED : CLAUSE_FINISHED;
}

/* A comparison returns 1 or 0. Division by zero returns a value outside the small-integer range. */
static inline int64_t apply_operator(Opcode kind, int64_t left, int64_t right) {
    switch (kind) {
    case OP_ADD:
        return left + right;
    case OP_SUBTRACT:
        return left - right;
    case OP_MULTIPLY:
        return left * right;
    case OP_DIVIDE:
        return right ? left / right : SMALL_INTEGER_LIMIT;
    case OP_MODULO:
        return right ? (left % right + right) % right : SMALL_INTEGER_LIMIT;
    case OP_MIN:
        return MIN(left, right);
    case OP_MAX:
        return MAX(left, right);
    case OP_ABSOLUTE_DIFFERENCE:
        return ABS(left - right);
    case OP_LESS:
        return left < right;
    default:
        return left == right;
    }
}

/* Returns NO_TERM unless the operands and the result are small integers. */
static inline Term evaluate_arithmetic(const ClauseInstruction *goal, const Term *values) {
    Term left = term_is_nonground(goal->terms[0]) ? values[term_get_index(goal->terms[0])] : goal->terms[0];
    Term right = term_is_nonground(goal->terms[1]) ? values[term_get_index(goal->terms[1])] : goal->terms[1];
    if (term_get_tag(left) != TAG_INTEGER || term_get_tag(right) != TAG_INTEGER)
        return NO_TERM;
    int64_t result = apply_operator(goal->kind, term_get_integer(left), term_get_integer(right));
    return result > -SMALL_INTEGER_LIMIT && result < SMALL_INTEGER_LIMIT ? term_make(TAG_INTEGER, result)
                                                                         : NO_TERM;
}

static ClauseStatus run_control_goal(SimpleClauses *clauses, ClauseInstruction *goal) {
    ClauseStatus status;
    switch (goal->kind) {
    case OP_BETWEEN:
        return run_between(clauses, goal);
    case OP_NOT:
        status = run_goals(clauses, goal->negated);
        return status == CLAUSE_UNSUPPORTED ? status
               : status == CLAUSE_FINISHED  ? CLAUSE_FAILED
                                            : run_goals(clauses, goal + 1);
    case OP_CUT:
        status = run_goals(clauses, goal + 1);
        return status == CLAUSE_FAILED ? CLAUSE_CUT : status;
    case OP_END_NEGATION:
        return CLAUSE_FINISHED;
    case OP_ANSWER:
        return record_answer(clauses, goal);
    default:
        return CLAUSE_UNSUPPORTED;
    }
}

static ClauseStatus run_goals(SimpleClauses *clauses, ClauseInstruction *goal) {
    TermStore *store = clauses->store;
    Term *values = clauses->values;
    for (bool succeeded = true; succeeded; goal++)
        if (goal->kind <= OP_EQUAL) {
            Term result = evaluate_arithmetic(goal, values);
            if (!result)
                return CLAUSE_UNSUPPORTED;
            succeeded = match_pattern(store, goal->terms[2], result, values);
        } else if (goal->kind == OP_FACT) {
            if (!goal->index && !find_index(clauses, goal))
                return CLAUSE_UNSUPPORTED;
            uint32_t row = find_first_row(store, goal, values);
            ClauseStatus status =
                row && goal->index->next[row] ? try_rows(clauses, goal, &row) : CLAUSE_FAILED;
            if (status != CLAUSE_FAILED)
                return status;
            succeeded =
                row && match_arguments(store, goal->arguments, relation_get_row(goal->relation, row), values);
        } else if (goal->kind <= OP_IDENTICAL) {
            succeeded = match_pattern(store, goal->terms[1],
                                      instantiate_pattern(store, goal->terms[0], values), values);
        } else {
            return run_control_goal(clauses, goal);
        }
    return CLAUSE_FAILED;
}

bool run_simple_clauses(SimpleClauses *clauses, const Term *arguments, size_t max_answers,
                        const ClauseAnswer **answers, size_t *count) {
    ClauseStatus status = clauses->step_limit_hit ? CLAUSE_UNSUPPORTED : CLAUSE_FAILED;
    clauses->remaining_steps = MAX_STEPS;
    clauses->max_answers = max_answers;
    clauses->answers.count = 0;
    arena_release(&clauses->answer_arena, clauses->answer_arena_start);
    for (const SimpleClause *clause = clauses->items, *end = clause + clauses->count;
         clause < end && status == CLAUSE_FAILED; clause++)
        if (match_arguments(clauses->store, clause->head, arguments, clauses->values))
            status = run_goals(clauses, clause->body);
    clauses->step_limit_hit |= clauses->remaining_steps < 0;
    *answers = clauses->answers.items;
    *count = clauses->answers.count;
    return status != CLAUSE_UNSUPPORTED;
}
