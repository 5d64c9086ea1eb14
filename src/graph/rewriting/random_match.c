#include "graph/rewriting/random_match.h"

#include <math.h>

constexpr int TICKS_PER_SAMPLE = 4;
constexpr int MAX_STACK_CANDIDATES = 16;

/* A rule that has a match. */
typedef struct {
    RuleMatcher *matcher;
    const SearchPlan *plan;
    uint64_t match_count; /* 0 until counted */
    double selection_weight;
} RuleCandidate;

static double get_rule_weight(const RuleCandidate *candidate) {
    return candidate->matcher->searcher.rule->weight;
}

static RuleCandidate *choose_weighted(Random *random, RuleCandidate *candidates, int count) {
    double total = 0;
    for (int index = 0; index < count; index++)
        total += candidates[index].selection_weight;
    double point = count > 1 ? total * random_uniform(random) : 0;
    while (--count > 0 && point >= candidates->selection_weight)
        point -= candidates++->selection_weight;
    return candidates;
}

static void count_matches(RuleCandidate *candidate) {
    RuleMatcher *matcher = candidate->matcher;
    uint64_t before = matcher->searcher.evaluator->ticks;
    candidate->match_count = search_all(&matcher->searcher, matcher_get_most_selective_plan(matcher));
    matcher->progress.count_ticks = matcher->searcher.evaluator->ticks - before;
}

/* Samples a rule in proportion to its weight times its sample-space size, so each match is found in
 * proportion to its rule's weight. Returns nullptr when the budget is exhausted. */
static RuleMatcher *sample_by_rejection(RuleEvaluator *evaluator, RuleCandidate *candidates, int count) {
    uint64_t tick_limit = evaluator->ticks;
    for (RuleCandidate *candidate = candidates; candidate < candidates + count; candidate++) {
        if (candidate->matcher->has_random_condition)
            return nullptr;
        candidate->plan = matcher_get_sampling_plan(candidate->matcher);
        candidate->selection_weight =
            get_rule_weight(candidate) * get_sample_space_size(evaluator->host, candidate->plan);
        const PlanStep *first = candidate->plan->steps;
        if (!isfinite(candidate->selection_weight * count) || first->kind == STEP_FINISH)
            return nullptr;
        uint64_t min_ticks = count_candidates(evaluator->host, first->target.kind, first->item);
        tick_limit += MAX(candidate->matcher->progress.count_ticks, min_ticks);
    }
    while (evaluator->ticks < tick_limit && consume_ticks(evaluator, TICKS_PER_SAMPLE)) {
        RuleCandidate *candidate = choose_weighted(evaluator->random, candidates, count);
        if (search_by_sampling(&candidate->matcher->searcher, candidate->plan))
            return candidate->matcher;
    }
    return nullptr;
}

static RuleMatcher *draw_pooled(RuleEvaluator *evaluator, RuleCandidate *candidates, int count) {
    RuleMatcher *sampled = sample_by_rejection(evaluator, candidates, count);
    if (sampled)
        return sampled;
    for (RuleCandidate *candidate = candidates; candidate < candidates + count; candidate++) {
        if (candidate->match_count == 0)
            count_matches(candidate);
        candidate->selection_weight = get_rule_weight(candidate) * (double)candidate->match_count;
    }
    return evaluator->halt ? nullptr : choose_weighted(evaluator->random, candidates, count)->matcher;
}

/* Returns true if `candidate` has a positive weight and a match. A random condition must be evaluated once
 * per potential match, so the matches of such a rule are counted immediately. */
static bool is_applicable(RuleCandidate *candidate) {
    if (get_rule_weight(candidate) == 0)
        return false;
    if (!candidate->matcher->has_random_condition)
        return matcher_find(candidate->matcher);
    count_matches(candidate);
    return candidate->match_count > 0;
}

RuleMatcher *draw_match(RuleMatcher *matchers, const Gp2Statement *call) {
    RuleCandidate stack_candidates[MAX_STACK_CANDIDATES];
    g_autofree RuleCandidate *heap_candidates =
        call->parts->len > MAX_STACK_CANDIDATES ? g_new(RuleCandidate, call->parts->len) : nullptr;
    RuleCandidate *candidates = heap_candidates ? heap_candidates : stack_candidates;
    int count = 0;
    for (guint index = 0; index < call->parts->len; index++) {
        const GraphRule *rule = call->parts->pdata[index];
        candidates[count] = (RuleCandidate){&matchers[rule->index], .selection_weight = rule->weight};
        count += is_applicable(&candidates[count]);
    }
    if (count == 0)
        return nullptr;
    RuleEvaluator *evaluator = matchers->searcher.evaluator;
    return call->kind == STATEMENT_POOLED_MATCH
               ? draw_pooled(evaluator, candidates, count)
               : draw_pooled(evaluator, choose_weighted(evaluator->random, candidates, count), 1);
}
