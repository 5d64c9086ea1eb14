#include "graph/heuristics/vertex_cover/relaxation.h"

#include "graph/heuristics/vertex_cover/bidirectional_search.h"

struct Relaxation {
    const Graph *graph;
    int *roots; /* left copies from which an augmenting path may start */
    int root_count;
    BidirectionalSearch *bidirectional; /* created by relaxation_take(), which keeps `roots` complete */
    int64_t *visited;                   /* by right copy: the last phase that visited it */
    int64_t phase, ticks;
    int *reached; /* the right copies visited in this phase */
    int reached_count;
    int *path, *tried; /* the search stack: left copies, and how many neighbours each has tried */
};

Relaxation *relaxation_new(const Graph *graph) {
    int capacity = graph->vertex_count + 1;
    Relaxation *relaxation = g_new(Relaxation, 1);
    *relaxation = (Relaxation){.graph = graph,
                               .roots = g_new(int, capacity),
                               .visited = g_new0(int64_t, capacity),
                               .reached = g_new(int, capacity),
                               .path = g_new(int, capacity),
                               .tried = g_new(int, capacity)};
    return relaxation;
}

void relaxation_free(Relaxation *relaxation) {
    g_clear_pointer(&relaxation->bidirectional, bidirectional_search_free);
    g_free(relaxation->roots);
    g_free(relaxation->visited);
    g_free(relaxation->reached);
    g_free(relaxation->path);
    g_free(relaxation->tried);
    g_free(relaxation);
}

int64_t relaxation_drain_ticks(Relaxation *relaxation) {
    int64_t ticks = relaxation->ticks;
    relaxation->ticks = 0;
    return ticks;
}

size_t matching_get_byte_count(const Graph *graph) {
    return sizeof(Matching) + 2 * sizeof(int) * graph->vertex_count;
}

Matching *matching_new(const Graph *graph) {
    Matching *matching = g_malloc0(matching_get_byte_count(graph));
    for (int copy = 0; copy < 2 * graph->vertex_count; copy++)
        matching->mates[copy] = UNMATCHED;
    return matching;
}

void matching_flip(const Graph *graph, Matching *matching, int vertex) {
    int *left = matching->mates, *right = left + graph->vertex_count;
    if (left[vertex] >= 0) {
        right[left[vertex]] = UNMATCHED;
        matching->size--;
    }
    if (right[vertex] >= 0) {
        left[right[vertex]] = UNMATCHED;
        matching->size--;
    }
    left[vertex] = right[vertex] = left[vertex] == TAKEN ? UNMATCHED : TAKEN;
}

static int find_unmatched_neighbour(Relaxation *relaxation, const int *right, int vertex) {
    relaxation->ticks += 1 + graph_get_degree(relaxation->graph, vertex);
    FOR_EACH_ARC(arc, relaxation->graph, vertex)
    if (right[relaxation->graph->neighbours[arc]] == UNMATCHED)
        return relaxation->graph->neighbours[arc];
    return -1;
}

/* Returns the next matched right copy not visited in this phase, or -1. Phases alternate their direction
 * through the neighbour lists, which keeps the phase count small (Duff, Kaya and Uçar). */
static int find_unvisited_neighbour(Relaxation *relaxation, const int *right, int depth) {
    const Graph *graph = relaxation->graph;
    int vertex = relaxation->path[depth], degree = graph_get_degree(graph, vertex);
    const int *neighbours = graph->neighbours + graph->offsets[vertex];
    for (int tried = relaxation->tried[depth]; tried < degree; tried++) {
        int neighbour = neighbours[relaxation->phase % 2 ? tried : degree - 1 - tried];
        if (right[neighbour] >= 0 && relaxation->visited[neighbour] != relaxation->phase) {
            relaxation->tried[depth] = tried + 1;
            relaxation->visited[neighbour] = relaxation->phase;
            relaxation->reached[relaxation->reached_count++] = neighbour;
            return neighbour;
        }
    }
    return -1;
}

/* Pothen and Fan's depth-first search with look-ahead. */
static bool augment_from(Relaxation *relaxation, Matching *matching, int start) {
    int *left = matching->mates, *right = left + relaxation->graph->vertex_count;
    int depth = 0, end = find_unmatched_neighbour(relaxation, right, start);
    relaxation->path[0] = start;
    relaxation->tried[0] = 0;
    while (end < 0) {
        int next = find_unvisited_neighbour(relaxation, right, depth);
        if (next >= 0) {
            relaxation->path[++depth] = right[next];
            relaxation->tried[depth] = 0;
            end = find_unmatched_neighbour(relaxation, right, right[next]);
        } else if (depth-- == 0)
            return false;
    }
    for (; depth >= 0; depth--) {
        int vertex = relaxation->path[depth], released = left[vertex];
        left[vertex] = end;
        right[end] = vertex;
        end = released;
    }
    matching->size++;
    return true;
}

/* The last phase finds no augmenting path, so `reached` then holds every reachable right copy. */
static void augment_from_roots(Relaxation *relaxation, Matching *matching) {
    for (int previous_size = -1; matching->size > previous_size;) {
        int kept_count = 0;
        previous_size = matching->size;
        relaxation->phase++;
        relaxation->reached_count = 0;
        for (int i = 0; i < relaxation->root_count; i++) {
            int vertex = relaxation->roots[i];
            /* A search that fails before the phase has reached anything began at an isolated vertex. */
            if (matching->mates[vertex] == UNMATCHED && !augment_from(relaxation, matching, vertex) &&
                relaxation->reached_count > 0)
                relaxation->roots[kept_count++] = vertex;
        }
        relaxation->root_count = kept_count;
    }
}

void relaxation_repair(Relaxation *relaxation, Matching *matching) {
    int count = 0;
    for (int vertex = 0; vertex < relaxation->graph->vertex_count; vertex++) {
        relaxation->roots[count] = vertex;
        count += matching->mates[vertex] == UNMATCHED;
    }
    relaxation->root_count = count;
    augment_from_roots(relaxation, matching);
}

void relaxation_take(Relaxation *relaxation, Matching *matching, int vertex) {
    int released = matching->mates[relaxation->graph->vertex_count + vertex];
    if (!relaxation->bidirectional)
        relaxation->bidirectional = bidirectional_search_new(relaxation->graph);
    record_unmatched_mates(relaxation->bidirectional, matching, vertex);
    matching_flip(relaxation->graph, matching, vertex);
    if (released >= 0)
        relaxation->roots[relaxation->root_count++] = released;
}

/* By König's theorem the vertices of value 1 are the right copies that alternating paths reach from the
 * unmatched left ones. */
const int *relaxation_find_ones(Relaxation *relaxation, Matching *matching, int *count) {
    if (relaxation->bidirectional) {
        relaxation->ticks += repair_matching(relaxation->bidirectional, matching);
        augment_from_roots(relaxation, matching);
    } else
        relaxation_repair(relaxation, matching);
    *count = relaxation->reached_count;
    return relaxation->reached;
}

int compute_doubled_lp_value(const Graph *graph) {
    g_autoptr(Relaxation) relaxation = relaxation_new(graph);
    g_autofree Matching *matching = matching_new(graph);
    relaxation_repair(relaxation, matching);
    return matching->size;
}
