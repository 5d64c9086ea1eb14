/* The inference limit within one iteration. It is lowered while branches that hit it take most of the ticks;
 * the solver's limit schedule later searches that size again under a higher one. */
#ifndef METAPHI_ILP_EVALUATION_INFERENCE_LIMIT_H
#define METAPHI_ILP_EVALUATION_INFERENCE_LIMIT_H

#include "ilp/model/counters.h"
#include "ilp/model/problem.h"

typedef struct {
    Counters *counters;
    int64_t maximum; /* the default or given limit, which a slow background call can raise */
    int64_t current, retry_limit;
    bool may_lower;
    /* Workers must all use one limit, so it is frozen before they start. That point is counted in ticks, and
     * so is the same for any number of workers. */
    bool is_frozen;
    int divergent_depth; /* enclosing nodes whose proof hit the limit; all ticks below them are wasted */
    int64_t polled_ticks, wasted_ticks_at_lowering, useful_ticks_at_lowering;
    int64_t long_run_steps, short_run_steps; /* until the limit was frozen */
} InferenceLimit;

/* Returns `value` times an example's `factor`, but scaled no further than the maximum. */
static inline int64_t scale_inference_limit(const InferenceLimit *limit, int64_t value, int64_t factor) {
    return value > limit->maximum / factor ? MAX(value, limit->maximum) : value * factor;
}

static inline int64_t get_example_inference_limit(const InferenceLimit *limit, const Example *example) {
    int64_t scaled = scale_inference_limit(limit, limit->current, example->inference_limit_factor);
    return MAX(scaled, MIN(limit->retry_limit, INFERENCES_PER_MAGNITUDE * example->magnitude));
}

/* Counts `tick_count` as wasted, which may lower the limit. */
void inference_limit_add_waste(InferenceLimit *limit, int64_t tick_count);

/* Counts the ticks since the last poll as wasted if they were spent below a divergent node, and freezes the
 * limit when that is due. */
void inference_limit_poll(InferenceLimit *limit);

static inline void inference_limit_enter_divergent_node(InferenceLimit *limit) {
    if (!limit->divergent_depth++)
        limit->polled_ticks = get_tick_count(limit->counters);
}

static inline void inference_limit_leave_divergent_node(InferenceLimit *limit) {
    limit->divergent_depth--;
}

#endif
