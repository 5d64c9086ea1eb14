/* The inner vertices of a spanning tree form a connected dominating set. The search keeps a connected set
 * with one vertex fewer than the best, exchanges a vertex per move, and increments the weights of undominated
 * vertices. Each candidate examined for a move counts as an evaluation. */
#include "graph/heuristics/max_leaf/heuristics.h"

/* A tick is one visited edge; counting ticks makes runs reproducible. */
constexpr double STAGNATION_LIMIT_TICKS = 5e8;
constexpr double DEFAULT_BUDGET_TICKS = 4e9;
/* The number of members sampled as candidates for removal. */
constexpr int SAMPLE_SIZE = 64;

typedef struct {
    int dominator_count; /* the number of members in the closed neighbourhood */
    int dominator_xor;   /* XOR of the dominators: the dominator itself if it is unique */
    int index;           /* in `members` or in `undominated` */
    int64_t weight;
    int64_t loss; /* of a member: the weight that it alone dominates */
    int64_t last_move;
    int64_t last_test; /* the last connectivity test that reached the vertex */
    int origin;        /* the neighbour from which `last_test` started */
} DominationState;

typedef struct {
    HeuristicRun *run;
    const Graph *graph;
    DominationState *vertices;
    bool *inside, *best;
    int *members, *undominated, *queue;
    int member_count, undominated_count;
    int *group,
        *queued_counts; /* by origin: a union-find forest, and each group's vertices still in the queue */
    int64_t moves, tests, ticks;
} DominatingSetSearch;

static void append_to_list(DominatingSetSearch *search, int *list, int *count, int vertex) {
    search->vertices[vertex].index = *count;
    list[(*count)++] = vertex;
}

static void remove_from_list(DominatingSetSearch *search, int *list, int *count, int vertex) {
    int index = search->vertices[vertex].index;
    list[index] = list[--*count];
    search->vertices[list[index]].index = index;
}

static void change_dominators(DominatingSetSearch *search, int vertex, int dominator, int change) {
    DominationState *state = &search->vertices[vertex];
    if (state->dominator_count == 0)
        remove_from_list(search, search->undominated, &search->undominated_count, vertex);
    if (state->dominator_count == 1)
        search->vertices[state->dominator_xor].loss -= state->weight;
    state->dominator_count += change;
    state->dominator_xor ^= dominator;
    if (state->dominator_count == 1)
        search->vertices[state->dominator_xor].loss += state->weight;
    if (state->dominator_count == 0)
        append_to_list(search, search->undominated, &search->undominated_count, vertex);
}

static void flip_vertex(DominatingSetSearch *search, int vertex) {
    int change = search->inside[vertex] ? -1 : 1;
    if (change < 0)
        remove_from_list(search, search->members, &search->member_count, vertex);
    change_dominators(search, vertex, vertex, change);
    FOR_EACH_ARC(arc, search->graph, vertex)
    change_dominators(search, search->graph->neighbours[arc], vertex, change);
    if (change > 0)
        append_to_list(search, search->members, &search->member_count, vertex);
    search->inside[vertex] = change > 0;
    search->vertices[vertex].last_move = search->moves;
    search->ticks += 2 * graph_get_degree(search->graph, vertex) + SAMPLE_SIZE;
}

static int find_group(const DominatingSetSearch *search, int origin) {
    while (search->group[origin] != origin)
        origin = search->group[origin] = search->group[search->group[origin]];
    return origin;
}

/* Searches from all neighbours of `removed` at once, until the searches have merged or one group is
 * exhausted. */
static bool stays_connected(DominatingSetSearch *search, int removed) {
    const Graph *graph = search->graph;
    int64_t test = ++search->tests;
    int count = 0;
    search->run->evaluations++;
    FOR_EACH_ARC(arc, graph, removed)
    if (search->inside[graph->neighbours[arc]]) {
        DominationState *start = &search->vertices[search->queue[count] = graph->neighbours[arc]];
        start->last_test = test;
        start->origin = search->group[count] = count;
        search->queued_counts[count++] = 1;
    }
    for (int i = 0, groups = count; groups > 1; i++) {
        int group = find_group(search, search->vertices[search->queue[i]].origin);
        search->ticks += 4 + graph_get_degree(graph, search->queue[i]);
        FOR_EACH_ARC(arc, graph, search->queue[i]) {
            int next = graph->neighbours[arc], other;
            if (!search->inside[next] || next == removed)
                continue;
            if (search->vertices[next].last_test != test) {
                search->vertices[next].last_test = test;
                search->vertices[next].origin = group;
                search->queue[count++] = next;
                search->queued_counts[group]++;
            } else if ((other = find_group(search, search->vertices[next].origin)) != group) {
                search->group[other] = group;
                search->queued_counts[group] += search->queued_counts[other];
                groups--;
            }
        }
        if (--search->queued_counts[group] == 0 && groups > 1)
            return false;
    }
    return true;
}

static bool has_lower_loss(const DominationState *one, const DominationState *other) {
    return one->loss < other->loss || (one->loss == other->loss && one->last_move < other->last_move);
}

/* Returns the sampled member of lowest loss whose removal keeps the set connected; `tabu_vertex` only if
 * there is no other. */
static int choose_removal(DominatingSetSearch *search, int tabu_vertex) {
    for (int count = search->member_count, sample[SAMPLE_SIZE];;) {
        int size = MIN(count, SAMPLE_SIZE);
        for (int i = 0; i < size; i++)
            sample[i] =
                search->members[count > SAMPLE_SIZE ? (int)random_below(&search->run->random, count) : i];
        while (size > 0) {
            int best = 0;
            for (int i = 1; i < size; i++)
                if (sample[best] == tabu_vertex ||
                    (sample[i] != tabu_vertex &&
                     has_lower_loss(&search->vertices[sample[i]], &search->vertices[sample[best]])))
                    best = i;
            search->ticks += size;
            if (stays_connected(search, sample[best]))
                return sample[best];
            sample[best] = sample[--size];
        }
    }
}

static int64_t compute_gain(DominatingSetSearch *search, int vertex) {
    int64_t sum = 0;
    search->run->evaluations++;
    FOR_EACH_ARC(arc, search->graph, vertex) {
        const DominationState *neighbour = &search->vertices[search->graph->neighbours[arc]];
        sum += neighbour->dominator_count ? 0 : neighbour->weight;
    }
    search->ticks += graph_get_degree(search->graph, vertex);
    return sum;
}

/* Returns the best vertex adjacent to both the set and a random undominated vertex; one exists because the
 * graph is connected. A recently removed vertex is chosen only if there is no other. */
static int choose_addition(DominatingSetSearch *search) {
    int best = -1, first = (int)random_below(&search->run->random, search->undominated_count);
    int64_t best_gain = -1, recent = search->moves - (int64_t)random_below(&search->run->random, 3);
    for (int i = 0; best_gain <= 0 && i < search->undominated_count; i++)
        FOR_EACH_ARC(arc, search->graph, search->undominated[(first + i) % search->undominated_count]) {
            int vertex = search->graph->neighbours[arc];
            const DominationState *state = &search->vertices[vertex];
            int64_t gain = state->dominator_count == 0  ? -2
                           : state->last_move >= recent ? 0
                                                        : compute_gain(search, vertex);
            if (gain > best_gain ||
                (gain == best_gain && state->last_move < search->vertices[best].last_move)) {
                best = vertex;
                best_gain = gain;
            }
        }
    return best;
}

/* A move removes one or two vertices. The second removal lets the set drop a vertex that served only as a
 * connector. */
static void make_move(DominatingSetSearch *search, int size, int *added) {
    search->moves++;
    for (int removals = 1 + (int)random_below(&search->run->random, 2);
         removals > 0 && search->member_count > 1; removals--)
        flip_vertex(search, choose_removal(search, *added));
    while (search->undominated_count > 0 && search->member_count < size + (size == 1))
        flip_vertex(search, *added = choose_addition(search));
    if (search->member_count > size)
        flip_vertex(search, choose_removal(search, *added));
    for (int i = 0; i < search->undominated_count; i++)
        search->vertices[search->undominated[i]].weight++;
    search->ticks += search->undominated_count;
}

static void run_local_search(DominatingSetSearch *search) {
    HeuristicRun *run = search->run;
    int count = search->graph->vertex_count, added = -1;
    int64_t evaluation_limit = run_get_evaluation_limit(run, DEFAULT_BUDGET_TICKS), improved_at = 0;
    while (!run_is_finished(run) && run->evaluations < evaluation_limit &&
           search->ticks < run_get_effort_limit(run, DEFAULT_BUDGET_TICKS) &&
           search->ticks - improved_at <
               MAX(run_get_effort_limit(run, STAGNATION_LIMIT_TICKS), improved_at) &&
           !run_is_timed_out(run)) {
        make_move(search, count - (int)run->value - 1, &added);
        if (search->undominated_count == 0) {
            memcpy(search->best, search->inside, count);
            run_record_value(run, count - search->member_count);
            improved_at = search->ticks += count / 64;
        }
    }
}

void search_max_leaf_tree(HeuristicRun *run) {
    const Graph *graph = run->graph;
    int count = graph->vertex_count;
    if (run->value == UNKNOWN_VALUE)
        build_greedy_tree(run);
    run->bound = compute_leaf_upper_bound(graph);
    if (run_is_finished(run))
        return;
    g_autofree DominationState *vertices = g_new0(DominationState, count);
    g_autofree bool *flags = g_new0(bool, 2 * count);
    g_autofree int *lists = g_new0(int, 5 * count);
    DominatingSetSearch search = {run,
                                  graph,
                                  vertices,
                                  flags,
                                  flags + count,
                                  lists,
                                  lists + count,
                                  lists + 2 * count,
                                  .group = lists + 3 * count,
                                  .queued_counts = lists + 4 * count};
    for (int vertex = 0; vertex < count; vertex++) {
        vertices[vertex].weight = 1;
        append_to_list(&search, search.undominated, &search.undominated_count, vertex);
    }
    for (int vertex = 0; vertex < count; vertex++)
        if ((search.best[vertex] = get_tree_degree(run, vertex) > 1))
            flip_vertex(&search, vertex);
    run_local_search(&search);
    build_tree_from_inner_vertices(run, search.best);
}
