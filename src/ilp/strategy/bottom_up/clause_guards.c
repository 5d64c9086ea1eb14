#include "ilp/strategy/bottom_up/clause_guards.h"

#include "ilp/strategy/bottom_up/value.h"

typedef struct {
    const ClauseBody *body;
    const Guard *guard;
    RowSet covered_rows, wasted_rows;
    int size;
    double log_cost, rank;
} ScoredClause;

typedef STACK_OF(ScoredClause) ScoredClauseList;

static const Guard NO_GUARD = {.rows = UINT64_MAX};

Guard join_guards(Guard first, const Guard *second) {
    for (int index = 0; index < second->count; index++)
        first.tests[first.count++] = second->tests[index];
    first.size += second->size;
    first.rows &= second->rows;
    first.inferences += second->inferences;
    return first;
}

static int compare_guard_sizes(const void *left, const void *right, void *) {
    return ((const Guard *)left)->size - ((const Guard *)right)->size;
}

GuardList enumerate_guards(const CoverProblem *problem) {
    GuardList guards = {};
    for (int size = 1; size <= problem->effort.guard_size; size++) {
        const EntryList *entries = get_entries(problem->bank, TYPE_BOOLEAN, size);
        for (size_t index = 0; index < entries->count; index++) {
            const BankEntry *entry = entries->items[index];
            stack_push(guards, (Guard){1,
                                       size,
                                       {entry->expression},
                                       entry->defined_rows,
                                       (double)entry->inference_count / problem->row_count});
        }
    }
    size_t paired_count = MIN(guards.count, MAX_PAIRED_TESTS);
    for (size_t second = 1; second < paired_count; second++)
        for (size_t first = 0; first < second; first++) {
            Guard pair = join_guards(guards.items[first], &guards.items[second]);
            const BankEntry *equivalent = find_test(problem->bank, pair.rows);
            if (pair.rows && (!equivalent || equivalent->size > pair.size))
                stack_push(guards, pair);
        }
    g_qsort_with_data(guards.items, (int)guards.count, sizeof(Guard), compare_guard_sizes, nullptr);
    return guards;
}

/* The rows with an answer on which `body` recurses and does not find it. */
static RowSet get_wasted_rows(const CoverProblem *problem, const ClauseBody *body) {
    return body->recursing_rows & (RowSet)problem->positive_inputs & ~body->right_rows;
}

static void add_candidate(const CoverProblem *problem, ScoredClauseList *candidates, const ClauseBody *body,
                          const Guard *guard) {
    GuardedClause clause = make_guarded_clause(body, guard);
    ScoredClause candidate = {.body = body,
                              .guard = guard,
                              .covered_rows = body->right_rows & guard->rows,
                              .wasted_rows = get_wasted_rows(problem, body) & guard->rows,
                              .size = get_clause_size(&clause),
                              .log_cost = clause.log_cost};
    candidate.rank = __builtin_popcountll(candidate.covered_rows) *
                     (candidate.wasted_rows ? WASTEFUL_RANK_FACTOR : 1) / candidate.size;
    stack_push(*candidates, candidate);
}

/* Adds a clause for each guard that excludes `excluded_rows` and, compared with the smaller ones, admits a
 * new row, more rows, or as many at a lower cost. */
static void add_guarded_candidates(const CoverProblem *problem, ScoredClauseList *candidates,
                                   const ClauseBody *body, const GuardList *guards, RowSet excluded_rows,
                                   bool is_constant_time) {
    int allowed_count = body->size <= 1 ? MAX_GUARDS_PER_SMALL_BODY : MAX_GUARDS_PER_BODY, best_count = 0;
    double best_inferences = 0;
    RowSet covered_rows = 0;
    problem->language->tick_count += (int64_t)guards->count / 8;
    for (const Guard *guard = guards->items; guard < guards->items + guards->count; guard++) {
        RowSet rows = guard->rows & body->right_rows;
        if (guard->rows & excluded_rows || !rows ||
            (guard->inferences <= CONSTANT_TIME_COST) != is_constant_time)
            continue;
        int count = __builtin_popcountll(rows);
        bool is_best =
            count > best_count || (count == best_count && guard->inferences < 0.8 * best_inferences);
        if (!is_best && !(rows & ~covered_rows && allowed_count-- > 0))
            continue;
        add_candidate(problem, candidates, body, guard);
        covered_rows |= rows;
        if (is_best) {
            best_count = count;
            best_inferences = guard->inferences;
        }
    }
}

/* Guards that loop compete only with each other, since they would admit more rows than the cheap ones. */
static void add_candidates(const CoverProblem *problem, ScoredClauseList *candidates, const ClauseBody *body,
                           const GuardList *guards, RowSet excluded_rows) {
    if (!excluded_rows) {
        add_candidate(problem, candidates, body, &NO_GUARD);
        return;
    }
    add_guarded_candidates(problem, candidates, body, guards, excluded_rows, true);
    add_guarded_candidates(problem, candidates, body, guards, excluded_rows, false);
}

static int compare_ranks(const void *left, const void *right, void *) {
    const ScoredClause *first = left, *second = right;
    return first->rank != second->rank
               ? (first->rank < second->rank) - (first->rank > second->rank)
               : (first->log_cost > second->log_cost) - (first->log_cost < second->log_cost);
}

static double get_local_cost(const ScoredClause *candidate) {
    return 1 + candidate->body->inferences + candidate->guard->inferences;
}

/* The rows are too small to trade the cost of one step against the number of steps, so both must be no worse.
 */
static bool is_dominated(const ScoredClause *candidate, const ScoredClauseList *kept) {
    for (const ScoredClause *other = kept->items; other < kept->items + kept->count; other++)
        if (!(candidate->covered_rows & ~other->covered_rows) &&
            !(other->wasted_rows & ~candidate->wasted_rows) && other->size <= candidate->size &&
            (other->body->call_count == candidate->body->call_count ||
             get_local_cost(other) <= CONSTANT_TIME_COST) &&
            other->body->repetitions <= ESTIMATE_TOLERANCE * candidate->body->repetitions &&
            get_local_cost(other) <= ESTIMATE_TOLERANCE * get_local_cost(candidate))
            return true;
    return false;
}

/* Sets the inputs that `clause` covers. Returns the first input on which it is wrong, or -1. */
static int check_clause(const CoverProblem *problem, GuardedClause *clause) {
    Language *language = problem->language;
    for (int index = problem->row_count; index < problem->input_count; index++) {
        Value value = evaluate_clause(language, clause, problem->inputs[index].variables);
        if (!is_subset(language, value, problem->expected[index]))
            return index;
        if (value && is_subset(language, problem->answers[index], value))
            clause->covered_inputs |= (InputSet)1 << index;
    }
    return -1;
}

static ClauseList keep_best_candidates(const CoverProblem *problem, const ScoredClauseList *candidates,
                                       int *refutation_counts) {
    ClauseList clauses = {};
    ScoredClauseList kept = {};
    int clause_counts[MAX_BANK_ROWS] = {};
    RowSet open_rows = UINT64_MAX;
    int64_t tick_limit = problem->language->tick_count + 2 * problem->effort.level_ticks;
    for (size_t index = 0; index < candidates->count && !is_out_of_time(problem->language); index++) {
        const ScoredClause *candidate = &candidates->items[index];
        bool is_leading = kept.count < LEADING_CLAUSE_COUNT && problem->language->tick_count < tick_limit;
        if ((!is_leading && !(candidate->covered_rows & open_rows)) || is_dominated(candidate, &kept))
            continue;
        GuardedClause clause = make_guarded_clause(candidate->body, candidate->guard);
        int refuting_input = check_clause(problem, &clause);
        if (refuting_input >= 0) {
            refutation_counts[refuting_input]++;
            continue;
        }
        stack_push(kept, *candidate);
        stack_push(clauses, clause);
        for (int row = 0; row < problem->row_count; row++)
            if (candidate->covered_rows >> row & 1 && ++clause_counts[row] == CLAUSES_PER_ROW)
                open_rows &= ~(1ULL << row);
    }
    g_free(kept.items);
    return clauses;
}

ClauseList select_clauses(const CoverProblem *problem, const BodyList *bodies, const GuardList *guards,
                          int *refutation_counts) {
    ScoredClauseList candidates = {};
    for (const ClauseBody *body = bodies->items; body < bodies->items + bodies->count; body++) {
        add_candidates(problem, &candidates, body, guards, body->wrong_rows);
        RowSet wasted_rows = get_wasted_rows(problem, body);
        if (wasted_rows & ~body->wrong_rows)
            add_candidates(problem, &candidates, body, guards, body->wrong_rows | wasted_rows);
    }
    g_qsort_with_data(candidates.items, (int)candidates.count, sizeof(ScoredClause), compare_ranks, nullptr);
    ClauseList clauses = keep_best_candidates(problem, &candidates, refutation_counts);
    g_free(candidates.items);
    return clauses;
}
