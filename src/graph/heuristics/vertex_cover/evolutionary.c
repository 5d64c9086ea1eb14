#include "graph/heuristics/vertex_cover/evolutionary.h"

#include "graph/heuristics/mutation.h"
#include "graph/heuristics/vertex_cover/bit_cover.h"
#include "graph/heuristics/vertex_cover/kernel_detector.h"
#include "graph/heuristics/vertex_cover/rules.h"

static double get_default_evaluations(const Graph *graph) {
    double count = graph->vertex_count;
    return MIN(2000 * count * count, MAX(1e9 / (count + graph->edge_count + 1), 1000));
}

/* Writes `cover` to run->chosen, and completes it greedily if edges are uncovered. */
static void store_solution(HeuristicRun *run, const BitCover *cover) {
    bit_cover_write(run->graph, cover, run->chosen);
    if (cover->remainder == 0)
        return;
    int64_t evaluations = run->evaluations;
    run_cover_rules(run, nullptr, 0);
    run->evaluations = evaluations;
    run->note = "The search ended before it had a cover, so its best partial cover was completed greedily.";
}

void run_cover_ea(HeuristicRun *run) {
    int count = run->graph->vertex_count, flips[MAX_MUTATION_CHANGES];
    int64_t evaluation_limit = run_get_evaluation_limit(run, 10 * get_default_evaluations(run->graph)),
            penalty = count + 1;
    g_autoptr(BitGraph) bit_graph = bit_graph_new(run->graph, false);
    g_autoptr(BitCover) cover = bit_cover_new(bit_graph);
    ChangeCountDistribution changes = make_binomial_distribution(count);
    bit_cover_initialise(bit_graph, cover, run->value == UNKNOWN_VALUE ? nullptr : run->chosen, &run->random);
    run->evaluations++;
    if (cover->remainder == 0)
        run_record_value(run, cover->size);
    for (bool is_finished = run_is_finished(run);
         !is_finished && run_start_evaluation(run, evaluation_limit);) {
        int64_t fitness = penalty * cover->remainder + cover->size;
        int flipped = draw_flips(&changes, count, &run->random, flips);
        bit_cover_flip(bit_graph, cover, flips, flipped);
        if (penalty * cover->remainder + cover->size > fitness)
            bit_cover_flip(bit_graph, cover, flips, flipped);
        else if (cover->remainder == 0 && cover->size != run->value) {
            run_record_value(run, cover->size);
            is_finished = run_is_finished(run);
        }
    }
    store_solution(run, cover);
}

typedef struct {
    HeuristicRun *run;
    BitGraph *bit_graph;
    bool uses_alternative_mutation;
    ChangeCountDistribution changes;
    /* The Pareto front so far, by increasing size and so by decreasing remainder. */
    BitCover **members;
    int member_count;
    int *min_remainder; /* by size: the minimum remainder of the members up to that size */
    BitCover *child;
    int *flips;
    uint64_t *flip_mask; /* the exposed vertices that a mutation flips */
    KernelDetector *detector;
} SemoState;

/* Returns true if the child is certainly dominated. A random half of the exposed vertices seldom covers as
 * many edges as the front's member of that size, and a few unflipped vertices prove this long before all
 * flips are evaluated. */
static bool is_certainly_dominated(const SemoState *semo, const BitCover *parent, const uint64_t *exposed,
                                   int count) {
    uint64_t *set = semo->child->bits;
    for (int word = 0; word < semo->bit_graph->word_count; word++)
        set[word] = parent->bits[word] | semo->flip_mask[word];
    for (int i = 0; i < count; i++)
        flip_bit(set, semo->flips[i]);
    return bit_cover_exceeds_uncovered_limit(semo->bit_graph, exposed, set, semo->min_remainder);
}

/* Returns the number of flips, or 0 if the child would certainly be rejected. */
static int draw_mutation(SemoState *semo, BitCover *parent) {
    Random *random = &semo->run->random;
    int count = draw_flips(&semo->changes, semo->run->graph->vertex_count, random, semo->flips),
        flip_count = 0;
    if (!semo->uses_alternative_mutation || random_next(random) >> 63)
        return count;
    const uint64_t *exposed = bit_cover_get_exposed(semo->bit_graph, parent);
    for (int i = 0; i < count; i++)
        if (!has_bit(exposed, semo->flips[i]))
            semo->flips[flip_count++] = semo->flips[i];
    for (int word = 0; word < semo->bit_graph->word_count; word++)
        semo->flip_mask[word] = exposed[word] & random_next(random);
    if (!semo->bit_graph->relaxation && is_certainly_dominated(semo, parent, exposed, flip_count))
        return 0;
    for (int word = 0; word < semo->bit_graph->word_count; word++)
        for (uint64_t flip_mask = semo->flip_mask[word]; flip_mask; flip_mask &= flip_mask - 1)
            semo->flips[flip_count++] = 64 * word + __builtin_ctzll(flip_mask);
    return flip_count;
}

static bool is_dominated(const SemoState *semo, int size, int remainder) {
    return remainder > semo->min_remainder[size] || (size > 0 && remainder == semo->min_remainder[size - 1]);
}

/* Inserts the child and removes the members that it weakly dominates. One of those is reused as the next
 * child's buffer. */
static void insert_child(SemoState *semo) {
    BitCover *child = semo->child, **members = semo->members;
    int first = 0, end = semo->member_count;
    while (first < end) {
        int middle = (first + end) / 2;
        if (members[middle]->size < child->size)
            first = middle + 1;
        else
            end = middle;
    }
    while (end < semo->member_count && members[end]->remainder >= child->remainder)
        end++;
    semo->child = end > first ? members[first] : bit_cover_new(semo->bit_graph);
    for (int i = first + 1; i < end; i++)
        bit_cover_free(members[i]);
    if (end != first + 1)
        memmove(members + first + 1, members + end, (semo->member_count - end) * sizeof *members);
    members[first] = child;
    semo->member_count += first + 1 - end;
    for (int size = child->size;
         size <= semo->run->graph->vertex_count && semo->min_remainder[size] > child->remainder; size++)
        semo->min_remainder[size] = child->remainder;
    if (child->remainder == 0)
        run_record_value(semo->run, child->size);
    if (semo->detector && kernel_detector_is_kernel(semo->detector, child)) {
        semo->run->kernel_evaluation = semo->run->evaluations;
        g_clear_pointer(&semo->detector, kernel_detector_free);
    }
}

/* Generates one offspring. Returns true if the population changed. */
static bool run_generation(SemoState *semo) {
    BitCover *parent = semo->members[random_below(&semo->run->random, semo->member_count)];
    int count = draw_mutation(semo, parent);
    if (count == 0)
        return false;
    bit_cover_copy(semo->bit_graph, semo->child, parent);
    bit_cover_flip(semo->bit_graph, semo->child, semo->flips, count);
    /* The unrepaired matching gives a lower bound, which often rejects the child early. */
    if (is_dominated(semo, semo->child->size, semo->child->remainder))
        return false;
    bit_cover_repair(semo->bit_graph, semo->child);
    if (is_dominated(semo, semo->child->size, semo->child->remainder))
        return false;
    if (semo->uses_alternative_mutation)
        bit_cover_inherit_exposed(semo->bit_graph, semo->child, parent, semo->flips, count);
    insert_child(semo);
    return true;
}

static void record_front(const SemoState *semo, bool uses_lp) {
    semo->run->remainder_label = uses_lp ? "LP value" : "uncovered edges";
    for (int i = 0; i < semo->member_count; i++) {
        ParetoPoint point = {semo->members[i]->size, semo->members[i]->remainder / (uses_lp ? 2.0 : 1.0)};
        g_array_append_val(semo->run->front, point);
    }
}

static void run_semo(HeuristicRun *run, bool uses_lp, bool uses_alternative_mutation) {
    int count = run->graph->vertex_count;
    int64_t evaluation_limit = run_get_evaluation_limit(run, get_default_evaluations(run->graph));
    g_autoptr(BitGraph) bit_graph = bit_graph_new(run->graph, uses_lp);
    g_autofree BitCover **members = g_new0(BitCover *, count + 2);
    g_autofree int *min_remainder = g_new0(int, count + 1), *flips = g_new(int, count + MAX_MUTATION_CHANGES);
    g_autofree uint64_t *flip_mask = g_new(uint64_t, bit_graph->word_count + 1);
    SemoState semo = {run,
                      bit_graph,
                      uses_alternative_mutation,
                      make_binomial_distribution(count),
                      members,
                      0,
                      min_remainder,
                      bit_cover_new(bit_graph),
                      flips,
                      flip_mask,
                      run->records_progress ? kernel_detector_new(run, bit_graph) : nullptr};
    for (int size = 0; size <= count; size++)
        min_remainder[size] = INT_MAX;
    bit_cover_initialise(bit_graph, semo.child, nullptr, &run->random);
    run->evaluations++;
    insert_child(&semo);
    for (bool is_finished = run_is_finished(run);
         !is_finished && run_start_evaluation(run, evaluation_limit);)
        is_finished = run_generation(&semo) && run_is_finished(run);
    record_front(&semo, uses_lp);
    store_solution(run, members[semo.member_count - 1]);
    for (int i = 0; i < semo.member_count; i++)
        bit_cover_free(members[i]);
    bit_cover_free(semo.child);
    g_clear_pointer(&semo.detector, kernel_detector_free);
}

void run_semo_f1_standard(HeuristicRun *run) {
    run_semo(run, false, false);
}

void run_semo_f1_alternative(HeuristicRun *run) {
    run_semo(run, false, true);
}

void run_semo_f2_standard(HeuristicRun *run) {
    run_semo(run, true, false);
}

void run_semo_f2_alternative(HeuristicRun *run) {
    run_semo(run, true, true);
}
