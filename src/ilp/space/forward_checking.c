#include "ilp/space/forward_checking.h"

#include "ilp/prover/plan_length.h"

/* `expected` is the only correct answer if the answers of `goal` are the example's, and otherwise NO_TERM. */
static const struct ForwardCheckEntry *check_goal(ForwardCheckCache *cache, MemoTable *memo, const Goal *goal,
                                                  Term expected) {
    const Candidates *candidates = problem_get_candidates(memo->problem, goal->arity);
    uint64_t key = hash_step(goal->hash, expected) | 1;
    struct ForwardCheckEntry *cached = &cache->goals[key >> 32 & (FORWARD_CHECK_CACHE_SIZE - 1)];
    if (cached->key != key)
        *cached = (struct ForwardCheckEntry){key, .unknown = candidates->is_memoised};
    for (uint64_t pending = cached->unknown; pending; pending &= pending - 1) {
        uint64_t bit = pending & -pending;
        const MemoEntry *entry = memo_find(memo, candidates->symbols[__builtin_ctzll(pending)], goal->hash,
                                           goal->arity, goal->arguments, goal->variables);
        if (entry->status != CALL_EXHAUSTED)
            continue;
        cached->unknown ^= bit;
        if (!entry->count) {
            cached->failing |= bit;
        } else if (expected) {
            Term first = memo_entry_get_answer(entry, 0)->values[0];
            cached->wrong |= !term_is_nonground(first) && first != expected ? bit : 0;
        }
    }
    return cached;
}

uint64_t find_failing_predicates(ForwardCheckCache *cache, MemoTable *memo, const Example *example,
                                 const BranchPoint *branch_point) {
    if (memo->problem->has_constants || !is_rule_enabled(memo->problem, RULE_FORWARD_CHECKING))
        return 0;
    Term expected = example->expected && example->variables == 1 ? example->expected[0] : NO_TERM;
    uint64_t failing = UINT64_MAX, wrong = 0;
    for (const SuspendedGoal *suspended = branch_point->first; suspended && failing;
         suspended = suspended->next) {
        const Goal *goal = suspended->goal;
        const struct ForwardCheckEntry *cached = check_goal(
            cache, memo, goal, goal->frame || goal->path_cost.is_overapproximate ? NO_TERM : expected);
        failing &= goal->path_cost.has_constraints ? 0 : cached->failing;
        wrong |= cached->wrong;
    }
    memo->counters->wrong += __builtin_popcountll(wrong);
    return failing | wrong;
}

DistanceCheck prepare_distance_check(const Program *program, DistanceTable *distances, const Example *example,
                                     const BranchPoint *branch_point, double cost_limit) {
    const Goal *goal = branch_point->first->goal;
    if (!distances || branch_point->first->next || !goal->on_path || !goal->frame || !goal->frame->pending ||
        goal->path_cost.is_overapproximate || goal->variables != 1 ||
        goal->arguments[1] != term_make_variable(0))
        return (DistanceCheck){0};
    return (DistanceCheck){distances, goal, get_cost_measure(program->problem, example, false),
                           cost_limit - goal->path_cost.cost +
                               get_heuristic_correction(distances, goal->frame->pending, false),
                           get_max_plan_length(program, nullptr, nullptr, goal->frame)};
}

bool exceeds_distance_bound(const DistanceCheck *check, MemoTable *memo, int symbol) {
    const Goal *goal = check->goal;
    if (!check->distances || !memo->problem->symbols[symbol].is_counted)
        return false;
    const MemoEntry *entry = memo_find(memo, symbol, goal->hash, goal->arity, goal->arguments, 1);
    if (entry->status != CALL_EXHAUSTED)
        return false;
    for (uint32_t index = 0; index < entry->count; index++) {
        const Answer *answer = memo_entry_get_answer(entry, index);
        double cost = check->measure == MEASURE_INFERENCES  ? (double)answer->header.inference_count
                      : check->measure == MEASURE_RESOURCES ? answer->header.resource_cost
                                                            : 0;
        const GoalDistance *next = distance_table_find(check->distances, answer->values[0]);
        if (next)
            cost += check->max_plan_length < MAX_COUNTED_ACTIONS ? next->within[check->max_plan_length]
                                                                 : next->min_cost;
        if (cost < check->remaining_cost)
            return false;
    }
    return ++memo->counters->goal_distance;
}
