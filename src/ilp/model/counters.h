/* What a search has done and spent. Each reported counter is declared once, here. */
#ifndef METAPHI_ILP_MODEL_COUNTERS_H
#define METAPHI_ILP_MODEL_COUNTERS_H

#include <stdint.h>

#define SEARCH_COUNTERS(COUNTER)                                                                             \
    COUNTER(programs, "partial programs tried")                                                              \
    COUNTER(candidates, "programs that proved an example")                                                   \
    COUNTER(verified, "programs run in Prolog")                                                              \
    COUNTER(steps, "proof steps")                                                                            \
    COUNTER(wrong, "pruned: a wrong answer or a proved negative")                                            \
    COUNTER(divergent, "pruned: an error, a loop or the inference limit")                                    \
    COUNTER(cost_bound, "pruned: cost so far meets the bound")                                               \
    COUNTER(goal_distance, "pruned: the goal is too far")                                                    \
    COUNTER(plan_length, "pruned: the program cannot take enough actions")                                   \
    COUNTER(redundant, "pruned: a smaller or reassociated program does the same")                            \
    COUNTER(repeated, "pruned: a program seen before")                                                       \
    COUNTER(call_hits, "call table hits")                                                                    \
    COUNTER(memo_hits, "memo table hits")                                                                    \
    COUNTER(prolog_calls, "background calls in Prolog")                                                      \
    COUNTER(evictions, "cache evictions")

typedef struct {
#define COUNTER(name, description) int64_t name;
    SEARCH_COUNTERS(COUNTER)
#undef COUNTER
    int64_t background_ticks; /* spent in Prolog and on binding tables */
    int64_t wasted_ticks;     /* spent in branches that hit the inference limit */
    int64_t distance_ticks;   /* spent on state graphs */
    int64_t delegated_ticks;  /* spent by workers */
} Counters;

/* Ticks are the deterministic substitute for CPU time. */
static inline int64_t get_tick_count(const Counters *counters) {
    return counters->steps + counters->programs + counters->background_ticks;
}

static inline int64_t get_useful_tick_count(const Counters *counters) {
    return get_tick_count(counters) - counters->wasted_ticks - counters->distance_ticks -
           counters->delegated_ticks;
}

/* The counters of one background predicate. */
typedef struct {
    int64_t calls, inferences, errors, cut_off_count;
    double seconds;
} PredicateUsage;

static inline PredicateUsage add_usage(PredicateUsage one, PredicateUsage other, int factor) {
    return (PredicateUsage){one.calls + factor * other.calls, one.inferences + factor * other.inferences,
                            one.errors + factor * other.errors,
                            one.cut_off_count + factor * other.cut_off_count,
                            one.seconds + factor * other.seconds};
}

#endif
