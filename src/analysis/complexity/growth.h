/* Measures how the cost of a Prolog program grows with its input size, and fits a complexity class. The task
 * must already be loaded, by a learner or by growth_load_task(). */
#ifndef METAPHI_ANALYSIS_COMPLEXITY_GROWTH_H
#define METAPHI_ANALYSIS_COMPLEXITY_GROWTH_H

#include "analysis/complexity/complexity.h"
#include "support/stats/summary.h"
#include "support/util/error.h"

constexpr int GROWTH_DEFAULT_BUDGET_INFERENCES = 25000000;
constexpr int GROWTH_DEFAULT_MAX_SIZE = 65536;
constexpr int MAX_INPUT_SIZE = 1000000000;

#define GROWTH_NO_SIZES_REASON "the examples' inputs are names, or their sizes span too little; add sample/2"

typedef struct {
    const char *program; /* text that is added to the task for the measurement, or nullptr */
    const char *name;    /* of the program, in messages; may be nullptr */
    int64_t seed;        /* the same seed gives every program the same inputs at each size */
    int64_t budget;      /* total inferences; 0 for the default */
    int64_t max_size;    /* 0 for the default */
    const GArray *sizes; /* of int64_t, measured regardless of `budget`; nullptr to increase the size */
    int64_t samples;     /* inputs of each size; 0 to choose from the variance */
    bool fall_back_to_examples; /* without sample/2, measure the positive examples rather than fail */
    const GArray *second_sizes; /* one d for each of `sizes`; nullptr for the grid of all pairs */
    int64_t limit;              /* of inferences for one input of `sizes`; 0 for none */
} GrowthOptions;

typedef enum {
    MEASURE_INFERENCES,
    MEASURE_RESOURCE,
    MEASURE_SECONDS,
    MEASURE_RUNTIME,
    MEASURE_COUNT
} Measure;

typedef struct {
    double size, second_size; /* the second is 0 with one parameter */
    Summary measures[MEASURE_COUNT];
} SizeMeasurement;

/* Only growth_estimate() uses ENDED_BY_PAUSE. */
typedef enum {
    ENDED_BY_SIZES,
    ENDED_BY_BUDGET,
    ENDED_BY_TIME,
    ENDED_BY_INTERRUPT,
    ENDED_BY_PAUSE
} GrowthStopReason;

typedef struct {
    SizeMeasurement *measurements; /* in order of size */
    size_t count;
    Measure cost;          /* the resource cost if the task defines one, else the runtime cost */
    Complexity complexity; /* of the cost */
    GrowthStopReason stop_reason;
    bool from_examples;
    size_t input_count, failure_count; /* a failure has no proof, and costs its exhaustive search */
    char *error_message;               /* the error that excluded some size, or nullptr */
} Growth;

/* Steals the reference to `files`, an array of file names. */
bool growth_load_task(json_t *files, int64_t seed, GError **error);

/* Fails if errors excluded every size. */
Growth *growth_measure(const GrowthOptions *options, GError **error);

/* Estimates the class of `program` from sample/2, or else from the examples, increasing the size only until
 * the class is determined. Never fails: after an error the class is unknown and `error_message` is set. */
Growth *growth_estimate(const char *program, int64_t seed);

void growth_free(Growth *growth);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Growth, growth_free)

/* Fits a complexity class to `measure`. */
Complexity growth_fit(const Growth *growth, Measure measure);

/* Returns the time per unit of runtime cost at the largest size divided by its minimum over all sizes, if
 * that ratio indicates work which the runtime cost does not count; otherwise 0. */
double growth_get_uncounted_slowdown(const Growth *growth);

/* Summarises the numbers in the JSON `array`, skipping its other elements. */
Summary summarise_numbers(const json_t *array);

#endif
