/* The two (1+1) EAs of Kratsch, Lehre, Neumann and Oliveto. Both accept ties, and count every offspring. */
#include "graph/heuristics/max_leaf/heuristics.h"
#include "graph/heuristics/max_leaf/spanning_tree.h"
#include "graph/heuristics/mutation.h"

typedef struct {
    SpanningTree *tree;
    Random *random;
    ChangeCountDistribution changes;
    EdgeExchange undo[MAX_MUTATION_CHANGES];
    int exchange_count;
} TreeOffspring;

/* Mutates the tree. Returns false if the result would not be a spanning tree. */
typedef bool TreeMutation(TreeOffspring *offspring);

static void apply_exchange(TreeOffspring *offspring, int edge, int index) {
    EdgeExchange choice = spanning_tree_get_exchange(offspring->tree, edge, index);
    offspring->undo[offspring->exchange_count++] = spanning_tree_exchange(offspring->tree, choice);
}

static bool exchange_at_random(TreeOffspring *offspring, bool strict) {
    SpanningTree *tree = offspring->tree;
    for (int remaining = draw_change_count(&offspring->changes, offspring->random); remaining > 0;
         remaining--) {
        int edge = tree->non_tree_edges[random_below(offspring->random, tree->non_tree_edge_count)];
        int length = spanning_tree_find_cycle(tree, edge);
        int index = (int)random_below(offspring->random, length + !strict);
        if (index < length)
            apply_exchange(offspring, edge, index);
    }
    return true;
}

static bool mutate_by_exchanges(TreeOffspring *offspring) {
    return exchange_at_random(offspring, false);
}

static bool mutate_by_strict_exchanges(TreeOffspring *offspring) {
    return exchange_at_random(offspring, true);
}

/* Returns the index of any of `edges` on the most recently found cycle, or -1. */
static int find_on_cycle(const SpanningTree *tree, const int *edges, int count) {
    for (int side = 0; side < 2; side++)
        for (int step = 0; step < tree->lengths[side]; step++)
            for (int i = 0; i < count; i++)
                if (tree->vertices[tree->paths[side][step]].edge == edges[i])
                    return side * tree->lengths[0] + step;
    return -1;
}

/* The result is a tree if and only if each inserted edge in turn closes a cycle through a removed edge. */
static bool flip_edges(TreeOffspring *offspring) {
    SpanningTree *tree = offspring->tree;
    int flips[MAX_MUTATION_CHANGES], inserted[MAX_MUTATION_CHANGES] = {0},
                                     removed[MAX_MUTATION_CHANGES] = {0}, insertions = 0, removals = 0;
    int count = draw_flips(&offspring->changes, tree->graph->edge_count, offspring->random, flips);
    for (int i = 0; i < count; i++) {
        bool chosen = tree->chosen[flips[i]];
        inserted[insertions] = removed[removals] = flips[i];
        removals += chosen;
        insertions += !chosen;
    }
    if (insertions != removals)
        return false;
    for (int i = 0; i < insertions; i++) {
        spanning_tree_find_cycle(tree, inserted[i]);
        int index = find_on_cycle(tree, removed, removals);
        if (index < 0)
            return false;
        apply_exchange(offspring, inserted[i], index);
    }
    return true;
}

static void run_ea(HeuristicRun *run, ChangeCountDistribution changes, TreeMutation *mutate) {
    double edge_count = run->graph->edge_count;
    if (run->value == UNKNOWN_VALUE) {
        /* Time is measured in fitness evaluations, so sampling the initial tree counts as one. */
        int64_t evaluations = run->evaluations;
        bool records_progress = run->records_progress;
        run->records_progress = false;
        build_random_tree(run);
        run->records_progress = records_progress;
        run->evaluations = evaluations;
        run->value = UNKNOWN_VALUE;
    }
    int64_t evaluation_limit = run_get_evaluation_limit(run, MIN(5000 * edge_count * edge_count, 1e7));
    g_autoptr(SpanningTree) tree = spanning_tree_new(run);
    TreeOffspring offspring = {.tree = tree, .random = &run->random, .changes = changes};
    run->evaluations += run->value == UNKNOWN_VALUE;
    run_record_value(run, tree->leaves);
    for (bool is_finished = tree->non_tree_edge_count == 0 || run_is_finished(run);
         !is_finished && run_start_evaluation(run, evaluation_limit);) {
        offspring.exchange_count = 0;
        if (!mutate(&offspring) || tree->leaves < run->value)
            while (offspring.exchange_count > 0)
                spanning_tree_exchange(tree, offspring.undo[--offspring.exchange_count]);
        else if (tree->leaves > run->value) {
            run_record_value(run, tree->leaves);
            is_finished = run_is_finished(run);
        }
    }
}

void run_generic_ea(HeuristicRun *run) {
    run_ea(run, make_binomial_distribution(run->graph->edge_count), flip_edges);
}

void run_tree_ea(HeuristicRun *run) {
    run_ea(run, make_poisson_distribution(), mutate_by_exchanges);
}

void run_strict_tree_ea(HeuristicRun *run) {
    run_ea(run, make_poisson_distribution(), mutate_by_strict_exchanges);
}
