#include "graph/heuristics/primitives.h"

#include "graph/heuristics/vertex_cover/rules.h"

/* State s is its parent with the vertices flipped[states[s - 1].end .. states[s].end) flipped. */
typedef struct {
    int parent;
    guint end;
    int size;
} CoverState;

struct PrimitiveContext {
    HeuristicRun *run;
    GArray *states, *flipped;
    int current;
    ResidualGraph *residual; /* of the current state */
};

/* A heuristic that exceeds this flip count is treated as non-terminating, well before memory runs out. */
constexpr int MAX_FLIP_COUNT = 1 << 28;

PrimitiveContext *primitive_context_new(HeuristicRun *run) {
    PrimitiveContext *primitives = g_new(PrimitiveContext, 1);
    *primitives = (PrimitiveContext){.run = run,
                                     .states = g_array_new(false, true, sizeof(CoverState)),
                                     .flipped = g_array_new(false, false, sizeof(int))};
    CoverState *first = (CoverState *)g_array_set_size(primitives->states, 1)->data;
    for (int vertex = 0; run->problem->has_cover_rules && vertex < run->graph->vertex_count; vertex++)
        first->size += run->chosen[vertex];
    return primitives;
}

void primitive_context_free(PrimitiveContext *primitives) {
    g_clear_pointer(&primitives->residual, residual_free);
    g_array_unref(primitives->states);
    g_array_unref(primitives->flipped);
    g_free(primitives);
}

/* Makes `target_state` current. Takes O(1) time if it already is, and otherwise one pass over the graph. */
static ResidualGraph *switch_to_state(PrimitiveContext *primitives, int target_state) {
    const CoverState *states = (const CoverState *)primitives->states->data;
    if (primitives->residual && target_state == primitives->current)
        return primitives->residual;
    /* A parent has a lower index than its child, so undoing the higher state reaches the common ancestor. */
    for (int ends[] = {primitives->current, target_state}; ends[0] != ends[1];) {
        int *newer = &ends[ends[1] > ends[0]];
        for (guint i = states[*newer - 1].end; i < states[*newer].end; i++)
            primitives->run->chosen[g_array_index(primitives->flipped, int, i)] ^= true;
        *newer = states[*newer].parent;
    }
    g_clear_pointer(&primitives->residual, residual_free);
    primitives->residual = residual_new(primitives->run);
    primitives->residual->flipped = primitives->flipped;
    primitives->current = target_state;
    return primitives->residual;
}

static NativeOutcome append_result(GArray *out, double number) {
    g_array_append_val(out, number);
    return NATIVE_TRUE;
}

static NativeOutcome append_new_state(PrimitiveContext *primitives, GArray *out) {
    CoverState state = {primitives->current, primitives->flipped->len, primitives->residual->size};
    if (state.end > g_array_index(primitives->states, CoverState, primitives->states->len - 1).end) {
        primitives->current = (int)primitives->states->len;
        g_array_append_val(primitives->states, state);
    }
    return state.end < MAX_FLIP_COUNT ? append_result(out, primitives->current) : NATIVE_REFUSED;
}

static NativeOutcome call_state_primitive(PrimitiveContext *primitives, const char *operation,
                                          ResidualGraph *residual, GArray *out) {
    if (g_str_equal(operation, "answer"))
        return NATIVE_TRUE;
    if (g_str_equal(operation, "uncovered"))
        return append_result(out, residual->uncovered);
    const CoverRule *rule = find_cover_rule(operation);
    if (!rule)
        return NATIVE_REFUSED;
    if ((rule->kind == RULE_IMPROVE) != (residual->uncovered == 0) ||
        (!rule->apply(residual) && rule->kind != RULE_IMPROVE))
        return NATIVE_FALSE;
    return append_new_state(primitives, out);
}

static NativeOutcome call_vertex_primitive(PrimitiveContext *primitives, const char *operation,
                                           ResidualGraph *residual, int vertex, GArray *out) {
    if (g_str_equal(operation, "degree"))
        return append_result(out, residual->degrees[vertex]);
    if (g_str_equal(operation, "take")) {
        residual_take(residual, vertex);
        return append_new_state(primitives, out);
    }
    FOR_EACH_ARC(arc, residual->graph, vertex)
    if (!residual->taken[vertex] && !residual->taken[residual->graph->neighbours[arc]])
        append_result(out, residual->graph->neighbours[arc] + 1);
    return g_str_equal(operation, "neighbours") ? NATIVE_TRUE : NATIVE_REFUSED;
}

static bool is_vertex(const Graph *graph, int number) {
    return number >= 1 && number <= graph->vertex_count;
}

static NativeOutcome set_solution(PrimitiveContext *primitives, const int *arguments, guint count) {
    HeuristicRun *run = primitives->run;
    guint stride = run->problem->selects_edges ? 2 : 1;
    g_clear_pointer(&primitives->residual, residual_free);
    memset(run->chosen, false, problem_count_elements(run->problem, run->graph));
    for (guint i = 0; i < count; i += stride) {
        if (i + stride > count || !is_vertex(run->graph, arguments[i]) ||
            !is_vertex(run->graph, arguments[i + stride - 1]))
            return NATIVE_FALSE;
        int element = stride == 1 ? arguments[i] - 1
                                  : graph_find_edge(run->graph, arguments[i] - 1, arguments[i + 1] - 1);
        if (element < 0)
            return NATIVE_FALSE;
        run->chosen[element] = true;
    }
    return NATIVE_TRUE;
}

NativeOutcome call_primitive(const char *operation, const GArray *in, GArray *out, void *context) {
    PrimitiveContext *primitives = context;
    const Graph *graph = primitives->run->graph;
    const int *arguments = (const int *)in->data;
    if (g_str_equal(operation, "choose"))
        return set_solution(primitives, arguments, in->len);
    if (g_str_equal(operation, "vertices"))
        return append_result(out, graph->vertex_count);
    if (g_str_equal(operation, "edges")) {
        for (int i = 0; i < graph->edge_count; i++) {
            append_result(out, graph->edges[i].from + 1);
            append_result(out, graph->edges[i].to + 1);
        }
        return NATIVE_TRUE;
    }
    if (!primitives->run->problem->has_cover_rules || in->len == 0 ||
        (guint)arguments[0] >= primitives->states->len || (in->len > 1 && !is_vertex(graph, arguments[1])))
        return NATIVE_REFUSED;
    if (g_str_equal(operation, "size"))
        return append_result(out, g_array_index(primitives->states, CoverState, arguments[0]).size);
    ResidualGraph *residual = switch_to_state(primitives, arguments[0]);
    return in->len == 1 ? call_state_primitive(primitives, operation, residual, out)
                        : call_vertex_primitive(primitives, operation, residual, arguments[1] - 1, out);
}
