/* A cost model is a sum of terms in the size n, and perhaps a second size d. It is fitted by weighted least
 * squares of the relative errors, so that small sizes count as much as large ones. */
#ifndef METAPHI_ANALYSIS_COMPLEXITY_MODEL_H
#define METAPHI_ANALYSIS_COMPLEXITY_MODEL_H

#include <stddef.h>

constexpr int MAX_TERM_COUNT = 6;
constexpr int CLASS_NAME_SIZE = 48;

typedef struct {
    double size;
    double cost;        /* the mean over the samples */
    double deviation;   /* between the samples */
    size_t samples;     /* 0 counts as 1 */
    double second_size; /* d, or 0 if there is one parameter */
} GrowthPoint;

/* x^power (log x)^logs */
typedef struct {
    double power;
    int logs;
} Factor;

/* The last three have a shape parameter s, and multiply the term by n^s, e^(sn) or (n + s)!. */
typedef enum { TERM_FIXED, TERM_FREE_POWER, TERM_EXPONENTIAL, TERM_FACTORIAL } TermKind;

typedef struct {
    Factor n, d;
    TermKind kind;
    double shape, coefficient;
} CostTerm;

typedef struct {
    CostTerm terms[MAX_TERM_COUNT]; /* only the first may have a shape */
    int count;
    int leading; /* the first terms, which name the class; the others are of lower order */
    /* Set by model_fit: */
    int parameters;
    double chi_square, residual;
    double min_share, max_share; /* of the cost that a leading term makes up where it is largest */
    double significance;         /* the minimum over the leading coefficients, in standard errors */
} Model;

/* Points in order of size, with the relative standard error of each cost. Costs are positive. */
typedef struct {
    const GrowthPoint *points;
    const double *errors;
    size_t count;
} Observations;

/* Returns false if `observations` has too few points to test `model`, or if a term overflows at their
 * sizes. */
bool model_fit(Model *model, const Observations *observations);

double model_predict_cost(const Model *model, double size, double second_size);

#endif
