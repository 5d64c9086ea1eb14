/* Fits a complexity class to measured costs, or reports why the data is inconclusive. */
#ifndef METAPHI_ANALYSIS_COMPLEXITY_COMPLEXITY_H
#define METAPHI_ANALYSIS_COMPLEXITY_COMPLEXITY_H

#include "analysis/complexity/model.h"

#include <jansson.h>

typedef struct {
    /* "1", "log n", "n", "n log n", "n^2", "n^3", "n^4" and so on, "c^n", "n!" or "unknown". With a second
     * size, also sums and products such as "n + d" and "nd". */
    char class[CLASS_NAME_SIZE];
    const char *unknown_reason; /* a static string if the class is unknown; otherwise nullptr */
    /* The best-fitting class, even if the fit is inconclusive, and the second best; empty if there is none.
     */
    char closest[CLASS_NAME_SIZE], runner_up[CLASS_NAME_SIZE];
    double residual, runner_up_residual; /* root mean square of the relative errors */
    double score_margin;    /* over the runner-up, in units of chi-square; infinite if there is none */
    double r_squared;       /* of the logarithms of the costs */
    Model model;            /* of `closest`, for model_predict_cost() */
    double min_fitted_size; /* smaller sizes were excluded from the fit */
} Complexity;

/* The points may come in any order, and points of one size are merged. A class needs at least four sizes
 * that span a factor of 4, or costs that span a factor of 30; with two parameters, sizes that span a factor
 * of 8. */
Complexity fit_complexity(const GrowthPoint *input_points, size_t count);

/* {class, closest, runner_up, residual, r_squared}, and `reason` if the class is unknown. */
json_t *complexity_to_json(const Complexity *complexity);

/* Returns a new string such as "n log n (relative error 0.4%; runner-up n, relative error 11%)". */
char *format_complexity(const Complexity *complexity);

#endif
