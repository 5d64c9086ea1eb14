/* Lower bounds on what any program must spend on each positive example, and the cost limits that follow from
 * them and from the score to beat. */
#ifndef METAPHI_ILP_EVALUATION_COST_BOUNDS_H
#define METAPHI_ILP_EVALUATION_COST_BOUNDS_H

#include "ilp/evaluation/memory_limit.h"
#include "ilp/model/pareto_front.h"
#include "ilp/prover/goal_distance.h"

typedef struct {
    const Problem *problem;
    MemoryLimit *memory;
    DistanceTable **distances; /* by example; nullptr until its state graph is explored */
    double *lower_bounds;      /* by example */
    double lower_bound_sum;
    int64_t next_exploration_ticks;
    size_t graph_bytes;
} CostBounds;

void cost_bounds_init(CostBounds *bounds, MemoryLimit *memory);
void cost_bounds_clear(CostBounds *bounds);

/* Returns the exclusive upper bound on the cost of a program that beats `bound`, or INFINITY if proofs are
 * not pruned by cost. */
double get_program_cost_limit(const Problem *problem, Score bound, bool is_tabled);

/* Returns the exclusive upper bound on the cost of `example`. Under a sum it is `program_cost_limit` minus
 * `negative_cost`, a lower bound for the other negatives, and minus the lower bounds of the other positives.
 */
static inline double get_example_cost_limit(const CostBounds *bounds, double program_cost_limit,
                                            const Example *example, double negative_cost) {
    if (!example->is_costed)
        return INFINITY;
    if (bounds->problem->aggregates_by_max || isinf(program_cost_limit))
        return program_cost_limit;
    return program_cost_limit - negative_cost -
           (bounds->lower_bound_sum - bounds->lower_bounds[example->index]);
}

/* No program costs less than the result. */
double get_program_lower_bound(const CostBounds *bounds);

typedef struct {
    double program_cost_limit;
    int64_t inference_limit, tick_limit;
    int first_example;
} ExplorationRequest;

/* Explores the state graphs a little further, in step with the ticks of the search. No proof may be running.
 */
void cost_bounds_explore(CostBounds *bounds, ExplorationRequest request);

/* After a search by resource cost, raises the lower bounds towards each example's cheapest plan, within a
 * small budget. Returns true if the program's lower bound is then as high as plans can make it, or reaches
 * `best_cost`. */
bool cost_bounds_finish(CostBounds *bounds, double best_cost, int64_t inference_limit);

#endif
