/* Finds a rule's matches incrementally. A match can arise only where the host graph has changed, so each rule
 * keeps an index into the change log, before which it has no match, and searches only from later entries. A
 * rule with very few candidates, such as a rooted rule, searches from those instead. */
#ifndef METAPHI_GRAPH_REWRITING_MATCHER_H
#define METAPHI_GRAPH_REWRITING_MATCHER_H

#include "graph/rewriting/match_search.h"

typedef struct {
    RuleSearcher searcher;
    SearchPlan **plans[2]; /* by anchor; built on first use */
    /* By left-hand node: a bit mask of the kinds of change to its image that can create a match. */
    uint8_t *watched;
    bool watches_degrees;
    bool has_random_condition; /* the condition has rand_int, so its value may change between calls */
    bool is_nonlocal;          /* a change anywhere can create a match */
    struct {
        uint32_t log_index;
        int position; /* earlier left-hand items do not match at entry `log_index` */
        /* The entries before `sweep_end` cover the whole graph, so one anchor finds all their matches. */
        uint32_t sweep_end;
        PlanAnchor sweep_anchor;
        bool started;
        const SearchPlan *last_plan; /* or nullptr */
        uint64_t count_ticks;        /* the cost of the last enumeration */
    } progress;
} RuleMatcher;

/* Returns one matcher per rule of `program`. `evaluator` must outlive them. */
RuleMatcher *matchers_new(const GraphProgram *program, RuleEvaluator *evaluator);
void matchers_free(RuleMatcher *matchers, size_t count);

/* Must be called whenever the evaluator's host graph is replaced. */
void matchers_reset(RuleMatcher *matchers, size_t count, Host *host);

/* Compacts the change log of `host` if it is long. Must not be called during a search. */
void matchers_compact_log(RuleMatcher *matchers, size_t count, Host *host);

/* On success, the match is in matcher->searcher.match. */
bool matcher_find(RuleMatcher *matcher);

/* These return the plan whose anchor has the fewest candidates, and the plan with the smallest sample
 * space. */
const SearchPlan *matcher_get_most_selective_plan(RuleMatcher *matcher);
const SearchPlan *matcher_get_sampling_plan(RuleMatcher *matcher);

#endif
