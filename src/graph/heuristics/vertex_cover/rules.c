#include "graph/heuristics/vertex_cover/rules.h"

#include "graph/heuristics/vertex_cover/improve.h"

static bool pick_greedy(ResidualGraph *residual) {
    residual_take(residual, residual_next_vertex(residual, ORDER_HIGHEST_DEGREE));
    return true;
}

static bool is_covered(ResidualGraph *residual, Edge edge) {
    residual->run->evaluations++;
    return residual->taken[edge.from] || residual->taken[edge.to];
}

static bool pick_matching(ResidualGraph *residual) {
    while (is_covered(residual, residual->graph->edges[residual->first_edge]))
        residual->first_edge++;
    residual_take(residual, residual->graph->edges[residual->first_edge].from);
    residual_take(residual, residual->graph->edges[residual->first_edge].to);
    return true;
}

static bool pick_random_endpoint(ResidualGraph *residual) {
    Random *random = &residual->run->random;
    if (!residual->edge_pool) {
        residual->edge_pool = g_new(int, residual->graph->edge_count);
        for (; residual->pool_size < residual->graph->edge_count; residual->pool_size++)
            residual->edge_pool[residual->pool_size] = residual->pool_size;
    }
    Edge edge;
    do {
        int *drawn = &residual->edge_pool[random_below(random, residual->pool_size)];
        edge = residual->graph->edges[*drawn];
        *drawn = residual->edge_pool[--residual->pool_size];
    } while (is_covered(residual, edge));
    residual_take(residual, random_below(random, 2) ? edge.from : edge.to);
    return true;
}

static bool pick_min_degree(ResidualGraph *residual) {
    int vertex = residual_next_vertex(residual, ORDER_LOWEST_DEGREE);
    FOR_EACH_ARC(arc, residual->graph, vertex)
    residual_take(residual, residual->graph->neighbours[arc]);
    return true;
}

static bool pick_max_degree_neighbour(ResidualGraph *residual) {
    int vertex = residual_next_vertex(residual, ORDER_LOWEST_DEGREE), best = -1;
    FOR_EACH_ARC(arc, residual->graph, vertex) {
        int neighbour = residual->graph->neighbours[arc];
        if (best < 0 || residual->degrees[neighbour] > residual->degrees[best])
            best = neighbour;
    }
    residual->run->evaluations += graph_get_degree(residual->graph, vertex);
    residual_take(residual, best);
    return true;
}

static bool reduce_leaf(ResidualGraph *residual) {
    return residual->degrees[residual_next_vertex(residual, ORDER_LOWEST_DEGREE)] == 1 &&
           pick_min_degree(residual);
}

static bool dominates(ResidualGraph *residual, int dominator, int dominated) {
    if (residual->degrees[dominator] < residual->degrees[dominated])
        return false;
    FOR_EACH_ARC(arc, residual->graph, dominated) {
        int other = residual->graph->neighbours[arc];
        residual->run->evaluations++;
        if (other != dominator && !residual->taken[other] &&
            graph_find_edge(residual->graph, dominator, other) < 0)
            return false;
    }
    return true;
}

static uint64_t compute_signature(const ResidualGraph *residual, int vertex) {
    uint64_t signature = (uint64_t)1 << (vertex & 63);
    FOR_EACH_ARC(arc, residual->graph, vertex) {
        int neighbour = residual->graph->neighbours[arc];
        signature |= (uint64_t)!residual->taken[neighbour] << (neighbour & 63);
    }
    residual->run->evaluations += graph_get_degree(residual->graph, vertex);
    return signature;
}

/* A vertex becomes dominated only by losing a neighbour. The signatures reject most pairs in constant
 * time. */
static bool reduce_dominance(ResidualGraph *residual) {
    const Graph *graph = residual->graph;
    if (!residual->signatures) {
        residual->signatures = g_new(uint64_t, graph->vertex_count);
        for (int vertex = 0; vertex < graph->vertex_count; vertex++)
            residual->signatures[vertex] = compute_signature(residual, vertex);
    }
    for (int dominated; (dominated = residual_next_vertex(residual, ORDER_CHANGED)) >= 0;) {
        uint64_t signature = residual->signatures[dominated] = compute_signature(residual, dominated);
        FOR_EACH_ARC(arc, graph, dominated) {
            int dominator = graph->neighbours[arc];
            if (!(signature & ~residual->signatures[dominator]) &&
                dominates(residual, dominator, dominated)) {
                residual_take(residual, dominator);
                return true;
            }
        }
    }
    return false;
}

static bool reduce_lp(ResidualGraph *residual) {
    if (!residual->matching) {
        residual->relaxation = relaxation_new(residual->graph);
        residual->matching = matching_new(residual->graph);
        for (int vertex = 0; vertex < residual->graph->vertex_count; vertex++)
            if (residual->degrees[vertex] == 0)
                matching_flip(residual->graph, residual->matching, vertex);
    }
    int count;
    const int *ones = relaxation_find_ones(residual->relaxation, residual->matching, &count);
    residual->run->evaluations += relaxation_drain_ticks(residual->relaxation);
    for (int i = 0; i < count; i++)
        residual_take(residual, ones[i]);
    return count > 0;
}

const CoverRule cover_rules[] = {
    {"greedy", RULE_PICK, pick_greedy},
    {"matching", RULE_PICK, pick_matching},
    {"random", RULE_PICK, pick_random_endpoint},
    {"min-degree", RULE_PICK, pick_min_degree},
    {"neighbour", RULE_PICK, pick_max_degree_neighbour},
    {"leaf", RULE_REDUCE, reduce_leaf},
    {"dominance", RULE_REDUCE, reduce_dominance},
    {"lp", RULE_REDUCE, reduce_lp},
    {"prune", RULE_IMPROVE, prune_cover},
    {"swap", RULE_IMPROVE, swap_cover},
    {"shift", RULE_IMPROVE, shift_cover},
    {0},
};

const CoverRule *find_cover_rule(const char *name) {
    for (const CoverRule *rule = cover_rules; rule->name; rule++)
        if (g_str_equal(rule->name, name))
            return rule;
    return nullptr;
}

static bool apply_first_reduction(ResidualGraph *residual, const CoverRule *const *rules, int count) {
    for (int i = 0; i < count; i++)
        if (rules[i]->kind == RULE_REDUCE && rules[i]->apply(residual))
            return true;
    return false;
}

void run_cover_rules(HeuristicRun *run, const CoverRule *const *rules, int count) {
    g_autoptr(ResidualGraph) residual = residual_new(run);
    bool (*pick)(ResidualGraph *) = pick_greedy;
    bool is_timed_out = false;
    for (int i = 0; i < count; i++)
        if (rules[i]->kind == RULE_PICK)
            pick = rules[i]->apply;
    for (int steps = 1; residual->uncovered > 0; steps++) {
        is_timed_out = is_timed_out || (steps % 64 == 0 && run_is_timed_out(run));
        if (is_timed_out || !apply_first_reduction(residual, rules, count))
            pick(residual);
    }
    for (int i = 0; i < count; i++)
        if (rules[i]->kind == RULE_IMPROVE)
            rules[i]->apply(residual);
    run_record_value(run, residual->size);
}
