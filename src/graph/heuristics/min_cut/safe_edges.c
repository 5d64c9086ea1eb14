/* Scans the vertices in maximum-adjacency order: the next vertex has the most edges to the scanned ones. The
 * k-th such edge of a vertex has k edge-disjoint paths between its endpoints, so no cut smaller than k
 * contains it. This remains true when counts are capped at the best cut (Henzinger, Noe and Schulz). */
#include "graph/heuristics/min_cut/cuts.h"

constexpr int SCANNED = -1;
constexpr int NO_ENTRY = -1;

typedef struct {
    int vertex, next;
} BucketEntry;

/* A bucket queue with one stack per count. A vertex is pushed again when its count rises; stale entries are
 * skipped. */
typedef struct {
    int *tops;
    BucketEntry *entries;
    int used, highest;
} BucketQueue;

static void push_vertex(BucketQueue *buckets, int vertex, int count) {
    buckets->entries[buckets->used] = (BucketEntry){vertex, buckets->tops[count]};
    buckets->tops[count] = buckets->used++;
    buckets->highest = MAX(buckets->highest, count);
}

static int pop_unscanned(BucketQueue *buckets, const int *adjacency_counts) {
    for (;;) {
        while (buckets->tops[buckets->highest] == NO_ENTRY)
            buckets->highest--;
        BucketEntry entry = buckets->entries[buckets->tops[buckets->highest]];
        buckets->tops[buckets->highest] = entry.next;
        if (adjacency_counts[entry.vertex] != SCANNED)
            return entry.vertex;
    }
}

/* A cut that the scan evaluates at no extra cost: a single vertex, or a prefix of the scan order. */
typedef struct {
    int64_t size;
    int first, end; /* one side, as a range of the scan order */
} ScanCut;

static ScanCut scan_max_adjacency(const Multigraph *graph, int *order, DisjointSets *sets) {
    int count = graph->vertex_count, cap = (int)graph->run->value;
    g_auto(AdjacencyLists) adjacency = adjacency_lists_new(count, graph->edges, graph->edge_count);
    g_autofree int *adjacency_counts = g_new0(int, count), *tops = g_new(int, cap + 1);
    g_autofree BucketEntry *entries = g_new0(BucketEntry, graph->edge_count + 1);
    BucketQueue buckets = {memset(tops, NO_ENTRY, (cap + 1) * sizeof(int)), .entries = entries};
    push_vertex(&buckets, (int)random_below(&graph->run->random, count), 0);
    ScanCut best = {.size = cap};
    for (int scanned = 0, boundary = 0; scanned < count; scanned++) {
        int vertex = order[scanned] = pop_unscanned(&buckets, adjacency_counts);
        int degree = adjacency.offsets[vertex + 1] - adjacency.offsets[vertex];
        boundary += degree - 2 * adjacency_counts[vertex];
        adjacency_counts[vertex] = SCANNED;
        if (degree < best.size)
            best = (ScanCut){degree, scanned, scanned + 1};
        if (boundary < best.size && scanned + 1 < count)
            best = (ScanCut){boundary, 0, scanned + 1};
        for (int arc = adjacency.offsets[vertex]; arc < adjacency.offsets[vertex + 1]; arc++) {
            int neighbour = adjacency.neighbours[arc];
            if (adjacency_counts[neighbour] == SCANNED)
                continue;
            if (++adjacency_counts[neighbour] <= cap)
                push_vertex(&buckets, neighbour, adjacency_counts[neighbour]);
            if (adjacency_counts[neighbour] >= best.size)
                disjoint_sets_union(sets, vertex, neighbour);
        }
    }
    return best;
}

void contract_safe_edges(Multigraph *graph) {
    g_auto(DisjointSets) sets = disjoint_sets_new(graph->vertex_count);
    g_autofree int *order = g_new(int, graph->vertex_count);
    ScanCut best = scan_max_adjacency(graph, order, &sets);
    graph->run->evaluations += graph->edge_count;
    if (best.size < graph->run->value) {
        g_autofree bool *side = g_new0(bool, graph->vertex_count);
        for (int index = best.first; index < best.end; index++)
            side[order[index]] = true;
        multigraph_record_cut(graph, side, best.size);
    }
    multigraph_contract(graph, &sets);
}
