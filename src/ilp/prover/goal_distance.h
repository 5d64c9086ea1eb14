/* An admissible heuristic for one positive example of a state-threading task: a lower bound on the cost from
 * a state to the goal. The state graph is explored incrementally, by uniform-cost search from the initial
 * state. An unexplored state has distance 0, so the bounds hold at any time. */
#ifndef METAPHI_ILP_PROVER_GOAL_DISTANCE_H
#define METAPHI_ILP_PROVER_GOAL_DISTANCE_H

#include "ilp/background/memo_table.h"
#include "ilp/model/state_threading.h"
#include "ilp/prover/shortest_paths.h"

typedef struct DistanceTable DistanceTable;

/* Returns nullptr unless has_state_graph(example). */
DistanceTable *distance_table_new(const ActionSet *action_set, MemoTable *memo, const Example *example);
void distance_table_free(DistanceTable *distances);

/* Explores the states that cost less than `horizon` to reach, for about `ticks` background ticks. Each call
 * is limited to `limit` inferences. */
void distance_table_explore(DistanceTable *distances, double horizon, int64_t limit, int64_t ticks);

/* Explores only what the initial state's distance needs. Returns true if further ticks could not raise it. */
bool distance_table_reach_goal(DistanceTable *distances, int64_t limit, int64_t ticks);

/* Returns the distance of `state`, which is INFINITY if the goal is unreachable, or nullptr if `state` is
 * unexplored. The pointer is valid until the next exploration. */
const GoalDistance *distance_table_find(const DistanceTable *distances, Term state);

/* Under the tree cost, a distance includes the clause calls that its actions need. Returns the part of that
 * which the path cost already includes when `pending` path literals remain. `is_wrapper`: the next of them is
 * the only action of its clause. */
double get_heuristic_correction(const DistanceTable *distances, uint32_t pending, bool is_wrapper);

/* Returns the number of new states per state expanded in the last exploration. */
double distance_table_get_growth(const DistanceTable *distances);

size_t distance_table_count_bytes(const DistanceTable *distances);

#endif
