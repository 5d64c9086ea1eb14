#include "graph/heuristics/vertex_cover/residual.h"

static int count_outside(const ResidualGraph *residual, int vertex) {
    int count = 0;
    FOR_EACH_ARC(arc, residual->graph, vertex)
    count += !residual->taken[residual->graph->neighbours[arc]];
    return count;
}

ResidualGraph *residual_new(HeuristicRun *run) {
    const Graph *graph = run->graph;
    ResidualGraph *residual = g_new(ResidualGraph, 1);
    *residual = (ResidualGraph){.run = run,
                                .graph = graph,
                                .taken = run->chosen,
                                .degrees = g_new0(int, graph->vertex_count + 1),
                                .log = g_new(int, graph->vertex_count + graph->edge_count + 1)};
    for (int vertex = 0; vertex < graph->vertex_count; vertex++)
        residual->size += run->chosen[vertex];
    int64_t degree_sum = 0;
    for (int vertex = 0; vertex < graph->vertex_count; vertex++)
        degree_sum += residual->degrees[vertex] = residual->size == 0   ? graph_get_degree(graph, vertex)
                                                  : run->chosen[vertex] ? 0
                                                                        : count_outside(residual, vertex);
    residual->uncovered = (int)(degree_sum / 2);
    run->evaluations += graph->edge_count;
    return residual;
}

void residual_free(ResidualGraph *residual) {
    for (int order = 0; order < ORDER_COUNT; order++)
        min_tree_clear(&residual->queues[order].tree);
    g_clear_pointer(&residual->relaxation, relaxation_free);
    g_free(residual->matching);
    g_free(residual->edge_pool);
    g_free(residual->signatures);
    g_free(residual->outside_counts);
    g_free(residual->log);
    g_free(residual->degrees);
    g_free(residual);
}

void residual_flip(ResidualGraph *residual, int vertex) {
    residual->taken[vertex] = !residual->taken[vertex];
    residual->size += residual->taken[vertex] ? 1 : -1;
    residual->run->evaluations += 1 + graph_get_degree(residual->graph, vertex);
    if (residual->flipped)
        g_array_append_val(residual->flipped, vertex);
    if (!residual->outside_counts)
        return;
    int change = residual->taken[vertex] ? -1 : 1;
    FOR_EACH_ARC(arc, residual->graph, vertex)
    residual->outside_counts[residual->graph->neighbours[arc]] += change;
}

const int *residual_get_outside_counts(ResidualGraph *residual) {
    const Graph *graph = residual->graph;
    residual->run->evaluations += graph->vertex_count;
    if (residual->outside_counts)
        return residual->outside_counts;
    residual->outside_counts = g_new0(int, graph->vertex_count + 1);
    for (int vertex = 0; vertex < graph->vertex_count; vertex++)
        if (!residual->taken[vertex])
            FOR_EACH_ARC(arc, graph, vertex)
    residual->outside_counts[graph->neighbours[arc]]++;
    residual->run->evaluations += graph->edge_count;
    return residual->outside_counts;
}

void residual_take(ResidualGraph *residual, int vertex) {
    if (residual->taken[vertex])
        return;
    residual_flip(residual, vertex);
    if (residual->degrees[vertex] == 0)
        return;
    int length = residual->log_length;
    FOR_EACH_ARC(arc, residual->graph, vertex) {
        int neighbour = residual->log[length] = residual->graph->neighbours[arc];
        residual->degrees[neighbour] -= !residual->taken[neighbour];
        length += !residual->taken[neighbour];
    }
    residual->log[length] = vertex;
    residual->log_length = length + 1;
    residual->uncovered -= residual->degrees[vertex];
    residual->degrees[vertex] = 0;
    if (residual->matching)
        relaxation_take(residual->relaxation, residual->matching, vertex);
}

/* The low 32 bits hold `vertex`, so the minimum key identifies its vertex. */
static int64_t get_queue_key(const ResidualGraph *residual, VertexOrder order, int vertex) {
    int degree = residual->degrees[vertex];
    int64_t rank = order == ORDER_HIGHEST_DEGREE  ? INT32_MAX - degree
                   : order == ORDER_LOWEST_DEGREE ? degree
                                                  : 0;
    return degree == 0 ? MIN_TREE_ABSENT : rank << 32 | vertex;
}

static void rebuild_queue(ResidualGraph *residual, VertexOrder order) {
    VertexQueue *queue = &residual->queues[order];
    if (!queue->tree.keys)
        queue->tree = min_tree_new(residual->graph->vertex_count);
    queue->log_position = residual->log_length;
    for (int vertex = 0; vertex < residual->graph->vertex_count; vertex++)
        queue->tree.keys[vertex] = get_queue_key(residual, order, vertex);
    min_tree_rebuild(&queue->tree);
    residual->run->evaluations += residual->graph->vertex_count;
}

/* Increased keys are updated lazily, when they reach the front; by then they have often increased again. */
int residual_next_vertex(ResidualGraph *residual, VertexOrder order) {
    VertexQueue *queue = &residual->queues[order];
    MinTree *tree = &queue->tree;
    if (!tree->keys || (order == ORDER_LOWEST_DEGREE &&
                        residual->log_length - queue->log_position > residual->graph->vertex_count))
        rebuild_queue(residual, order);
    residual->run->evaluations += residual->log_length - queue->log_position;
    for (int i = queue->log_position; order != ORDER_HIGHEST_DEGREE && i < residual->log_length; i++) {
        int vertex = residual->log[i];
        int64_t key = get_queue_key(residual, order, vertex);
        if (key < tree->keys[vertex])
            min_tree_set(tree, vertex, key);
    }
    queue->log_position = residual->log_length;
    for (int64_t min_key; (min_key = min_tree_get_min_key(tree)) != MIN_TREE_ABSENT;) {
        int vertex = (int)(min_key & INT32_MAX);
        int64_t key = get_queue_key(residual, order, vertex);
        min_tree_set(tree, vertex, order == ORDER_CHANGED ? MIN_TREE_ABSENT : key);
        if (key == min_key)
            return vertex;
    }
    return -1;
}
