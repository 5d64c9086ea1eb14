/* The rules are those of Akiba and Iwata's branch-and-reduce solver: degree one and two, unconfined vertices
 * (which include the dominating ones) and the LP. */
#include "graph/heuristics/vertex_cover/kernel.h"

#include "graph/heuristics/vertex_cover/relaxation.h"

/* `middle` had only `kept` and `merged` as neighbours; `kept` now represents both. */
typedef struct {
    int middle, kept, merged;
} VertexFold;

typedef struct {
    int *neighbours; /* may include removed vertices */
    int length;
    int capacity; /* 0 while the list is in the shared buffer */
    int degree;
} KernelVertex;

typedef struct {
    HeuristicRun *run;
    CoverKernel *kernel;
    KernelVertex *vertices;
    int *neighbour_buffer;
    bool *is_removed;
    STACK_OF(int) low_degree_vertices; /* vertices whose degree has fallen below 3 */
    /* For the confinement test: the set's neighbours, and each vertex's edge count into the set. */
    int *border, *edges_into_set;
    int border_count;
    int64_t ticks;
} KernelReducer;

constexpr int IN_SET_FLAG = 1 << 30;
constexpr int MAX_CONFINING_SET_VERTICES = 12;
constexpr int MAX_TICKS_PER_EDGE = 300;
constexpr int MAX_SMALL_GRAPH_VERTICES = 512;
constexpr int MIN_DENSE_EDGES_PER_VERTEX = 16;

/* Returns neighbour `index` of `vertex`, or -1 past the end. Deletes removed vertices from the list
 * lazily. */
static inline int get_neighbour(KernelReducer *reducer, int vertex, int index) {
    KernelVertex *owner = &reducer->vertices[vertex];
    reducer->ticks++;
    while (index < owner->length && reducer->is_removed[owner->neighbours[index]])
        owner->neighbours[index] = owner->neighbours[--owner->length];
    return index < owner->length ? owner->neighbours[index] : -1;
}

static void remove_vertex(KernelReducer *reducer, int vertex) {
    reducer->is_removed[vertex] = true;
    for (int index = 0, other; (other = get_neighbour(reducer, vertex, index)) >= 0; index++)
        if (--reducer->vertices[other].degree < 3)
            stack_push(reducer->low_degree_vertices, other);
}

static void add_to_cover(KernelReducer *reducer, int vertex) {
    reducer->run->chosen[vertex] = true;
    reducer->kernel->size_offset++;
    remove_vertex(reducer, vertex);
}

static bool are_adjacent(KernelReducer *reducer, int one, int other) {
    int owner = reducer->vertices[one].degree < reducer->vertices[other].degree ? one : other;
    for (int index = 0, found; (found = get_neighbour(reducer, owner, index)) >= 0; index++)
        if (found == (one ^ other ^ owner))
            return true;
    return false;
}

static void add_neighbour(KernelVertex *vertex, int neighbour) {
    if (vertex->length >= vertex->capacity) {
        int *larger = g_new(int, 2 * vertex->length + 4);
        memcpy(larger, vertex->neighbours, vertex->length * sizeof(int));
        if (vertex->capacity)
            g_free(vertex->neighbours);
        vertex->neighbours = larger;
        vertex->capacity = 2 * vertex->length + 4;
    }
    vertex->neighbours[vertex->length++] = neighbour;
    vertex->degree++;
}

static void fold_vertex(KernelReducer *reducer, int middle, int one, int other) {
    int kept = reducer->vertices[one].degree < reducer->vertices[other].degree ? other : one;
    VertexFold record = {middle, kept, one ^ other ^ kept};
    g_array_append_val(reducer->kernel->folds, record);
    reducer->kernel->size_offset++;
    remove_vertex(reducer, middle);
    for (int index = 0, next; (next = get_neighbour(reducer, record.merged, index)) >= 0; index++)
        if (!are_adjacent(reducer, kept, next)) {
            add_neighbour(&reducer->vertices[kept], next);
            add_neighbour(&reducer->vertices[next], kept);
        }
    remove_vertex(reducer, record.merged);
}

/* The expensive rules stop at this limit, so that the reductions take linear time on any graph. */
static bool has_tick_budget(const KernelReducer *reducer) {
    return reducer->ticks < (int64_t)MAX_TICKS_PER_EDGE * reducer->run->graph->edge_count;
}

static void reduce_low_degrees(KernelReducer *reducer) {
    for (size_t i = 0; i < reducer->low_degree_vertices.count; i++) {
        int vertex = reducer->low_degree_vertices.items[i], degree = reducer->vertices[vertex].degree;
        if (reducer->is_removed[vertex] || degree > (has_tick_budget(reducer) ? 2 : 1))
            continue;
        int one = get_neighbour(reducer, vertex, 0), other = get_neighbour(reducer, vertex, 1);
        if (degree == 0)
            reducer->is_removed[vertex] = true;
        else if (degree == 1 || are_adjacent(reducer, one, other))
            add_to_cover(reducer, one);
        else
            fold_vertex(reducer, vertex, one, other);
    }
    reducer->low_degree_vertices.count = 0;
}

static void add_edges_into_set(KernelReducer *reducer, int vertex, int amount) {
    if (!reducer->edges_into_set[vertex])
        reducer->border[reducer->border_count++] = vertex;
    reducer->edges_into_set[vertex] += amount;
}

/* Counts, up to 2, the neighbours of `vertex` outside the set and its border; *last receives one of them. */
static int count_exterior_neighbours(KernelReducer *reducer, int vertex, int *last) {
    int count = 0;
    for (int index = 0, next; count < 2 && (next = get_neighbour(reducer, vertex, index)) >= 0; index++)
        if (!reducer->edges_into_set[next]) {
            *last = next;
            count++;
        }
    return count;
}

/* Assumes that no minimum cover contains `vertex`, and extends the set of vertices that none can contain. A
 * border vertex with one edge into the set and none outside could replace that member, which is a
 * contradiction. */
static bool is_unconfined(KernelReducer *reducer, int vertex) {
    bool contradiction = false;
    for (int size = 0, next = vertex; next >= 0 && !contradiction && size < MAX_CONFINING_SET_VERTICES;
         size++) {
        add_edges_into_set(reducer, next, IN_SET_FLAG);
        for (int index = 0, other; (other = get_neighbour(reducer, next, index)) >= 0; index++)
            add_edges_into_set(reducer, other, 1);
        next = -1;
        for (int i = 0, last = -1; i < reducer->border_count && !contradiction; i++) {
            int member = reducer->border[i];
            int exterior_count =
                reducer->edges_into_set[member] == 1 ? count_exterior_neighbours(reducer, member, &last) : 2;
            contradiction = exterior_count == 0;
            if (exterior_count == 1 && next < 0)
                next = last;
        }
    }
    while (reducer->border_count > 0)
        reducer->edges_into_set[reducer->border[--reducer->border_count]] = 0;
    return contradiction;
}

/* On a small, dense graph a full round of failed tests takes longer than the search for a cover, so the ticks
 * before the first success are limited. */
static int64_t get_initial_tick_limit(const Graph *graph) {
    bool dense = graph->vertex_count <= MAX_SMALL_GRAPH_VERTICES &&
                 graph->edge_count >= MIN_DENSE_EDGES_PER_VERTEX * graph->vertex_count;
    return dense ? graph->edge_count : INT64_MAX;
}

static bool take_unconfined(KernelReducer *reducer) {
    const Graph *graph = reducer->run->graph;
    int initial_offset = reducer->kernel->size_offset;
    int64_t tick_limit = initial_offset == 0 ? get_initial_tick_limit(graph) : INT64_MAX;
    for (int vertex = 0;
         vertex < graph->vertex_count && has_tick_budget(reducer) && reducer->ticks < tick_limit; vertex++)
        if (!reducer->is_removed[vertex] && is_unconfined(reducer, vertex)) {
            add_to_cover(reducer, vertex);
            reduce_low_degrees(reducer);
            tick_limit = INT64_MAX;
        }
    return reducer->kernel->size_offset > initial_offset;
}

static Graph *build_remaining_graph(KernelReducer *reducer) {
    int count = reducer->run->graph->vertex_count;
    EdgeList *list = edge_list_new_simple(0, "kernel");
    g_autofree int *new_indices = g_new0(int, count + 1);
    list->names.numbers = g_new(int64_t, count + 1);
    for (int vertex = 0; vertex < count; vertex++) {
        if (reducer->is_removed[vertex])
            continue;
        list->names.numbers[list->vertex_count] = vertex;
        new_indices[vertex] = list->vertex_count++;
        for (int index = 0, other; (other = get_neighbour(reducer, vertex, index)) >= 0; index++)
            if (other < vertex)
                edge_list_add(list, new_indices[other], new_indices[vertex]);
    }
    return graph_new(list);
}

static bool take_lp_ones(KernelReducer *reducer, const Graph *remaining) {
    g_autoptr(Relaxation) relaxation = relaxation_new(remaining);
    g_autofree Matching *matching = matching_new(remaining);
    int count;
    const int *ones = relaxation_find_ones(relaxation, matching, &count);
    for (int i = 0; i < count; i++)
        add_to_cover(reducer, (int)remaining->names.numbers[ones[i]]);
    reducer->ticks += relaxation_drain_ticks(relaxation);
    return count > 0;
}

static void apply_reductions(KernelReducer *reducer) {
    do {
        reduce_low_degrees(reducer);
        while (!run_is_timed_out(reducer->run) && take_unconfined(reducer))
            continue;
        graph_free(reducer->kernel->graph);
        reducer->kernel->graph = build_remaining_graph(reducer);
    } while (has_tick_budget(reducer) && !run_is_timed_out(reducer->run) &&
             take_lp_ones(reducer, reducer->kernel->graph));
}

CoverKernel *kernel_new(HeuristicRun *run) {
    const Graph *graph = run->graph;
    int count = graph->vertex_count;
    CoverKernel *kernel = g_new0(CoverKernel, 1);
    kernel->folds = g_array_new(false, false, sizeof(VertexFold));
    KernelReducer reducer = {.run = run,
                             .kernel = kernel,
                             .vertices = g_new0(KernelVertex, count + 1),
                             .neighbour_buffer =
                                 g_memdup2(graph->neighbours, (2 * graph->edge_count + 1) * sizeof(int)),
                             .is_removed = g_new0(bool, count + 1),
                             .border = g_new0(int, count + 1),
                             .edges_into_set = g_new0(int, count + 1)};
    for (int vertex = 0; vertex < count; vertex++) {
        int degree = graph_get_degree(graph, vertex);
        reducer.vertices[vertex] =
            (KernelVertex){reducer.neighbour_buffer + graph->offsets[vertex], degree, 0, degree};
        if (degree < 3)
            stack_push(reducer.low_degree_vertices, vertex);
    }
    apply_reductions(&reducer);
    run->evaluations += kernel->size_offset;
    for (int vertex = 0; vertex < count; vertex++)
        if (reducer.vertices[vertex].capacity)
            g_free(reducer.vertices[vertex].neighbours);
    g_free(reducer.vertices);
    g_free(reducer.neighbour_buffer);
    g_free(reducer.is_removed);
    g_free(reducer.low_degree_vertices.items);
    g_free(reducer.border);
    g_free(reducer.edges_into_set);
    return kernel;
}

void kernel_free(CoverKernel *kernel) {
    graph_free(kernel->graph);
    g_array_unref(kernel->folds);
    g_free(kernel);
}

void kernel_lift(const CoverKernel *kernel, bool *chosen) {
    for (guint i = kernel->folds->len; i-- > 0;) {
        VertexFold fold = g_array_index(kernel->folds, VertexFold, i);
        chosen[fold.merged] = chosen[fold.kept];
        chosen[fold.middle] = !chosen[fold.kept];
    }
}
