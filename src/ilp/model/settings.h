/* The parameters of a whole search and of one iteration, and what an iteration reports. */
#ifndef METAPHI_ILP_MODEL_SETTINGS_H
#define METAPHI_ILP_MODEL_SETTINGS_H

#include <stddef.h>
#include <stdint.h>

typedef struct MpiPool MpiPool;

/* A solution that has tightened the bound. With noise, `cost` is its description length. */
typedef struct {
    int clauses;
    double cost, seconds;
} Improvement;

typedef struct {
    void (*progress)(int size, double best_cost, int64_t program_count, void *context);
    void (*improved)(const Improvement *improvement, void *context);
    void *context;
    MpiPool *ranks; /* of the MPI job that the command runs in, or nullptr */
} Observer;

typedef struct {
    int max_size;            /* negative for the default */
    int64_t inference_limit; /* for one example */
    bool is_limit_given;     /* the result must hold for exactly `inference_limit` */
    double timeout_seconds;  /* negative for the default */
    int64_t max_ticks;       /* the search stops there as at the timeout; 0 for no limit */
    int job_count;
    size_t memory_bytes;
    size_t solution_count;
    bool keeps_redundant; /* programs that a smaller one could replace are solutions too */
    bool is_validated;    /* the backend may reject the solutions and repeat the search */
    Observer observer;
} Settings;

/* One search for the programs of one size. */
typedef struct {
    int size;
    int64_t inference_limit;
    int64_t retry_limit; /* replaces a lower limit for the examples whose magnitude could need it */
    int64_t tick_limit;  /* the tick count at which the iteration is abandoned, or 0 */
    int first_example;   /* the positive whose proof guides the first refinements */
    int variant;         /* which restriction of its space the strategy searches; 0 for none */
    int clause_size;     /* for the set cover */
    bool is_tabled;
    bool is_limit_fixed; /* otherwise the limit is lowered when non-terminating programs take most ticks */
    bool has_reduced_step_limit; /* long runs are abandoned early, and the size is searched again later */
    bool is_serial;              /* no workers take part */
} Iteration;

typedef struct {
    bool is_incomplete;      /* the tick limit, the timeout or an interrupt ended the iteration */
    bool limit_hit;          /* a higher inference limit might have found more */
    bool has_abandoned_run;  /* a proof was too large to finish, whatever the limit */
    bool saw_loop;           /* a tabled program might be consistent */
    int64_t inference_limit; /* at the end of the iteration */
} SearchStatus;

static inline SearchStatus merge_statuses(SearchStatus earlier, SearchStatus later) {
    return (SearchStatus){earlier.is_incomplete || later.is_incomplete, earlier.limit_hit || later.limit_hit,
                          earlier.has_abandoned_run || later.has_abandoned_run,
                          earlier.saw_loop || later.saw_loop, later.inference_limit};
}

#endif
