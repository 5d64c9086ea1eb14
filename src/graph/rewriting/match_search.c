/* The functions that execute a step return true to stop the search: a match was found, or the run halted. */
#include "graph/rewriting/match_search.h"

#include "graph/rewriting/pattern.h"

typedef enum { FIND_ONE, COUNT_ALL, SAMPLE_ONE } MatchSearchMode;

typedef struct {
    RuleSearcher *searcher;
    RuleEvaluator *evaluator;
    Host *host;
    RuleMatch match;
    VariableBindings bindings;
    MatchSearchMode mode;
    uint64_t match_count;
} MatchSearch;

static bool execute_step(MatchSearch *search, const PlanStep *step);

static inline bool label_matches(const MatchSearch *search, const Gp2Formula *label, const HostItem *item) {
    return !item->matched &&
           (label->mark == MARK_ANY ? item->mark != MARK_NONE : item->mark == label->mark) &&
           match_list(label, &item->list, &search->bindings);
}

/* Matches are injective, so a deleted node satisfies the dangling condition if and only if its degree equals
 * its degree in the rule. */
static inline bool bind_node(const MatchSearch *search, const NodeConstraint *constraint, int32_t index) {
    const HostNode *node = &search->host->nodes[index];
    search->match.items[ITEM_NODE][constraint->index] = index;
    return node->item.root >= constraint->item->root &&
           node->degree[RING_OUT] >= constraint->min_degree[RING_OUT] &&
           node->degree[RING_IN] >= constraint->min_degree[RING_IN] &&
           (constraint->exact_degree < 0 ||
            node->degree[RING_OUT] + node->degree[RING_IN] == constraint->exact_degree) &&
           label_matches(search, constraint->item->label, &node->item);
}

static inline bool passes_tests(const MatchSearch *search, const PlanStep *step) {
    for (int test = 0; test < step->test_count; test++)
        if (!condition_holds(search->evaluator, &search->match, step->tests[test]))
            return false;
    return true;
}

static inline void set_matched(const MatchSearch *search, const PlanStep *step, int32_t index, bool matched) {
    host_get_item(search->host, step->target.kind, index)->matched = matched;
    for (int end = 0; end < 2; end++)
        if (step->binds[end])
            search->host->nodes[search->match.items[ITEM_NODE][step->ends[end].index]].item.matched = matched;
}

static inline bool continue_search(MatchSearch *search, const PlanStep *step, int32_t index) {
    if (!passes_tests(search, step))
        return false;
    set_matched(search, step, index, true);
    bool stop = execute_step(search, step + 1);
    set_matched(search, step, index, false);
    return stop;
}

static inline bool try_edge(MatchSearch *search, const PlanStep *step, int32_t index, bool flipped) {
    if (!consume_ticks(search->evaluator, 1))
        return true;
    const HostEdge *edge = &search->host->edges[index];
    for (int end = 0; end < 2; end++) {
        int32_t node = edge->end[end ^ flipped];
        if (step->binds[end] ? !bind_node(search, &step->ends[end], node)
                             : search->match.items[ITEM_NODE][step->ends[end].index] != node)
            return false;
    }
    if (step->binds[0] && step->binds[1] && edge->end[0] == edge->end[1])
        return false;
    search->match.items[ITEM_EDGE][step->target.index] = index;
    return label_matches(search, step->item->label, &edge->item) && continue_search(search, step, index);
}

static bool try_direction(MatchSearch *search, const PlanStep *step, int32_t index, bool flipped) {
    if (step->target.kind == ITEM_EDGE)
        return try_edge(search, step, index, flipped);
    return !consume_ticks(search->evaluator, 1) ||
           (bind_node(search, &step->ends[0], index) && continue_search(search, step, index));
}

static bool try_item(MatchSearch *search, const PlanStep *step, int32_t index) {
    return try_direction(search, step, index, false) ||
           (step->is_bidirectional && try_direction(search, step, index, true));
}

/* A scan resumes at its last match, so that a loop does not retry the same failed candidates. */
static bool scan_pool(MatchSearch *search, const PlanStep *step, const ItemPool *pool) {
    int32_t *resume_slots = &search->searcher->resume_slots[step->target.kind][step->target.index];
    int32_t slot = *resume_slots < pool->count ? *resume_slots : 0;
    for (int32_t remaining = pool->count; remaining > 0;
         remaining--, slot = slot + 1 < pool->count ? slot + 1 : 0)
        if (try_item(search, step, pool->items[slot])) {
            *resume_slots = slot;
            return true;
        }
    return false;
}

static bool scan_ring(MatchSearch *search, const PlanStep *step, EdgeRing ring, int32_t first, bool flipped) {
    for (int32_t edge = first; edge != NO_ITEM; edge = host_ring_next(search->host, ring, first, edge))
        if (try_edge(search, step, edge, flipped)) {
            host_rotate_ring(search->host, ring, edge);
            return true;
        }
    return false;
}

static bool execute_lookup(MatchSearch *search, const PlanStep *step) {
    if (step->item->root)
        return scan_pool(search, step, &search->host->roots);
    for (Mark mark = step->first_mark; mark <= step->last_mark; mark++)
        if (scan_pool(search, step, &search->host->marked[step->target.kind][mark]))
            return true;
    return false;
}

/* Returns the index of the endpoint of a STEP_EXTEND that is already matched. */
static int get_matched_end(const PlanStep *step) {
    return step->binds[0];
}

static int32_t get_matched_node(const MatchSearch *search, const PlanStep *step, int end) {
    return search->match.items[ITEM_NODE][step->ends[end].index];
}

static int32_t get_nth_candidate(const Host *host, ItemKind kind, const RuleItem *item, int32_t rank) {
    Mark first = item->label->mark == MARK_ANY ? MARK_RED : item->label->mark;
    const ItemPool *pool = item->root ? &host->roots : &host->marked[kind][first];
    for (; rank >= pool->count; pool++)
        rank -= pool->count;
    return pool->items[rank];
}

/* Tries the edges between `near` and `far`, using the pair index. */
static bool scan_pair(MatchSearch *search, const PlanStep *step, int32_t near, int32_t far, bool flipped) {
    Host *host = search->host;
    EdgeRing ring = get_matched_end(step) ^ flipped;
    int32_t first =
        ring == RING_OUT ? host_get_pair_ring(host, near, far) : host_get_pair_ring(host, far, near);
    for (int32_t edge = first; edge != NO_ITEM; edge = host_ring_next(host, RING_PAIR, first, edge))
        if (host->edges[edge].end[!ring] == far && try_edge(search, step, edge, flipped))
            return true;
    return false;
}

static bool scan_pairs(MatchSearch *search, const PlanStep *step, int32_t near, const RuleItem *far,
                       bool flipped) {
    for (int32_t rank = count_candidates(search->host, ITEM_NODE, far); rank-- > 0;)
        if (scan_pair(search, step, near, get_nth_candidate(search->host, ITEM_NODE, far, rank), flipped))
            return true;
    return false;
}

/* Uses the pair index instead of scanning a node's edges if the other endpoint has few candidates. */
static bool execute_extend(MatchSearch *search, const PlanStep *step, bool flipped) {
    int near_end = get_matched_end(step);
    int32_t near = get_matched_node(search, step, near_end);
    const HostNode *node = &search->host->nodes[near];
    EdgeRing ring = near_end ^ flipped;
    if (node->degree[ring] > MAX_SCAN_DEGREE) {
        if (!step->binds[!near_end])
            return scan_pair(search, step, near, get_matched_node(search, step, !near_end), flipped);
        const RuleItem *far = step->ends[!near_end].item;
        if (count_candidates(search->host, ITEM_NODE, far) <= MAX_DIRECT_CANDIDATES)
            return scan_pairs(search, step, near, far, flipped);
    }
    for (Mark mark = step->first_mark; mark <= step->last_mark; mark++)
        if (scan_ring(search, step, ring, node->first[ring][mark], flipped))
            return true;
    return false;
}

/* Returns the number of choices for `step` in each direction. It is independent of earlier steps, which makes
 * all matches equally likely. */
static int32_t get_sample_range(const Host *host, const PlanStep *step) {
    if (step->kind == STEP_LOOKUP)
        return count_candidates(host, step->target.kind, step->item);
    return step->is_bidirectional ? MAX(host->max_degree[RING_OUT], host->max_degree[RING_IN])
                                  : host->max_degree[get_matched_end(step)];
}

static int32_t get_nth_incident_edge(const MatchSearch *search, const PlanStep *step, int32_t rank,
                                     bool flipped) {
    const HostNode *node = &search->host->nodes[get_matched_node(search, step, get_matched_end(step))];
    EdgeRing ring = get_matched_end(step) ^ flipped;
    if (rank >= node->degree[ring] || !consume_ticks(search->evaluator, rank / 4))
        return NO_ITEM;
    for (Mark mark = step->first_mark; mark <= step->last_mark; mark++) {
        int32_t first = node->first[ring][mark];
        for (int32_t edge = first; edge != NO_ITEM; edge = host_ring_next(search->host, ring, first, edge))
            if (rank-- == 0)
                return edge;
    }
    return NO_ITEM;
}

static bool sample_step(MatchSearch *search, const PlanStep *step) {
    uint64_t draw = random_below(search->evaluator->random, (uint64_t)get_sample_range(search->host, step)
                                                                << step->is_bidirectional);
    int32_t rank = (int32_t)(draw >> step->is_bidirectional);
    bool flipped = draw & step->is_bidirectional;
    int32_t index = step->kind == STEP_LOOKUP
                        ? get_nth_candidate(search->host, step->target.kind, step->item, rank)
                        : get_nth_incident_edge(search, step, rank, flipped);
    return index != NO_ITEM && try_direction(search, step, index, flipped);
}

static void copy_match(const GraphRule *rule, RuleMatch *to, const RuleMatch *from) {
    for (ItemKind kind = ITEM_NODE; kind <= ITEM_EDGE; kind++)
        for (int index = 0; index < rule->left.count[kind]; index++)
            to->items[kind][index] = from->items[kind][index];
    for (int variable = 0; variable < rule->variable_count; variable++)
        to->values[variable] = from->values[variable];
}

/* Reservoir sampling: the k-th match is kept with probability 1/k. */
static bool finish_match(MatchSearch *search, const PlanStep *step) {
    if (!passes_tests(search, step))
        return false;
    search->match_count++;
    if (search->mode == COUNT_ALL && random_below(search->evaluator->random, search->match_count) == 0)
        copy_match(search->searcher->rule, &search->searcher->match, &search->match);
    return search->mode != COUNT_ALL;
}

static bool execute_step(MatchSearch *search, const PlanStep *step) {
    if (step->kind == STEP_FINISH)
        return finish_match(search, step);
    if (search->mode == SAMPLE_ONE)
        return sample_step(search, step);
    if (step->kind == STEP_LOOKUP)
        return execute_lookup(search, step);
    return execute_extend(search, step, false) ||
           (step->is_bidirectional && execute_extend(search, step, true));
}

static uint64_t run_search(RuleSearcher *searcher, const SearchPlan *plan, MatchSearchMode mode,
                           int32_t anchor) {
    RuleEvaluator *evaluator = searcher->evaluator;
    RuleMatch match = mode == COUNT_ALL ? searcher->scratch_match : searcher->match;
    MatchSearch search = {searcher, evaluator, evaluator->host, match, {plan->binders, match.values},
                          mode,     0};
    if (anchor == NO_ITEM)
        execute_step(&search, plan->steps);
    else
        try_item(&search, plan->steps, anchor);
    return evaluator->halt ? 0 : search.match_count;
}

bool search_any(RuleSearcher *searcher, const SearchPlan *plan) {
    return run_search(searcher, plan, FIND_ONE, NO_ITEM);
}

bool search_from(RuleSearcher *searcher, const SearchPlan *plan, int32_t item) {
    return run_search(searcher, plan, FIND_ONE, item);
}

uint64_t search_all(RuleSearcher *searcher, const SearchPlan *plan) {
    return run_search(searcher, plan, COUNT_ALL, NO_ITEM);
}

bool search_by_sampling(RuleSearcher *searcher, const SearchPlan *plan) {
    return run_search(searcher, plan, SAMPLE_ONE, NO_ITEM);
}

double get_sample_space_size(const Host *host, const SearchPlan *plan) {
    double space = 1;
    for (const PlanStep *step = plan->steps; step->kind != STEP_FINISH; step++)
        space *= (double)get_sample_range(host, step) * (1 + step->is_bidirectional);
    return space;
}
