#include "analysis/complexity/model.h"

#include <glib.h>
#include <gsl/gsl_multifit.h>
#include <gsl/gsl_sf_gamma.h>
#include <math.h>

constexpr int MIN_DEGREES_OF_FREEDOM = 2;
constexpr int SHAPE_GRID_INTERVALS = 8;
constexpr int SHAPE_BISECTION_COUNT = 9;

static double evaluate_factor(Factor factor, double x) {
    double value = factor.power == 0 ? 1 : pow(x, factor.power);
    for (int i = 0; i < factor.logs; i++)
        value *= log2(fmax(x, 1));
    return value;
}

static double evaluate_term(const CostTerm *term, double n, double d) {
    double value = evaluate_factor(term->n, n) * evaluate_factor(term->d, d);
    switch (term->kind) {
    case TERM_FREE_POWER:
        return value * pow(n, term->shape);
    case TERM_EXPONENTIAL:
        return value * exp(n * term->shape);
    case TERM_FACTORIAL:
        return value * exp(gsl_sf_lngamma(fmax(n + term->shape, 0) + 1));
    default:
        return value;
    }
}

double model_predict_cost(const Model *model, double size, double second_size) {
    double cost = 0;
    for (int i = 0; i < model->count; i++)
        cost += model->terms[i].coefficient * evaluate_term(&model->terms[i], size, second_size);
    return cost;
}

typedef struct {
    const Observations *observations;
    gsl_matrix *design, *covariance;
    gsl_vector *targets, *coefficients;
    gsl_multifit_linear_workspace *workspace;
} LeastSquares;

/* Each row is divided by its cost's standard error, which makes the weighted problem an ordinary one. */
static bool fill_column(const LeastSquares *problem, const CostTerm *term, int column) {
    for (size_t i = 0; i < problem->observations->count; i++) {
        const GrowthPoint *point = &problem->observations->points[i];
        double value = evaluate_term(term, point->size, point->second_size) / point->cost;
        if (!(value < 1e100))
            return false;
        gsl_matrix_set(problem->design, i, column, value / problem->observations->errors[i]);
    }
    return true;
}

static double solve_least_squares(const LeastSquares *problem, Model *model, double shape) {
    double chi_square;
    model->terms[0].shape = shape;
    if (!fill_column(problem, &model->terms[0], 0))
        return INFINITY;
    gsl_multifit_linear(problem->design, problem->targets, problem->coefficients, problem->covariance,
                        &chi_square, problem->workspace);
    return chi_square;
}

/* Sets the range of shape parameters to search. An exponential must grow about as fast as the last costs do,
 * or it would only approximate a polynomial. */
static void get_shape_range(TermKind kind, const Observations *observations, double *low, double *high) {
    const GrowthPoint *last = &observations->points[observations->count - 1];
    const GrowthPoint *middle = &observations->points[(observations->count - 1) / 2];
    double log_cost_ratio = log(last->cost / middle->cost),
           rate = log_cost_ratio / (last->size - middle->size);
    if (kind == TERM_EXPONENTIAL) {
        *low = fmax(0.5 * rate, 3 / last->size);
        *high = fmax(1.5 * rate, *low);
    } else if (kind == TERM_FACTORIAL) {
        *low = -3;
        *high = 4;
    } else {
        double slope = log_cost_ratio / log(last->size / middle->size);
        *low = fmax(slope - 0.5, 0.1);
        *high = fmax(slope + 0.5, *low);
    }
}

/* A grid search followed by step halving. GSL's minimisers require one minimum inside the range, which
 * chi-square need not have. */
static double find_best_shape(const LeastSquares *problem, Model *model) {
    double low, high, min_chi_square = INFINITY;
    get_shape_range(model->terms[0].kind, problem->observations, &low, &high);
    double best = low, step = (high - low) / SHAPE_GRID_INTERVALS, centre = low;
    for (int iteration = 0; iteration <= SHAPE_GRID_INTERVALS + 2 * SHAPE_BISECTION_COUNT; iteration++) {
        bool refining = iteration > SHAPE_GRID_INTERVALS,
             upwards = (iteration - SHAPE_GRID_INTERVALS) % 2 != 0;
        if (refining && upwards) {
            centre = best;
            step /= 2;
        }
        double shape =
            !refining ? low + iteration * step : CLAMP(centre + (upwards ? step : -step), low, high);
        double chi_square = solve_least_squares(problem, model, shape);
        if (chi_square < min_chi_square) {
            min_chi_square = chi_square;
            best = shape;
        }
    }
    return best;
}

static double compute_peak_share(const CostTerm *term, const Observations *observations) {
    double largest = 0, cost = INFINITY;
    for (const GrowthPoint *point = observations->points; point < observations->points + observations->count;
         point++) {
        double value = evaluate_term(term, point->size, point->second_size);
        if (value > largest || (value == largest && point->cost < cost)) {
            largest = value;
            cost = point->cost;
        }
    }
    return term->coefficient * largest / cost;
}

static void compute_fit_statistics(const LeastSquares *problem, Model *model) {
    const Observations *observations = problem->observations;
    for (int i = 0; i < model->count; i++)
        model->terms[i].coefficient = gsl_vector_get(problem->coefficients, i);
    /* GSL scales the covariance by the reduced chi-square; it must not fall below the known errors. */
    double reduced_chi_square = model->chi_square / (double)(observations->count - model->count);
    model->min_share = model->significance = INFINITY;
    model->max_share = 0;
    for (int i = 0; i < model->leading; i++) {
        double share = compute_peak_share(&model->terms[i], observations);
        double variance = gsl_matrix_get(problem->covariance, i, i) / fmin(reduced_chi_square + 1e-300, 1);
        model->min_share = fmin(model->min_share, share);
        model->max_share = fmax(model->max_share, share);
        model->significance =
            fmin(model->significance, model->terms[i].coefficient / sqrt(variance + 1e-300));
    }
    double squares = 0;
    for (size_t i = 0; i < observations->count; i++) {
        const GrowthPoint *point = &observations->points[i];
        squares += pow(model_predict_cost(model, point->size, point->second_size) / point->cost - 1, 2);
    }
    model->residual = sqrt(squares / (double)observations->count);
}

bool model_fit(Model *model, const Observations *observations) {
    bool has_shape = model->terms[0].kind != TERM_FIXED;
    size_t rows = observations->count, columns = model->count;
    model->parameters = model->count + has_shape;
    if (rows < (size_t)model->parameters + MIN_DEGREES_OF_FREEDOM)
        return false;
    LeastSquares problem = {
        observations,           gsl_matrix_alloc(rows, columns), gsl_matrix_alloc(columns, columns),
        gsl_vector_alloc(rows), gsl_vector_alloc(columns),       gsl_multifit_linear_alloc(rows, columns)};
    for (size_t i = 0; i < rows; i++)
        gsl_vector_set(problem.targets, i, 1 / observations->errors[i]);
    bool fitted = true;
    for (int i = 1; i < model->count; i++)
        fitted = fitted && fill_column(&problem, &model->terms[i], i);
    if (fitted)
        model->chi_square =
            solve_least_squares(&problem, model, has_shape ? find_best_shape(&problem, model) : 0);
    fitted = fitted && isfinite(model->chi_square);
    if (fitted)
        compute_fit_statistics(&problem, model);
    gsl_matrix_free(problem.design);
    gsl_matrix_free(problem.covariance);
    gsl_vector_free(problem.targets);
    gsl_vector_free(problem.coefficients);
    gsl_multifit_linear_free(problem.workspace);
    return fitted;
}
