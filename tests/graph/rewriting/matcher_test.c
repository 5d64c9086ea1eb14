#include "graph/rewriting/change_log.h"
#include "graph/rewriting/journal.h"
#include "graph/rewriting/matcher.h"
#include "graph/rewriting/naive_matcher.h"
#include "harness/suite.h"

/* A random rule, and a host graph that random edits keep near a target size. */
typedef struct {
    Random random;
    NaiveRule naive;
    char *text;
    GraphProgram *program;
    RuleEvaluator evaluator;
    Journal journal;
    RuleMatcher *matcher;
    int nodes, edges;
} MatcherFixture;

static int32_t pick_random_item(MatcherFixture *fixture, ItemKind kind) {
    const Host *host = fixture->journal.host;
    for (;;) {
        int32_t index = (int32_t)random_below(&fixture->random, host->used[kind]);
        if (host_get_item(host, kind, index)->alive)
            return index;
    }
}

static void remove_item(MatcherFixture *fixture, ItemKind kind, int32_t item) {
    const Host *host = fixture->journal.host;
    FOR_EACH_HOST_ITEM(index, host, ITEM_EDGE) {
        if (kind == ITEM_NODE && (host->edges[index].end[0] == item || host->edges[index].end[1] == item))
            journal_remove(&fixture->journal, ITEM_EDGE, index);
    }
    journal_remove(&fixture->journal, kind, item);
}

static void apply_random_edit(MatcherFixture *fixture) {
    Random *random = &fixture->random;
    Journal *journal = &fixture->journal;
    const int32_t *count = journal->host->count;
    g_autoptr(GString) text = g_string_new(nullptr);
    ByteSlice atoms = naive_generate_list(random, text);
    Mark mark = random_bernoulli(random, 0.6)   ? MARK_NONE
                : random_bernoulli(random, 0.7) ? MARK_RED
                                                : MARK_BLUE;
    ItemKind kind = count[ITEM_EDGE] > 0 && random_bernoulli(random, 0.6) ? ITEM_EDGE : ITEM_NODE;
    int choice = (int)random_below(random, 8);
    if (count[ITEM_NODE] < fixture->nodes) {
        journal_add_node(journal, atoms, mark, random_bernoulli(random, 0.3));
    } else if (count[ITEM_EDGE] < fixture->edges - choice / 4) {
        int32_t source = pick_random_item(fixture, ITEM_NODE);
        journal_add_edge(journal, source, pick_random_item(fixture, ITEM_NODE), atoms, mark);
    } else if (choice < 2) {
        journal_set_list(journal, kind, pick_random_item(fixture, kind), atoms);
    } else if (choice < 4) {
        journal_set_mark(journal, kind, pick_random_item(fixture, kind), mark);
    } else if (choice == 4) {
        int32_t node = pick_random_item(fixture, ITEM_NODE);
        journal_set_root(journal, node, random_bernoulli(random, 0.5));
    } else {
        remove_item(fixture, kind, pick_random_item(fixture, kind));
    }
}

/* One host graph in eight is dense enough to use the pair index. */
static void set_up(MatcherFixture *fixture, uint64_t seed) {
    *fixture = (MatcherFixture){random_stream(7, seed), .nodes = seed % 8 ? 8 : 3,
                                .edges = seed % 8 ? 4 + 2 * (int)(seed % 8) : 28};
    fixture->naive = naive_generate_rule(&fixture->random);
    fixture->text = naive_format_program(&fixture->naive);
    g_autoptr(GError) error = nullptr;
    fixture->program = graph_program_parse("rule", fixture->text, strlen(fixture->text), &error);
    ck_assert_msg(fixture->program, "%s in %s", error ? error->message : "", fixture->text);
    fixture->journal.host = host_new();
    fixture->evaluator = (RuleEvaluator){fixture->journal.host, &fixture->random, g_string_new(nullptr),
                                         .tick_limit = UINT64_MAX};
    for (int count = fixture->nodes + fixture->edges; count > 0; count--)
        apply_random_edit(fixture);
    fixture->matcher = matchers_new(fixture->program, &fixture->evaluator);
    matchers_reset(fixture->matcher, 1, fixture->journal.host);
}

static void tear_down(MatcherFixture *fixture) {
    matchers_free(fixture->matcher, 1);
    journal_clear(&fixture->journal);
    host_free(fixture->journal.host);
    g_string_free(fixture->evaluator.atoms, TRUE);
    graph_program_free(fixture->program);
    g_free(fixture->text);
}

static bool match_is_valid(const MatcherFixture *fixture) {
    const RuleMatch *match = &fixture->matcher->searcher.match;
    return naive_accepts(&fixture->naive, fixture->journal.host, match->items[ITEM_NODE],
                         match->items[ITEM_EDGE]);
}

START_TEST(every_plan_counts_what_the_naive_matcher_counts) {
    int rules_with_matches = 0;
    for (uint64_t seed = 0; seed < 8000; seed++) {
        MatcherFixture fixture;
        set_up(&fixture, seed);
        uint64_t expected = naive_count_matches(&fixture.naive, fixture.journal.host);
        rules_with_matches += expected > 0;
        const GraphRule *rule = fixture.program->rules->pdata[0];
        for (ItemKind kind = ITEM_NODE; kind <= ITEM_EDGE; kind++)
            for (int index = 0; index < rule->left.count[kind]; index++) {
                SearchPlan *plan = search_plan_new(rule, (PlanAnchor){kind, index});
                if (search_all(&fixture.matcher->searcher, plan) != expected ||
                    (expected && !match_is_valid(&fixture)))
                    ck_abort_msg("seed %d: %s", (int)seed, fixture.text);
                search_plan_free(plan);
            }
        tear_down(&fixture);
    }
    ck_assert_int_gt(rules_with_matches, 1000);
}
END_TEST

/* Fills the log with stale entries, so that it is compacted. */
static void force_log_compaction(MatcherFixture *fixture) {
    Host *host = fixture->journal.host;
    if (host->count[ITEM_NODE] == 0)
        return;
    int32_t node = pick_random_item(fixture, ITEM_NODE);
    for (int count = 0; count < 1200; count++) {
        host->changes_read = host->change_count;
        log_change(host, CHANGE_NODE, node);
    }
    matchers_compact_log(fixture->matcher, 1, host);
    ck_assert_uint_lt(host->change_count, 100);
}

static void mutate_host(MatcherFixture *fixture) {
    Random *random = &fixture->random;
    Journal *journal = &fixture->journal;
    if (random_bernoulli(random, 0.1)) {
        if (journal->open_checkpoints > 0)
            journal_rollback(journal, 0);
        else
            journal_checkpoint(journal);
    }
    do
        apply_random_edit(fixture);
    while (random_bernoulli(random, 0.4));
    if (random_bernoulli(random, 0.03))
        force_log_compaction(fixture);
}

START_TEST(incremental_matching_agrees_after_edits_and_rollbacks) {
    int new_match_count = 0;
    for (uint64_t seed = 0; seed < 2500; seed++) {
        MatcherFixture fixture;
        set_up(&fixture, seed);
        for (int step = 0, had_match = true; step < 80; step++) {
            bool found = matcher_find(fixture.matcher);
            if (found ? !match_is_valid(&fixture)
                      : naive_count_matches(&fixture.naive, fixture.journal.host) > 0)
                ck_abort_msg("seed %d, step %d: %s", (int)seed, step, fixture.text);
            new_match_count += found && !had_match;
            had_match = found;
            mutate_host(&fixture);
        }
        tear_down(&fixture);
    }
    ck_assert_int_gt(new_match_count, 1000);
}
END_TEST

SUITE(matcher, every_plan_counts_what_the_naive_matcher_counts,
      incremental_matching_agrees_after_edits_and_rollbacks)
