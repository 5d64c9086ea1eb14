#include "graph/core/graph.h"

/* Converts counts, stored at index vertex + 1, into the start offset of each vertex. */
static void compute_prefix_sums(int *offsets, int vertex_count) {
    for (int vertex = 0; vertex < vertex_count; vertex++)
        offsets[vertex + 1] += offsets[vertex];
}

/* A stable counting sort by the lower endpoint places each duplicate after its original. */
static bool *find_duplicate_edges(const Edge *edges, int count, int vertex_count) {
    g_autofree int *next = g_new0(int, vertex_count + 1);
    g_autofree int *order = g_new0(int, count + 1);
    g_autofree int *seen_from = g_new0(int, vertex_count + 1);
    bool *is_duplicate = g_new0(bool, count + 1);
    for (int i = 0; i < count; i++)
        next[MIN(edges[i].from, edges[i].to) + 1]++;
    compute_prefix_sums(next, vertex_count);
    for (int i = 0; i < count; i++)
        order[next[MIN(edges[i].from, edges[i].to)]++] = i;
    for (int i = 0; i < count; i++) {
        Edge edge = edges[order[i]];
        int lower = MIN(edge.from, edge.to), higher = MAX(edge.from, edge.to);
        is_duplicate[order[i]] = seen_from[higher] == lower + 1;
        seen_from[higher] = lower + 1;
    }
    return is_duplicate;
}

static void remove_loops_and_duplicates(Graph *graph, int listed_count) {
    g_autofree bool *is_duplicate = find_duplicate_edges(graph->edges, listed_count, graph->vertex_count);
    GArray *loop_vertices = g_array_new(false, false, sizeof(int));
    int kept_count = 0;
    for (int i = 0; i < listed_count; i++) {
        Edge edge = graph->edges[i];
        if (edge.from == edge.to && !is_duplicate[i])
            g_array_append_val(loop_vertices, edge.from);
        graph->edges[kept_count] = edge;
        kept_count += (edge.from != edge.to) & !is_duplicate[i];
    }
    graph->edge_count = kept_count;
    graph->loop_count = (int)loop_vertices->len;
    graph->duplicate_count = listed_count - kept_count - graph->loop_count;
    graph->loop_vertices = (int *)g_array_free(loop_vertices, false);
}

/* Adds the reverse of each arc of `vertex` from `arc` up to `end`. `next` holds each vertex's first free
 * index. */
static void add_reverse_arcs(Graph *graph, int vertex, int arc, int end, int *next) {
    for (; arc < end; arc++) {
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): the caller has filled this range
        int reverse_arc = next[graph->neighbours[arc]]++;
        graph->neighbours[reverse_arc] = vertex;
        graph->incident[reverse_arc] = graph->incident[arc];
    }
}

/* Stores each edge at its lower endpoint, then transposes twice. Each transposition visits the vertices in
 * order, so the adjacency lists end up sorted without a comparison sort. */
static void build_adjacency(Graph *graph) {
    int vertex_count = graph->vertex_count;
    int *offsets = graph->offsets = g_new0(int, vertex_count + 1);
    int *neighbours = graph->neighbours = g_new(int, 2 * graph->edge_count + 1);
    int *incident = graph->incident = g_new(int, 2 * graph->edge_count + 1);
    for (int i = 0; i < graph->edge_count; i++) {
        offsets[graph->edges[i].from + 1]++;
        offsets[graph->edges[i].to + 1]++;
    }
    compute_prefix_sums(offsets, vertex_count);
    g_autofree int *next = g_memdup2(offsets, (vertex_count + 1) * sizeof(int));
    g_autofree int *higher = g_memdup2(offsets + 1, vertex_count * sizeof(int));
    for (int i = 0; i < graph->edge_count; i++) {
        Edge edge = graph->edges[i];
        int arc = --higher[MIN(edge.from, edge.to)];
        neighbours[arc] = MAX(edge.from, edge.to);
        incident[arc] = i;
    }
    for (int vertex = 0; vertex < vertex_count; vertex++)
        add_reverse_arcs(graph, vertex, higher[vertex], offsets[vertex + 1], next);
    for (int vertex = 0; vertex < vertex_count; vertex++)
        add_reverse_arcs(graph, vertex, offsets[vertex], higher[vertex], next);
}

Graph *graph_new(EdgeList *list) {
    Graph *graph = g_new(Graph, 1);
    *graph = (Graph){.vertex_count = list->vertex_count,
                     .edges = g_steal_pointer(&list->edges.items),
                     .names = list->names,
                     .format = list->format,
                     .warning = list->warning,
                     .heading_count = list->heading_count,
                     .comment_count = list->comment_count};
    if (list->simple)
        graph->edge_count = (int)list->edges.count;
    else
        remove_loops_and_duplicates(graph, (int)list->edges.count);
    list->names = (VertexNames){0};
    edge_list_free(list);
    build_adjacency(graph);
    return graph;
}

void graph_free(Graph *graph) {
    if (!graph)
        return;
    g_free(graph->edges);
    g_free(graph->offsets);
    g_free(graph->neighbours);
    g_free(graph->incident);
    g_free(graph->loop_vertices);
    vertex_names_clear(&graph->names);
    g_free(graph);
}

int graph_find_edge(const Graph *graph, int one, int other) {
    int owner = graph_get_degree(graph, one) <= graph_get_degree(graph, other) ? one : other;
    int neighbour = one ^ other ^ owner, low = graph->offsets[owner], high = graph->offsets[owner + 1];
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (graph->neighbours[middle] == neighbour)
            return graph->incident[middle];
        if (graph->neighbours[middle] < neighbour)
            low = middle + 1;
        else
            high = middle;
    }
    return -1;
}

Graph *graph_build_complement(const Graph *graph, GError **error) {
    int count = graph->vertex_count;
    if ((int64_t)count * (count - 1) / 2 - graph->edge_count > MAX_EDGES) {
        fail(error, "the complement has more than the limit of %d edges; use a smaller graph", MAX_EDGES);
        return nullptr;
    }
    EdgeList *list = edge_list_new_simple(count, graph->format);
    list->names = vertex_names_copy(&graph->names, count);
    list->heading_count = graph->heading_count;
    list->comment_count = graph->comment_count;
    for (int vertex = 0; vertex < count; vertex++)
        for (int other = 0, arc = graph->offsets[vertex]; other < count; other++) {
            if (arc < graph->offsets[vertex + 1] && graph->neighbours[arc] == other)
                arc++;
            else if (other > vertex)
                edge_list_add(list, vertex, other);
        }
    return graph_new(list);
}

Graph *graph_induce_subgraph(const Graph *graph, const bool *is_selected) {
    EdgeList *list = edge_list_new_simple(0, graph->format);
    g_autofree int *new_index = g_new0(int, graph->vertex_count + 1);
    list->names.numbers = g_new(int64_t, graph->vertex_count + 1);
    for (int vertex = 0; vertex < graph->vertex_count; vertex++)
        if (is_selected[vertex]) {
            list->names.numbers[list->vertex_count] = vertex;
            new_index[vertex] = list->vertex_count++;
        }
    for (int i = 0; i < graph->edge_count; i++)
        if (is_selected[graph->edges[i].from] && is_selected[graph->edges[i].to])
            edge_list_add(list, new_index[graph->edges[i].from], new_index[graph->edges[i].to]);
    return graph_new(list);
}

/* Breadth-first search. Converting the graph for igraph would take ten times as long. */
int graph_label_components(const Graph *graph, int *component) {
    g_autofree bool *visited = g_new0(bool, graph->vertex_count + 1);
    g_autofree int *queue = g_new(int, graph->vertex_count + 1);
    int count = 0;
    for (int start = 0; start < graph->vertex_count; start++) {
        if (visited[start])
            continue;
        visited[queue[0] = start] = true;
        for (int i = 0, length = 1; i < length; i++) {
            if (component)
                component[queue[i]] = count;
            FOR_EACH_ARC(arc, graph, queue[i])
            if (!visited[graph->neighbours[arc]])
                visited[queue[length++] = graph->neighbours[arc]] = true;
        }
        count++;
    }
    return count;
}

GPtrArray *graph_split_components(Graph *graph) {
    GPtrArray *components = g_ptr_array_new_with_free_func((GDestroyNotify)graph_free);
    g_autofree int *component = g_new0(int, graph->vertex_count + 1);
    g_autofree int *new_index = g_new0(int, graph->vertex_count + 1);
    int count = graph_label_components(graph, component);
    if (count == 1) {
        g_ptr_array_add(components, graph);
        return components;
    }
    g_autofree EdgeList **lists = g_new0(EdgeList *, count + 1);
    for (int i = 0; i < count; i++)
        lists[i] = edge_list_new_simple(0, graph->format);
    for (int vertex = 0; vertex < graph->vertex_count; vertex++)
        new_index[vertex] = lists[component[vertex]]->vertex_count++;
    for (int i = 0; i < count; i++)
        lists[i]->names.numbers = g_new(int64_t, lists[i]->vertex_count);
    for (int vertex = 0; vertex < graph->vertex_count; vertex++)
        lists[component[vertex]]->names.numbers[new_index[vertex]] = get_vertex_number(&graph->names, vertex);
    for (int i = 0; i < graph->edge_count; i++) {
        Edge edge = graph->edges[i];
        edge_list_add(lists[component[edge.from]], new_index[edge.from], new_index[edge.to]);
    }
    for (int i = 0; i < count; i++)
        g_ptr_array_add(components, graph_new(lists[i]));
    graph_free(graph);
    return components;
}

static void append_count(GString *text, const char *format, long count, const char *singular,
                         const char *plural) {
    g_autofree char *phrase = g_strdup_printf("%ld %s", count, count == 1 ? singular : plural);
    g_string_append_printf(text, format, phrase);
}

char *graph_describe(const Graph *graph) {
    GString *text = g_string_new(nullptr);
    append_count(text, "%s", graph->vertex_count, "vertex", "vertices");
    append_count(text, " and %s", graph->edge_count, "edge", "edges");
    g_string_append_printf(text, " (%s)", graph->format);
    if (graph->loop_count)
        append_count(text, "; %s", graph->loop_count, "loop", "loops");
    if (graph->duplicate_count)
        append_count(text, "; %s merged", graph->duplicate_count, "repeated edge", "repeated edges");
    if (graph->heading_count)
        append_count(text, "; %s skipped", graph->heading_count, "heading row", "heading rows");
    if (graph->comment_count)
        append_count(text, "; %s skipped", graph->comment_count, "comment row", "comment rows");
    return g_string_free(text, false);
}
