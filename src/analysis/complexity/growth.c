#include "analysis/complexity/growth.h"

#include "support/report/report.h"
#include "support/swipl/embedding.h"

#include <math.h>
#include <string.h>

constexpr int MAX_GRID_SIZE_RATIO = 16;

/* An estimate refits its curve whenever the inference count has doubled. Repeated testing may find a small
 * margin by chance, so an early stop requires a larger margin. */
constexpr int FIRST_CHECK_INFERENCES = 25000;
constexpr int TYPICAL_ESTIMATE_INFERENCES = 400000;
constexpr int MAX_ESTIMATE_INFERENCES = 3000000;
constexpr int MIN_EXACT_FIT_SIZE = 64;
constexpr int MIN_EARLY_STOP_SIZE = 128;
constexpr double EXACT_FIT_RESIDUAL = 1e-6;
constexpr double EARLY_STOP_MARGIN = 40;
constexpr double LATE_STOP_MARGIN = 10;

/* Times below MIN_MEASURABLE_SECONDS are mostly measurement overhead. Caches and garbage collection perturb
 * any time by RELATIVE_TIME_NOISE. */
constexpr double MIN_MEASURABLE_SECONDS = 5e-5;
constexpr double RELATIVE_TIME_NOISE = 0.12;
/* Ordinary Prolog stays well below both thresholds, although inferences do slow down on large inputs. */
constexpr double SLOW_INFERENCE_SECONDS = 1e-6;
constexpr double MIN_REPORTED_SLOWDOWN = 6;

bool growth_load_task(json_t *files, int64_t seed, GError **error) {
    json_auto_t *done = prolog_request("metaphi_growth", "load_profiled_task",
                                       json_pack("{so,sI}", "files", files, "seed", (json_int_t)seed), error);
    return done != nullptr;
}

static json_t *integers_to_json(const GArray *numbers) {
    json_t *array = json_array();
    for (guint i = 0; numbers && i < numbers->len; i++)
        json_array_append_new(array, json_integer(g_array_index(numbers, int64_t, i)));
    return array;
}

static json_t *build_request(const GrowthOptions *options) {
    return json_pack(
        "{ss,so,sI,sI,sI,so,sI,sb,so,sI}", "text", options->program ? options->program : "", "name",
        text_to_json(options->name ? options->name : "program"), "seed", (json_int_t)options->seed, "budget",
        (json_int_t)(options->budget ? options->budget : GROWTH_DEFAULT_BUDGET_INFERENCES), "max_size",
        (json_int_t)(options->max_size ? options->max_size : GROWTH_DEFAULT_MAX_SIZE), "sizes",
        integers_to_json(options->sizes), "samples", (json_int_t)options->samples, "fall_back_to_examples",
        options->fall_back_to_examples, "second_sizes", integers_to_json(options->second_sizes), "limit",
        (json_int_t)options->limit);
}

Summary summarise_numbers(const json_t *array) {
    g_autofree double *values = g_new(double, json_array_size(array) + 1);
    size_t count = 0;
    for (size_t index = 0; index < json_array_size(array); index++)
        if (json_is_number(json_array_get(array, index)))
            values[count++] = json_number_value(json_array_get(array, index));
    return summarise_sample(values, count);
}

static void read_measurements(Growth *growth, const json_t *points) {
    static const char *const keys[MEASURE_COUNT] = {"inferences", "resource", "seconds", "runtime"};
    growth->cost = MEASURE_RUNTIME;
    growth->count = json_array_size(points);
    growth->measurements = g_new0(SizeMeasurement, growth->count);
    for (size_t i = 0; i < growth->count; i++) {
        const json_t *point = json_array_get(points, i), *size = json_object_get(point, "size");
        SizeMeasurement *measurement = &growth->measurements[i];
        measurement->size = json_number_value(json_array_get(size, 0));
        measurement->second_size = json_number_value(json_array_get(size, 1));
        for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
            measurement->measures[measure] = summarise_numbers(json_object_get(point, keys[measure]));
        growth->input_count += measurement->measures[MEASURE_INFERENCES].count;
        growth->failure_count += json_integer_value(json_object_get(point, "failures"));
        if (measurement->measures[MEASURE_RESOURCE].count)
            growth->cost = MEASURE_RESOURCE;
    }
}

static Growth *measure_until_pause(const GrowthOptions *options, int pause_inferences, GError **error) {
    static const char *const stop_reasons[] = {"sizes", "work", "time", "interrupt", "pause"};
    json_t *request = build_request(options);
    json_object_update_new(request, json_pack("{si,sb}", "pause", pause_inferences, "resume",
                                              pause_inferences > FIRST_CHECK_INFERENCES));
    json_auto_t *curve = prolog_request("metaphi_growth", "measure_curve", request, error);
    if (!curve)
        return nullptr;
    g_autoptr(Growth) growth = g_new0(Growth, 1);
    read_measurements(growth, json_object_get(curve, "points"));
    growth->from_examples = json_is_true(json_object_get(curve, "from_examples"));
    growth->error_message = g_strdup(json_string_value(json_object_get(curve, "fault")));
    while (strcmp(stop_reasons[growth->stop_reason], json_string_value(json_object_get(curve, "ended_by"))) !=
           0)
        growth->stop_reason++;
    if (growth->count == 0 && growth->error_message && growth->stop_reason == ENDED_BY_SIZES) {
        fail(error, "%s", growth->error_message);
        return nullptr;
    }
    growth->complexity = growth_fit(growth, growth->cost);
    if (growth->count == 0 && growth->stop_reason != ENDED_BY_INTERRUPT)
        growth->complexity.unknown_reason = growth->from_examples
                                                ? GROWTH_NO_SIZES_REASON
                                                : "the smallest input does not end within the budget";
    return g_steal_pointer(&growth);
}

Growth *growth_measure(const GrowthOptions *options, GError **error) {
    return measure_until_pause(options, 0, error);
}

static bool is_class_determined(const Growth *growth, int inference_count) {
    const Complexity *fit = &growth->complexity;
    if (fit->unknown_reason)
        return false;
    double size = growth->measurements[growth->count - 1].size;
    if (size >= MIN_EXACT_FIT_SIZE && fit->residual < EXACT_FIT_RESIDUAL)
        return true;
    /* With one input for each size, half the inferences reach the same size. */
    if (growth->input_count == growth->count)
        return 2 * inference_count >= TYPICAL_ESTIMATE_INFERENCES;
    /* A constant has no runner-up until some growth shows. */
    return inference_count >= TYPICAL_ESTIMATE_INFERENCES
               ? fit->score_margin >= LATE_STOP_MARGIN
               : size >= MIN_EARLY_STOP_SIZE && fit->score_margin >= EARLY_STOP_MARGIN &&
                     isfinite(fit->score_margin);
}

Growth *growth_estimate(const char *program, int64_t seed) {
    GrowthOptions options = {program, .seed = seed, .budget = MAX_ESTIMATE_INFERENCES,
                             .fall_back_to_examples = true};
    g_autoptr(GError) error = nullptr;
    Growth *growth;
    for (int inference_count = FIRST_CHECK_INFERENCES;
         (growth = measure_until_pause(&options, inference_count, &error)); inference_count *= 2) {
        if (growth->stop_reason != ENDED_BY_PAUSE || is_class_determined(growth, inference_count))
            break;
        growth_free(growth);
    }
    if (!growth) {
        growth = g_new0(Growth, 1);
        growth->cost = MEASURE_RUNTIME;
        growth->complexity = fit_complexity(nullptr, 0);
        growth->complexity.unknown_reason = "no input could be measured";
        growth->error_message = g_strdup(error->message);
    }
    return growth;
}

void growth_free(Growth *growth) {
    g_free(growth->measurements);
    g_free(growth->error_message);
    g_free(growth);
}

static GrowthPoint make_growth_point(const SizeMeasurement *measurement, Measure measure) {
    const Summary *summary = &measurement->measures[measure];
    if (measure != MEASURE_SECONDS)
        return (GrowthPoint){measurement->size, summary->mean, summary->deviation, summary->count,
                             measurement->second_size};
    /* Repetition does not average out timing noise, so the samples count as two. */
    double relative_deviation =
        measurement->measures[MEASURE_RUNTIME].deviation / measurement->measures[MEASURE_RUNTIME].mean;
    double noise = hypot(RELATIVE_TIME_NOISE, relative_deviation / sqrt((double)summary->count)) * G_SQRT2;
    double time = summary->median < MIN_MEASURABLE_SECONDS ? NAN : summary->median;
    return (GrowthPoint){measurement->size, time, noise * time, 2, measurement->second_size};
}

Complexity growth_fit(const Growth *growth, Measure measure) {
    g_autofree GrowthPoint *points = g_new(GrowthPoint, growth->count);
    double max_second_size = 0;
    size_t count = 0;
    for (size_t i = 0; i < growth->count; i++)
        max_second_size = fmax(max_second_size, growth->measurements[i].second_size);
    for (const SizeMeasurement *measurement = growth->measurements;
         measurement < growth->measurements + growth->count; measurement++)
        if (fmin(measurement->size, measurement->second_size) * MAX_GRID_SIZE_RATIO >= max_second_size)
            points[count++] = make_growth_point(measurement, measure);
    return fit_complexity(points, count);
}

double growth_get_uncounted_slowdown(const Growth *growth) {
    double min_unit_seconds = INFINITY, last_unit_seconds = 0;
    for (const SizeMeasurement *measurement = growth->measurements;
         measurement < growth->measurements + growth->count; measurement++) {
        /* The fastest run is the one least disturbed by garbage collection or other processes. */
        last_unit_seconds =
            measurement->measures[MEASURE_SECONDS].min / fmax(measurement->measures[MEASURE_RUNTIME].mean, 1);
        min_unit_seconds = fmin(min_unit_seconds, measurement->measures[MEASURE_SECONDS].median /
                                                      fmax(measurement->measures[MEASURE_RUNTIME].median, 1));
    }
    return last_unit_seconds > SLOW_INFERENCE_SECONDS &&
                   last_unit_seconds > MIN_REPORTED_SLOWDOWN * min_unit_seconds
               ? last_unit_seconds / min_unit_seconds
               : 0;
}
