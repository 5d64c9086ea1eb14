#include "graph/rewriting/matcher.h"

#include "graph/rewriting/change_log.h"

constexpr int LOG_SLACK_ENTRIES = 1024;
constexpr int DEGREE_CHANGES = 1 << CHANGE_GAINED_EDGE | 1 << CHANGE_LOST_EDGE;

/* `polarity` is the truth value of `formula` that helps to satisfy the whole condition. */
static void watch_condition(RuleMatcher *matcher, const Gp2Formula *formula, bool polarity) {
    if (formula->kind == FORMULA_DEGREE)
        matcher->watched[formula->parts[0]->number] |= DEGREE_CHANGES;
    if (formula->kind == FORMULA_EDGE)
        matcher->watched[formula->parts[0]->number] |= 1
                                                       << (polarity ? CHANGE_GAINED_EDGE : CHANGE_LOST_EDGE);
    matcher->has_random_condition |= formula->kind == FORMULA_RANDOM;
    matcher->is_nonlocal |= formula->kind == FORMULA_RANDOM || formula->kind == FORMULA_PATH;
    for (int part = 0; part < formula->part_count; part++)
        watch_condition(matcher, formula->parts[part], polarity != (formula->kind == FORMULA_NOT));
}

static void watch_rule(RuleMatcher *matcher, const GraphRule *rule) {
    matcher->watched = g_new0(uint8_t, rule->left.count[ITEM_NODE]);
    if (rule->condition)
        watch_condition(matcher, rule->condition, true);
    for (int node = 0; node < rule->left.count[ITEM_NODE]; node++) {
        bool deleted = rule->left.items[ITEM_NODE][node].partner == NO_ITEM;
        matcher->watched[node] |= 1 << CHANGE_NODE | deleted << CHANGE_LOST_EDGE;
        matcher->watches_degrees |= (matcher->watched[node] & DEGREE_CHANGES) != 0;
    }
}

static RuleMatch match_new(const GraphRule *rule) {
    return (RuleMatch){
        {g_new0(int32_t, rule->left.count[ITEM_NODE]), g_new0(int32_t, rule->left.count[ITEM_EDGE])},
        g_new0(ByteSlice, rule->variable_count)};
}

static void match_clear(RuleMatch *match) {
    g_free(match->items[ITEM_NODE]);
    g_free(match->items[ITEM_EDGE]);
    g_free(match->values);
}

RuleMatcher *matchers_new(const GraphProgram *program, RuleEvaluator *evaluator) {
    RuleMatcher *matchers = g_new0(RuleMatcher, program->rules->len);
    for (guint index = 0; index < program->rules->len; index++) {
        const GraphRule *rule = program->rules->pdata[index];
        RuleMatcher *matcher = &matchers[index];
        matcher->searcher =
            (RuleSearcher){rule, evaluator, match_new(rule), .scratch_match = match_new(rule)};
        for (ItemKind kind = ITEM_NODE; kind <= ITEM_EDGE; kind++) {
            matcher->searcher.resume_slots[kind] = g_new0(int32_t, rule->left.count[kind]);
            matcher->plans[kind] = g_new0(SearchPlan *, rule->left.count[kind] + 1);
        }
        watch_rule(matcher, rule);
    }
    return matchers;
}

void matchers_free(RuleMatcher *matchers, size_t count) {
    for (RuleMatcher *matcher = matchers; count-- > 0; matcher++) {
        for (ItemKind kind = ITEM_NODE; kind <= ITEM_EDGE; kind++) {
            for (int index = 0; index <= matcher->searcher.rule->left.count[kind]; index++)
                g_clear_pointer(&matcher->plans[kind][index], search_plan_free);
            g_free(matcher->plans[kind]);
            g_free(matcher->searcher.resume_slots[kind]);
        }
        match_clear(&matcher->searcher.match);
        match_clear(&matcher->searcher.scratch_match);
        g_free(matcher->watched);
    }
    g_free(matchers);
}

void matchers_reset(RuleMatcher *matchers, size_t count, Host *host) {
    for (RuleMatcher *matcher = matchers; count-- > 0; matcher++) {
        memset(&matcher->progress, 0, sizeof matcher->progress);
        for (ItemKind kind = ITEM_NODE; kind <= ITEM_EDGE; kind++)
            for (int index = 0; index < matcher->searcher.rule->left.count[kind]; index++)
                matcher->searcher.resume_slots[kind][index] = 0;
        host->log_degrees |= matcher->watches_degrees;
    }
}

void matchers_compact_log(RuleMatcher *matchers, size_t count, Host *host) {
    size_t max_current_entries = 3 * (size_t)host->count[ITEM_NODE] + host->count[ITEM_EDGE];
    if (host->change_count < 2 * max_current_entries + count + LOG_SLACK_ENTRIES)
        return;
    g_autofree uint32_t *new_indices = compact_changes(host);
    for (RuleMatcher *matcher = matchers; count-- > 0; matcher++) {
        matcher->progress.log_index = new_indices[matcher->progress.log_index];
        matcher->progress.sweep_end = new_indices[matcher->progress.sweep_end];
        matcher->progress.position = 0;
    }
}

static const SearchPlan *get_plan(RuleMatcher *matcher, PlanAnchor anchor) {
    SearchPlan **plan = &matcher->plans[anchor.kind][anchor.index + 1];
    return *plan ? *plan : (*plan = search_plan_new(matcher->searcher.rule, anchor));
}

const SearchPlan *matcher_get_most_selective_plan(RuleMatcher *matcher) {
    const RuleGraph *left = &matcher->searcher.rule->left;
    PlanAnchor best = {.index = NO_ITEM};
    int32_t min_count = INT32_MAX;
    for (ItemKind kind = ITEM_NODE; kind <= ITEM_EDGE; kind++)
        for (int index = 0; index < left->count[kind]; index++) {
            int32_t count =
                count_candidates(matcher->searcher.evaluator->host, kind, &left->items[kind][index]);
            if (count < min_count) {
                min_count = count;
                best = (PlanAnchor){kind, index};
            }
        }
    return get_plan(matcher, best);
}

const SearchPlan *matcher_get_sampling_plan(RuleMatcher *matcher) {
    const Host *host = matcher->searcher.evaluator->host;
    const SearchPlan *best = matcher_get_most_selective_plan(matcher);
    for (int edge = 0; edge < matcher->searcher.rule->left.count[ITEM_EDGE]; edge++) {
        const SearchPlan *plan = get_plan(matcher, (PlanAnchor){ITEM_EDGE, edge});
        if (get_sample_space_size(host, plan) < get_sample_space_size(host, best))
            best = plan;
    }
    return best;
}

static bool has_few_candidates(const Host *host, const SearchPlan *plan) {
    int64_t combination_count = 1;
    for (const PlanStep *step = plan->steps;
         step->kind != STEP_FINISH && combination_count <= MAX_DIRECT_CANDIDATES; step++)
        if (step->kind == STEP_LOOKUP)
            combination_count *= count_candidates(host, step->target.kind, step->item);
    return combination_count <= MAX_DIRECT_CANDIDATES;
}

static bool find_at_change(RuleMatcher *matcher, HostChange change) {
    ItemKind kind = change.kind == CHANGE_EDGE ? ITEM_EDGE : ITEM_NODE;
    if (matcher->progress.log_index < matcher->progress.sweep_end) {
        PlanAnchor anchor = matcher->progress.sweep_anchor;
        return change.kind == (ChangeKind)anchor.kind &&
               search_from(&matcher->searcher, get_plan(matcher, anchor), change.item);
    }
    for (int *position = &matcher->progress.position; *position < matcher->searcher.rule->left.count[kind];
         ++*position)
        if ((kind == ITEM_EDGE || matcher->watched[*position] >> change.kind & 1) &&
            search_from(&matcher->searcher, get_plan(matcher, (PlanAnchor){kind, *position}), change.item))
            return true;
    return false;
}

/* The log index stays at an entry that gave a match, because the entry may give more. */
static bool find_in_log(RuleMatcher *matcher) {
    const RuleEvaluator *evaluator = matcher->searcher.evaluator;
    const Host *host = evaluator->host;
    for (uint32_t *log_index = &matcher->progress.log_index;
         *log_index < host->change_count && !evaluator->halt; ++*log_index) {
        if (change_is_current(host, *log_index) && find_at_change(matcher, host->changes[*log_index]))
            return true;
        matcher->progress.position = 0;
    }
    return false;
}

bool matcher_find(RuleMatcher *matcher) {
    Host *host = matcher->searcher.evaluator->host;
    const SearchPlan *plan = matcher->progress.last_plan;
    bool searches_directly = plan && has_few_candidates(host, plan);
    if (!searches_directly) {
        plan = matcher->progress.last_plan = matcher_get_most_selective_plan(matcher);
        searches_directly = matcher->is_nonlocal || has_few_candidates(host, plan);
    }
    if (searches_directly)
        return search_any(&matcher->searcher, plan);
    host->changes_read = host->change_count;
    if (!matcher->progress.started) {
        matcher->progress.started = true;
        matcher->progress.sweep_end = host->change_count;
        matcher->progress.sweep_anchor = plan->steps->target;
    }
    return find_in_log(matcher);
}
