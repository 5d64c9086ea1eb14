#include "analysis/complexity/complexity.h"

#include "analysis/complexity/classes.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

constexpr int MIN_SIZE_COUNT = 4;
constexpr int MIN_SIZE_RATIO = 4;
constexpr int MIN_GRID_SIZE_RATIO = 8;
constexpr int MIN_COST_RATIO = 30;
constexpr int MIN_FITTED_SIZE_COUNT = 8;
constexpr int MIN_POOLED_DEGREES_OF_FREEDOM = 20;

/* Even exact counts deviate from a model by MIN_RELATIVE_ERROR, because of omitted lower-order terms. On a
 * grid those terms matter more, so GRID_RELATIVE_ERROR divided by the smallest size is added. */
constexpr double MIN_RELATIVE_ERROR = 0.004;
constexpr double GRID_RELATIVE_ERROR = 0.1;
/* A leading coefficient must be MIN_SIGNIFICANCE standard errors above zero, and its term's share of the cost
 * must be in this range at the point where the term is largest. */
constexpr double MIN_SIGNIFICANCE = 3.5;
constexpr double MIN_COST_SHARE = 0.08;
constexpr double MAX_COST_SHARE = 2.5;
/* A term with less than half of the cost is determined by the last few points, so it needs a higher
 * significance. */
constexpr double MIN_MINOR_TERM_SIGNIFICANCE = 7;
/* With a small coefficient, the term of an intermediate class fits any slight curvature of a neighbouring
 * class. */
constexpr double MIN_INTERMEDIATE_SHARE = 0.3;
/* In units of chi-square: the penalty for each parameter, and the score margin that separates two classes. */
constexpr double PARAMETER_PENALTY = 3;
constexpr double DECISIVE_MARGIN = 4;
/* Below CLOSE_FIT_RESIDUAL a named class is preferred to any other curve; above MAX_RESIDUAL the class is
 * unknown. */
constexpr double CLOSE_FIT_RESIDUAL = 0.015;
constexpr double MAX_RESIDUAL = 0.4;

static int compare_sizes(const void *left, const void *right) {
    const GrowthPoint *one = left, *other = right;
    double difference =
        one->size != other->size ? one->size - other->size : one->second_size - other->second_size;
    return (difference > 0) - (difference < 0);
}

static void merge_point(GrowthPoint *target, const GrowthPoint *point) {
    double first = (double)target->samples, second = (double)point->samples,
           difference = point->cost - target->cost;
    double squares = (first - 1) * pow(target->deviation, 2) + (second - 1) * pow(point->deviation, 2) +
                     difference * difference * first * second / (first + second);
    target->cost += difference * second / (first + second);
    target->deviation = sqrt(squares / (first + second - 1));
    target->samples += point->samples;
}

/* Sorts `points`, merges those of equal size, and returns the new count. A relative error needs a positive
 * cost, so points of cost 0 are dropped; if the largest size has cost 0, the cost is bounded and 1 is added
 * to all costs. */
static size_t normalise_points(GrowthPoint *points, size_t count) {
    size_t kept_count = 0, positive_count = 0;
    for (size_t i = 0; i < count; i++)
        if (points[i].size > 0 && points[i].size < 1e30 && points[i].cost >= 0 && isfinite(points[i].cost)) {
            points[kept_count] = points[i];
            points[kept_count].samples = MAX(points[kept_count].samples, 1);
            kept_count++;
        }
    if (kept_count > 1)
        qsort(points, kept_count, sizeof *points, compare_sizes);
    count = kept_count;
    kept_count = 0;
    for (size_t i = 0; i < count; i++)
        if (kept_count > 0 && compare_sizes(&points[kept_count - 1], &points[i]) == 0)
            merge_point(&points[kept_count - 1], &points[i]);
        else
            points[kept_count++] = points[i];
    for (size_t i = 0; i < kept_count; i++) {
        points[i].cost += points[kept_count - 1].cost == 0;
        if (points[i].cost > 0)
            points[positive_count++] = points[i];
    }
    return positive_count;
}

/* Estimates the relative standard deviation at `centre`. Few samples give a poor estimate, so the variance is
 * pooled with neighbouring points up to MIN_POOLED_DEGREES_OF_FREEDOM. */
static double pool_relative_deviation(const GrowthPoint *points, size_t count, size_t centre) {
    double squares = 0, degrees_of_freedom = 0;
    for (size_t radius = 0; radius < count && degrees_of_freedom < MIN_POOLED_DEGREES_OF_FREEDOM; radius++)
        for (size_t side = radius == 0; side < 2; side++) {
            size_t i = side ? centre + radius : centre - radius;
            if (i >= count)
                continue;
            squares += (double)(points[i].samples - 1) * pow(points[i].deviation / points[i].cost, 2);
            degrees_of_freedom += (double)(points[i].samples - 1);
        }
    return degrees_of_freedom ? sqrt(squares / degrees_of_freedom) : 0;
}

static double *compute_relative_errors(const GrowthPoint *points, size_t count) {
    double *errors = g_new(double, count);
    double min_error =
        MIN_RELATIVE_ERROR + (points->second_size > 0 ? GRID_RELATIVE_ERROR / points->size : 0);
    for (size_t i = 0; i < count; i++)
        errors[i] =
            hypot(pool_relative_deviation(points, count, i) / sqrt((double)points[i].samples), min_error);
    return errors;
}

typedef struct {
    Model model;
    char name[CLASS_NAME_SIZE];
    bool is_named_class, is_dominant;
    double score;
} Candidate;

static int compare_scores(const void *left, const void *right) {
    double difference = ((const Candidate *)left)->score - ((const Candidate *)right)->score;
    return (difference > 0) - (difference < 0);
}

static bool has_dominant_terms(const Model *model) {
    if (is_intermediate_class(model) && model->min_share < MIN_INTERMEDIATE_SHARE)
        return false;
    double min_significance = model->min_share < 0.5 ? MIN_MINOR_TERM_SIGNIFICANCE : MIN_SIGNIFICANCE;
    return model->significance >= min_significance && model->min_share >= MIN_COST_SHARE &&
           model->max_share <= MAX_COST_SHARE;
}

/* Returns the models with positive leading coefficients as Candidates, best first. */
static GArray *rank_models(GArray *models, const Observations *observations) {
    GArray *candidates = g_array_new(false, false, sizeof(Candidate));
    double overdispersion = INFINITY; /* the lowest reduced chi-square of a dominant model */
    for (guint i = 0; i < models->len; i++) {
        Candidate candidate = {.model = g_array_index(models, Model, i)};
        Model *model = &candidate.model;
        if (!model_fit(model, observations) || model->min_share <= 0)
            continue;
        candidate.is_named_class = format_class_name(model, candidate.name);
        candidate.is_dominant = has_dominant_terms(model);
        if (candidate.is_dominant)
            overdispersion =
                fmin(overdispersion, model->chi_square / (double)(observations->count - model->parameters));
        g_array_append_val(candidates, candidate);
    }
    for (guint i = 0; i < candidates->len; i++) {
        Candidate *candidate = &g_array_index(candidates, Candidate, i);
        candidate->score = candidate->model.chi_square / fmax(overdispersion, 1) +
                           PARAMETER_PENALTY * candidate->model.parameters;
    }
    g_array_sort(candidates, compare_scores);
    return candidates;
}

static const Candidate *find_best_candidate(const GArray *candidates, bool is_named_class) {
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        if (candidate->is_dominant && (candidate->is_named_class || !is_named_class))
            return candidate;
    }
    return nullptr;
}

/* Returns the best candidate of another class than `best`. A model whose leading term is not dominant
 * duplicates `best`, unless it is minimal and fits clearly worse. Few noisy points never exclude an
 * intermediate class, so those are skipped. */
static const Candidate *find_runner_up(const GArray *candidates, const Candidate *best) {
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        bool is_minimal = candidate->model.count == candidate->model.leading + 1;
        if (candidate->is_named_class && !is_intermediate_class(&candidate->model) &&
            strcmp(candidate->name, best->name) != 0 &&
            (candidate->is_dominant || (is_minimal && candidate->score > best->score + 3 * DECISIVE_MARGIN)))
            return candidate;
    }
    return nullptr;
}

static double compute_r_squared(const Model *model, const Observations *observations) {
    g_autofree double *logs = g_new(double, observations->count);
    double residual_squares = 0;
    for (size_t i = 0; i < observations->count; i++) {
        const GrowthPoint *point = &observations->points[i];
        logs[i] = log(point->cost);
        residual_squares +=
            pow(logs[i] - log(fmax(model_predict_cost(model, point->size, point->second_size), 1e-300)), 2);
    }
    double total = gsl_stats_tss(logs, 1, observations->count);
    return total > 1e-20 ? fmax(0, 1 - residual_squares / total) : 1;
}

static void select_class(const GArray *candidates, const Observations *observations, Complexity *result) {
    const Candidate *best = find_best_candidate(candidates, true),
                    *curve = find_best_candidate(candidates, false);
    g_assert(best && curve);
    const Candidate *second = find_runner_up(candidates, best);
    bool is_between_classes =
        best->model.residual > CLOSE_FIT_RESIDUAL && best->score > curve->score + 3 * DECISIVE_MARGIN;
    if (is_between_classes) {
        second = best;
        best = curve;
    }
    result->model = best->model;
    result->min_fitted_size = observations->points->size;
    result->residual = best->model.residual;
    result->r_squared = compute_r_squared(&best->model, observations);
    g_strlcpy(result->closest, best->name, CLASS_NAME_SIZE);
    result->score_margin = second ? second->score - best->score : INFINITY;
    if (second) {
        g_strlcpy(result->runner_up, second->name, CLASS_NAME_SIZE);
        result->runner_up_residual = second->model.residual;
    }
    result->unknown_reason = best->model.residual > MAX_RESIDUAL ? "the costs follow no smooth curve"
                             : is_between_classes                ? "the growth lies between the classes"
                             : second && second->score < best->score + DECISIVE_MARGIN
                                 ? "two classes fit about equally well"
                                 : nullptr;
    if (!result->unknown_reason)
        g_strlcpy(result->class, best->name, CLASS_NAME_SIZE);
}

Complexity fit_complexity(const GrowthPoint *input_points, size_t count) {
    Complexity result = {"unknown", "too few sizes were measured", .residual = NAN, .runner_up_residual = NAN,
                         .r_squared = NAN};
    g_autofree GrowthPoint *points = g_memdup2(input_points, count * sizeof *input_points);
    count = normalise_points(points, count);
    if (count < MIN_SIZE_COUNT)
        return result;
    const GrowthPoint *last = &points[count - 1], *middle = &points[(count - 1) / 2];
    bool has_two_sizes = last->second_size > 0;
    if (last->size < (has_two_sizes ? MIN_GRID_SIZE_RATIO : MIN_SIZE_RATIO) * points->size &&
        (has_two_sizes || last->cost < MIN_COST_RATIO * points->cost)) {
        result.unknown_reason = "the sizes span too little";
        return result;
    }
    /* The smallest inputs are dropped: lower-order terms dominate them, and they often take another path
     * through the program. */
    size_t dropped_count =
        has_two_sizes || count <= MIN_FITTED_SIZE_COUNT ? 0 : MIN(count / 4, count - MIN_FITTED_SIZE_COUNT);
    g_autofree double *errors = compute_relative_errors(points, count);
    Observations observations = {points + dropped_count, errors + dropped_count, count - dropped_count};
    g_autoptr(GArray) models =
        has_two_sizes
            ? create_two_parameter_models()
            : create_one_parameter_models(log(last->cost / middle->cost) / log(last->size / middle->size));
    g_autoptr(GArray) candidates = rank_models(models, &observations);
    if (find_best_candidate(candidates, true))
        select_class(candidates, &observations, &result);
    return result;
}

static json_t *round_to_json(double value) {
    return isfinite(value) ? json_real(round(value * 1e6) / 1e6) : json_null();
}

json_t *complexity_to_json(const Complexity *complexity) {
    return json_pack("{ss,ss?,ss?,so,so,ss*}", "class", complexity->class, "closest",
                     *complexity->closest ? complexity->closest : nullptr, "runner_up",
                     *complexity->runner_up ? complexity->runner_up : nullptr, "residual",
                     round_to_json(complexity->residual), "r_squared", round_to_json(complexity->r_squared),
                     "reason", complexity->unknown_reason);
}

char *format_complexity(const Complexity *complexity) {
    GString *text = g_string_new(complexity->class);
    g_string_append(text, " (");
    if (complexity->unknown_reason)
        g_string_append(text, complexity->unknown_reason);
    if (complexity->unknown_reason && *complexity->closest)
        g_string_append_printf(text, ": closest %s, ", complexity->closest);
    if (*complexity->closest)
        g_string_append_printf(text, "relative error %.1f%%", 100 * complexity->residual);
    if (*complexity->runner_up)
        g_string_append_printf(text, "; runner-up %s, relative error %.1f%%", complexity->runner_up,
                               100 * complexity->runner_up_residual);
    return g_string_free(g_string_append_c(text, ')'), FALSE);
}
