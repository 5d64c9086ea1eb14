#include "ilp/prover/goal_distance.h"

#include "ilp/prover/transition.h"

#include <math.h>

/* Absorbs the rounding error of sums of `call_overhead`, which may be a fraction such as 1/3. */
constexpr double EPSILON = 1e-9;

enum { INITIAL_BUCKET_COUNT = 64, UNEXPLORED = -1 };

typedef struct {
    Term term;
    int vertex; /* index among the explored states, or UNEXPLORED */
    double path_cost;
} State;

typedef struct {
    Term term;
    uint32_t state;
} StateBucket;

struct DistanceTable {
    StateGraph graph;
    CostMeasure measure;
    STACK_OF(State) states;
    HASH_TABLE_OF(StateBucket) buckets;
    VertexQueue frontier;            /* of states; may hold stale entries for explored ones */
    STACK_OF(double) exit_costs;     /* by vertex: the cheapest goal or unknown transition */
    STACK_OF(GoalDistance) vertices; /* as of the last update_distances */
    STACK_OF(Arc)
    inner_arcs, frontier_arcs; /* to a vertex; to a state not yet known to be one */
    double call_overhead;      /* per action: its share of the calls of the clauses that compose actions */
    double expanded_path_cost;
    double growth;
    double min_plan_cost; /* of any path from the initial state to an exit */
};

static bool is_occupied(const StateBucket *bucket) {
    return bucket->term;
}

static uint32_t hash_bucket(const StateBucket *bucket) {
    return hash_step(0, bucket->term) >> 32;
}

static StateBucket *find_bucket(const DistanceTable *distances, Term term) {
    StateBucket *bucket;
    hash_table_probe(distances->buckets, bucket, hash_bucket(&(StateBucket){.term = term}),
                     !bucket->term || bucket->term == term);
    return bucket;
}

static uint32_t relax_state(DistanceTable *distances, Term term, double path_cost) {
    if (distances->states.count > distances->buckets.mask / 2)
        hash_table_resize(distances->buckets, 4 * hash_table_get_capacity(distances->buckets), is_occupied,
                          hash_bucket);
    StateBucket *bucket = find_bucket(distances, term);
    if (!bucket->term) {
        *bucket = (StateBucket){term, distances->states.count};
        stack_push(distances->states, (State){term, UNEXPLORED, INFINITY});
    }
    State *state = &distances->states.items[bucket->state];
    if (state->vertex == UNEXPLORED && path_cost < state->path_cost) {
        state->path_cost = path_cost;
        queue_push(&distances->frontier, (QueueEntry){path_cost, bucket->state});
    }
    return bucket->state;
}

DistanceTable *distance_table_new(const ActionSet *action_set, MemoTable *memo, const Example *example) {
    if (!has_state_graph(example))
        return nullptr;
    DistanceTable *distances = g_new(DistanceTable, 1);
    *distances = (DistanceTable){{action_set, memo, example, {.store = memo->problem->store}},
                                 get_cost_measure(memo->problem, example, false),
                                 .growth = INFINITY,
                                 .min_plan_cost = INFINITY};
    int max_length = memo->problem->max_path_length;
    distances->call_overhead =
        distances->measure == MEASURE_INFERENCES && max_length > 1 ? 1.0 / (max_length - 1) : 0;
    hash_table_reset(distances->buckets, INITIAL_BUCKET_COUNT);
    relax_state(distances, example->arguments[0], 0);
    return distances;
}

void distance_table_free(DistanceTable *distances) {
    g_free(distances->states.items);
    g_free(distances->buckets.items);
    g_free(distances->frontier.items);
    g_free(distances->exit_costs.items);
    g_free(distances->vertices.items);
    g_free(distances->inner_arcs.items);
    g_free(distances->frontier_arcs.items);
    g_free(distances->graph.bindings.values.items);
    g_free(distances);
}

double distance_table_get_growth(const DistanceTable *distances) {
    return distances->growth;
}

size_t distance_table_count_bytes(const DistanceTable *distances) {
    return distances->states.capacity * (sizeof(State) + sizeof(QueueEntry)) +
           distances->buckets.mask * sizeof(StateBucket) +
           distances->vertices.capacity * sizeof(GoalDistance) +
           (distances->inner_arcs.capacity + distances->frontier_arcs.capacity) * sizeof(Arc);
}

static double get_transition_cost(const DistanceTable *distances, const Transition *transition) {
    if (distances->measure != MEASURE_INFERENCES || !transition->action)
        return distances->measure == MEASURE_RESOURCES ? transition->resource_cost : 0;
    const Symbol *symbol = &distances->graph.memo->problem->symbols[transition->action->symbol];
    return (double)(symbol->is_counted ? transition->inference_count : symbol->min_inferences) +
           distances->call_overhead + transition->action->needs_own_clause;
}

static void add_transition(const Transition *transition, void *context) {
    DistanceTable *distances = context;
    double cost = get_transition_cost(distances, transition);
    if (transition->kind == TRANSITION_STATE) {
        uint32_t target = relax_state(distances, transition->next, distances->expanded_path_cost + cost);
        stack_push(distances->frontier_arcs, (Arc){distances->exit_costs.count - 1, target, cost});
    } else if (cost < stack_top(distances->exit_costs)) {
        stack_top(distances->exit_costs) = cost;
    }
}

static void expand_state(DistanceTable *distances, State *state, double horizon, int64_t limit) {
    double path_cost = distances->expanded_path_cost = state->path_cost;
    state->vertex = (int)distances->exit_costs.count;
    stack_push(distances->exit_costs, INFINITY);
    if (distances->measure == MEASURE_INFERENCES && horizon - path_cost < (double)limit)
        limit = (int64_t)ceil(horizon - path_cost);
    visit_transitions(&distances->graph, state->term, limit, add_transition, distances);
    distances->min_plan_cost = MIN(distances->min_plan_cost, path_cost + stack_top(distances->exit_costs));
}

/* Recomputes `vertices`. An arc to an unexplored state counts as an exit. */
static void update_distances(DistanceTable *distances) {
    size_t count = distances->exit_costs.count, kept_count = 0;
    distances->vertices.count = 0;
    stack_reserve(distances->vertices, count);
    GoalDistance *vertices = distances->vertices.items;
    for (size_t vertex = 0; vertex < count; vertex++)
        vertices[vertex].exit_cost = distances->exit_costs.items[vertex];
    for (size_t index = 0; index < distances->frontier_arcs.count; index++) {
        Arc arc = distances->frontier_arcs.items[index];
        int target = distances->states.items[arc.to].vertex;
        if (target == UNEXPLORED) {
            vertices[arc.from].exit_cost = MIN(vertices[arc.from].exit_cost, arc.cost);
            distances->frontier_arcs.items[kept_count++] = arc;
        } else {
            stack_push(distances->inner_arcs, (Arc){arc.from, target, arc.cost});
        }
    }
    distances->frontier_arcs.count = kept_count;
    compute_goal_distances(vertices, count, distances->inner_arcs.items, distances->inner_arcs.count);
}

static double get_frontier_cost(DistanceTable *distances) {
    VertexQueue *frontier = &distances->frontier;
    while (frontier->count && distances->states.items[frontier->items[0].vertex].vertex != UNEXPLORED)
        queue_pop(frontier);
    return frontier->count ? frontier->items[0].cost : INFINITY;
}

static void explore_states(DistanceTable *distances, const double *horizon, int64_t limit, int64_t ticks) {
    MemoTable *memo = distances->graph.memo;
    int64_t end_tick = memo->counters->background_ticks + ticks;
    size_t initial_count = distances->states.count, expanded_count = 0;
    while (memo->counters->background_ticks < end_tick && get_frontier_cost(distances) < *horizon) {
        expand_state(distances, &distances->states.items[queue_pop(&distances->frontier).vertex], *horizon,
                     limit);
        memo->counters->background_ticks += (int64_t)distances->graph.action_set->actions.count + 1;
        expanded_count++;
    }
    if (expanded_count) {
        distances->growth = (double)(distances->states.count - initial_count) / (double)expanded_count;
        update_distances(distances);
    }
}

void distance_table_explore(DistanceTable *distances, double horizon, int64_t limit, int64_t ticks) {
    explore_states(distances, &horizon, limit, ticks);
}

bool distance_table_reach_goal(DistanceTable *distances, int64_t limit, int64_t ticks) {
    explore_states(distances, &distances->min_plan_cost, limit, ticks);
    return get_frontier_cost(distances) >= distances->min_plan_cost;
}

const GoalDistance *distance_table_find(const DistanceTable *distances, Term state) {
    const StateBucket *bucket = find_bucket(distances, state);
    int vertex = bucket->term ? distances->states.items[bucket->state].vertex : UNEXPLORED;
    return vertex == UNEXPLORED ? nullptr : &distances->vertices.items[vertex];
}

double get_heuristic_correction(const DistanceTable *distances, uint32_t pending, bool is_wrapper) {
    double correction = distances->call_overhead * pending + is_wrapper + EPSILON;
    return distances->measure == MEASURE_INFERENCES ? correction : 0;
}
