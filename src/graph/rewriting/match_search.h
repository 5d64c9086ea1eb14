/* The backtracking search for a rule's matches, following a search plan. */
#ifndef METAPHI_GRAPH_REWRITING_MATCH_SEARCH_H
#define METAPHI_GRAPH_REWRITING_MATCH_SEARCH_H

#include "graph/rewriting/evaluate.h"
#include "graph/rewriting/search_plan.h"

/* Up to this many candidates, trying them all is cheaper than using an index. */
constexpr int MAX_DIRECT_CANDIDATES = 4;

/* The state shared by the searches for one rule. The owner allocates the arrays. */
typedef struct {
    const GraphRule *rule;
    RuleEvaluator *evaluator;
    RuleMatch match;          /* the result */
    RuleMatch scratch_match;  /* scratch for search_all */
    int32_t *resume_slots[2]; /* by left-hand item: the pool slot of its last match */
} RuleSearcher;

/* Finds a match. */
bool search_any(RuleSearcher *searcher, const SearchPlan *plan);

/* Finds a match that maps the anchor of `plan` to the host item `item`. */
bool search_from(RuleSearcher *searcher, const SearchPlan *plan, int32_t item);

/* Returns the number of matches, and selects one uniformly. */
uint64_t search_all(RuleSearcher *searcher, const SearchPlan *plan);

/* Makes one trial of rejection sampling. Each match is found with probability 1 / get_sample_space_size(). */
bool search_by_sampling(RuleSearcher *searcher, const SearchPlan *plan);
double get_sample_space_size(const Host *host, const SearchPlan *plan);

/* Returns the number of host items with the mark or root flag that the left-hand `item` requires. */
static inline int32_t count_candidates(const Host *host, ItemKind kind, const RuleItem *item) {
    const ItemPool *pools = host->marked[kind];
    return item->root                      ? host->roots.count
           : item->label->mark == MARK_ANY ? host->count[kind] - pools[MARK_NONE].count
                                           : pools[item->label->mark].count;
}

#endif
