#include "ilp/evaluation/inference_limit.h"

void inference_limit_add_waste(InferenceLimit *limit, int64_t tick_count) {
    int64_t wasted_ticks = limit->counters->wasted_ticks += tick_count;
    int64_t useful_ticks = get_useful_tick_count(limit->counters);
    if (limit->is_frozen || !limit->may_lower || limit->current <= MIN_INFERENCE_LIMIT ||
        wasted_ticks - limit->wasted_ticks_at_lowering <
            TOLERATED_WASTED_TICKS + useful_ticks - limit->useful_ticks_at_lowering)
        return;
    limit->current = MAX(limit->current / LIMIT_FACTOR, MIN_INFERENCE_LIMIT);
    limit->wasted_ticks_at_lowering = wasted_ticks;
    limit->useful_ticks_at_lowering = useful_ticks;
}

void inference_limit_poll(InferenceLimit *limit) {
    int64_t tick_count = get_tick_count(limit->counters);
    if (limit->divergent_depth)
        inference_limit_add_waste(limit, tick_count - limit->polled_ticks);
    limit->polled_ticks = tick_count;
    limit->is_frozen |= limit->counters->programs > FREEZING_PROGRAMS &&
                        get_useful_tick_count(limit->counters) > FREEZING_TICKS;
}
