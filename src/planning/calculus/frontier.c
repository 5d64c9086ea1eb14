/* Offline search with strong congruence. Above the first branching operator of a plan (a chance, adversary or
 * multi-call node), the best operand of each min is the one above the cheapest leaf. That part of the tree is
 * therefore searched as in A*, with a priority queue and only the cheapest path to each call. A branching
 * operator is a single frontier node, with select and examine rounds below it. */
#include "planning/calculus/search_internal.h"

#include "support/util/heap.h"

#include <math.h>

typedef struct {
    double key;      /* `distance` plus the cost of `process` */
    double distance; /* the cost of the rest of the plan */
    double size;     /* the size of the rest of the plan */
    Process *process;
    __uint128_t rank;    /* operand indices on the path, as leading bits; lower wins ties */
    guint path;          /* 1 + the index of the last PlanPathEdge, or 0 */
    uint32_t call_count; /* on the path */
    bool eager;          /* an expanded call; it only propagates `distance`, which is its key */
    uint8_t unused_bits; /* of `rank` */
} FrontierNode;

typedef struct {
    Process *min;
    uint32_t operand;
    guint parent;
} PlanPathEdge;

static inline bool has_higher_priority(const FrontierNode *one, const FrontierNode *other) {
    if (one->eager != other->eager)
        return one->eager;
    if (fabs(one->key - other->key) > COST_TOLERANCE)
        return one->key < other->key;
    if (one->size != other->size)
        return one->size < other->size;
    return one->rank != other->rank ? one->rank < other->rank : one->call_count > other->call_count;
}

DEFINE_HEAP(FrontierHeap, frontier_heap, FrontierNode, has_higher_priority)

typedef struct {
    PlanSearch *search;
    FrontierHeap frontier_heap;
    FrontierNode minimum;              /* the minimum, if its `process` is set; spares a heap push and pop */
    STACK_OF(PlanPathEdge) path_edges; /* only edges on a path to a frontier node */
    uint64_t push_count;
} PlanFrontier;

static void frontier_push(PlanFrontier *frontier, const FrontierNode *node) {
    if (!(node->key < INFINITY))
        return;
    frontier->push_count++;
    const FrontierNode *best = frontier->minimum.process       ? &frontier->minimum
                               : frontier->frontier_heap.count ? frontier->frontier_heap.items
                                                               : nullptr;
    if (best && !has_higher_priority(node, best)) {
        frontier_heap_push(&frontier->frontier_heap, *node);
        return;
    }
    if (frontier->minimum.process)
        frontier_heap_push(&frontier->frontier_heap, frontier->minimum);
    frontier->minimum = *node;
}

static FrontierNode frontier_pop(PlanFrontier *frontier) {
    FrontierNode node =
        frontier->minimum.process ? frontier->minimum : frontier_heap_pop(&frontier->frontier_heap);
    frontier->minimum.process = nullptr;
    return node;
}

/* Returns the only operand of a sequence that contains calls, if the sequence's cost is a plain sum;
 * otherwise nullptr. */
static Process *find_only_operand_with_calls(const ProcessSpace *space, const Process *process) {
    if (process->kind != PROCESS_SEQUENCE || has_custom_cost_rule(space, PROCESS_SEQUENCE))
        return nullptr;
    Process *with_calls = nullptr;
    for (uint32_t index = 0; index < process->count; index++) {
        Process *operand = process->operands[index].process;
        if (operand->has_calls && with_calls)
            return nullptr;
        with_calls = operand->has_calls ? operand : with_calls;
    }
    return with_calls;
}

static void reach_call(PlanFrontier *frontier, FrontierNode *node, ProcessCall *call) {
    PlanSearch *search = frontier->search;
    if (call->reached_epoch != search->expansion_epoch || node->distance < call->distance - COST_TOLERANCE) {
        call->reached_epoch = search->expansion_epoch;
        call->distance = node->distance;
        call->closed = false;
    } else if (call->closed || node->distance > call->distance + COST_TOLERANCE) {
        return;
    }
    node->eager = is_expanded(search, call);
    node->key = node->distance + (node->eager ? 0 : call->estimate);
    frontier_push(frontier, node);
}

static void push_leaves(PlanFrontier *frontier, FrontierNode *node, Process *process);

static void push_alternatives(PlanFrontier *frontier, const FrontierNode *node, Process *min) {
    uint32_t bits = min->count > 1 ? g_bit_storage(min->count - 1) : 0;
    for (uint32_t index = 0; index < min->count; index++) {
        if (min->operands[index].weight == 0)
            continue;
        FrontierNode next = *node;
        stack_push(frontier->path_edges, (PlanPathEdge){min, index, node->path});
        next.path = frontier->path_edges.count;
        next.unused_bits -= MIN(bits, next.unused_bits);
        if (next.unused_bits)
            next.rank |= (__uint128_t)index << next.unused_bits;
        uint64_t push_count = frontier->push_count;
        push_leaves(frontier, &next, min->operands[index].process);
        frontier->path_edges.count -= frontier->push_count == push_count;
    }
}

/* Pushes the frontier nodes of `process`, which is reached along the path in `node`. Modifies `node`. */
static void push_leaves(PlanFrontier *frontier, FrontierNode *node, Process *process) {
    PlanSearch *search = frontier->search;
    Process *with_calls = find_only_operand_with_calls(search->space, process);
    node->process = process;
    node->eager = false;
    if (with_calls) {
        for (uint32_t index = 0; index < process->count; index++)
            if (process->operands[index].process != with_calls) {
                node->distance += examine_process(search, process->operands[index].process);
                node->size += process->operands[index].process->size;
            }
        push_leaves(frontier, node, with_calls);
    } else if (process->kind == PROCESS_CALL) {
        reach_call(frontier, node, as_call(process));
    } else if (process->kind == PROCESS_MIN && process->has_calls) {
        push_alternatives(frontier, node, process);
    } else {
        node->key = node->distance + examine_process(search, process);
        node->size += process->has_calls ? 0 : process->size;
        frontier_push(frontier, node);
    }
}

static void advance_call(PlanFrontier *frontier, FrontierNode node, ProcessCall *call) {
    PlanSearch *search = frontier->search;
    if (call->closed || node.distance > call->distance + COST_TOLERANCE)
        return;
    if (!is_expanded(search, call)) {
        select_calls(search, &node.process, 1, search->settings.depth, 0);
        if (!is_expanded(search, call))
            return;
        end_round(search);
    }
    call->closed = true;
    node.call_count++;
    push_leaves(frontier, &node, call->body);
}

/* A chance node may lead to infinitely many distinct calls, so that no plan is complete. The plan counts as
 * complete once its unexpanded calls are so improbable that costing them at MAX_COST does not change the
 * result. */
static bool are_leaves_negligible(PlanSearch *search, Process *branching, double cost) {
    if (!search->has_chance_nodes || search->plan->expansion_count < search->next_negligibility_check)
        return false;
    search->next_negligibility_check = 2 * search->plan->expansion_count;
    set_evaluation_mode(search, EVALUATE_PESSIMISTIC);
    if (examine_process(search, branching) <= cost + COST_TOLERANCE * MAX(1, fabs(cost)))
        return true;
    set_evaluation_mode(search, EVALUATE_OPTIMISTIC);
    return false;
}

/* Returns true if the plan of the branching operator is complete and still the cheapest. */
static bool advance_branching_node(PlanFrontier *frontier, FrontierNode node) {
    PlanSearch *search = frontier->search;
    double key = node.distance + examine_process(search, node.process);
    if (key <= node.key + COST_TOLERANCE) {
        if (!expand_best_plan(search, node.process))
            return true;
        double cost = examine_process(search, node.process);
        key = node.distance + cost;
        end_round(search);
        if (key <= node.key + COST_TOLERANCE && are_leaves_negligible(search, node.process, cost))
            return true;
    }
    node.key = key;
    frontier_push(frontier, &node);
    return false;
}

static double commit_path(PlanFrontier *frontier, const FrontierNode *node) {
    for (guint path = node->path; path;) {
        const PlanPathEdge *edge = &frontier->path_edges.items[path - 1];
        edge->min->best = edge->operand;
        path = edge->parent;
    }
    return node->key;
}

static double search_without_frontier(PlanSearch *search) {
    while (!should_stop(search) && examine_process(search, search->root) < INFINITY &&
           expand_best_plan(search, search->root))
        end_round(search);
    return find_best_complete_plan(search);
}

static double run_frontier_search(PlanFrontier *frontier) {
    PlanSearch *search = frontier->search;
    select_calls(search, &search->root, 1, 0, 0);
    push_leaves(frontier, &(FrontierNode){.unused_bits = 127}, search->root);
    while ((frontier->minimum.process || frontier->frontier_heap.count) && !should_stop(search)) {
        FrontierNode node = frontier_pop(frontier);
        /* This path has followed a negative cycle, which the priority queue would repeat for ever. */
        if (node.call_count > search->plan->expansion_count)
            return search_without_frontier(search);
        if (!node.process->has_calls)
            return commit_path(frontier, &node);
        if (node.process->kind == PROCESS_CALL)
            advance_call(frontier, node, as_call(node.process));
        else if (advance_branching_node(frontier, node))
            return search->mode == EVALUATE_PESSIMISTIC ? commit_path(frontier, &node)
                                                        : find_best_complete_plan(search);
    }
    return INFINITY;
}

double search_best_first(PlanSearch *search) {
    PlanFrontier frontier = {.search = search};
    double cost = run_frontier_search(&frontier);
    g_free(frontier.frontier_heap.items);
    g_free(frontier.path_edges.items);
    return cost;
}
