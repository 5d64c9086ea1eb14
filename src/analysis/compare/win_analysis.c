#include "analysis/compare/win_analysis.h"

#include "analysis/compare/learner_run.h"
#include "analysis/complexity/growth.h"
#include "ilp/frontend/report/figures.h"
#include "support/stats/win_probability.h"

#include <math.h>

/* A cost difference with a lower probability than this is treated as sampling noise. */
constexpr double MIN_WIN_PROBABILITY = 0.99;

static double get_second_size(const json_t *point) {
    return json_number_value(json_object_get(point, "d"));
}

/* Summarises the costs at the size of `size_point`. A curve measured on examples has one point for each
 * input, so several points may have that size. */
static Summary summarise_at_size(const json_t *points, const json_t *size_point) {
    json_auto_t *costs = json_array();
    size_t index;
    const json_t *point;
    json_array_foreach(points, index, point) {
        if (get_number_field(point, "size") != get_number_field(size_point, "size") ||
            get_second_size(point) != get_second_size(size_point))
            continue;
        if (get_number_field(point, "samples") > 1)
            return (Summary){(size_t)get_number_field(point, "samples"),
                             .mean = get_number_field(point, "cost"),
                             .deviation = get_number_field(point, "deviation")};
        json_array_append(costs, json_object_get(point, "cost"));
    }
    return summarise_numbers(costs);
}

static bool is_repeated_size(const json_t *points, size_t index) {
    const json_t *point = json_array_get(points, index),
                 *previous = index ? json_array_get(points, index - 1) : nullptr;
    return get_number_field(point, "size") == get_number_field(previous, "size") &&
           get_second_size(point) == get_second_size(previous);
}

static const json_t *get_compared_points(const json_t *program) {
    const json_t *requested = json_object_get(program, "at_sizes");
    return requested ? requested : get_curve_points(program);
}

/* `size_point` selects the input size; nullptr selects the positive examples. */
static void add_p_win(const json_t *programs, const json_t *size_point) {
    Summary summaries[LEARNER_COUNT] = {0};
    size_t index;
    json_t *program;
    json_array_foreach(programs, index, program) {
        summaries[index] = size_point ? summarise_at_size(get_compared_points(program), size_point)
                                      : summarise_numbers(json_object_get(program, "costs"));
        if (summaries[index].count == 0)
            return;
    }
    json_array_foreach(programs, index, program) {
        double p = compute_p_win(summaries, json_array_size(programs), index, LOWER_WINS);
        json_array_append_new(json_object_get(program, "p_win"),
                              json_pack("{sO*,sO*,so,so}", "size", json_object_get(size_point, "size"), "d",
                                        json_object_get(size_point, "d"), "cost",
                                        number_to_json(summaries[index].mean), "p", number_to_json(p)));
    }
}

static void set_p_suc(json_t *program) {
    const json_t *wins = json_object_get(program, "p_win");
    size_t count = json_array_size(wins);
    g_autofree double *values = g_new(double, count + 1);
    for (size_t index = 0; index < count; index++)
        values[index] = get_number_field(json_array_get(wins, index), "p");
    json_object_set_new(program, "p_suc", number_to_json(count ? compute_p_suc(values, 1, count) : NAN));
}

static void add_win_probabilities(const json_t *programs) {
    const json_t *first = json_array_get(programs, 0), *points = get_compared_points(first);
    size_t index;
    json_t *program;
    json_array_foreach(programs, index, program) {
        json_object_set_new(program, "p_win", json_array());
    }
    for (index = 0; index < json_array_size(points); index++)
        if (!is_repeated_size(points, index))
            add_p_win(programs, json_array_get(points, index));
    if (json_array_size(json_object_get(first, "p_win")) == 0)
        add_p_win(programs, nullptr);
    json_array_foreach(programs, index, program) {
        set_p_suc(program);
    }
}

/* Returns the last size at which the significantly cheaper program changes, interpolated on log axes, or
 * nullptr if there is none. */
static json_t *find_crossing(const json_t *first, const json_t *second) {
    double previous_size = 0, previous_log_ratio = 0, crossing_size = 0;
    size_t index;
    const json_t *point;
    json_array_foreach(get_curve_points(first), index, point) {
        double size = get_number_field(point, "size");
        Summary first_summary = summarise_at_size(get_curve_points(first), point),
                second_summary = summarise_at_size(get_curve_points(second), point);
        double log_ratio = log(second_summary.mean / first_summary.mean);
        if ((get_second_size(point) && get_second_size(point) != size) || !isfinite(log_ratio) ||
            fabs(compute_p_better(&first_summary, &second_summary, LOWER_WINS) - 0.5) <
                MIN_WIN_PROBABILITY - 0.5)
            continue;
        if (log_ratio * previous_log_ratio < 0)
            crossing_size = previous_size *
                            pow(size / previous_size, previous_log_ratio / (previous_log_ratio - log_ratio));
        previous_size = size;
        previous_log_ratio = log_ratio;
    }
    if (crossing_size == 0)
        return nullptr;
    return json_pack("{so,ss,ss}", "size", number_to_json(round(crossing_size)), "cheaper_below",
                     get_string_field(previous_log_ratio > 0 ? second : first, "name"), "cheaper_above",
                     get_string_field(previous_log_ratio > 0 ? first : second, "name"));
}

void add_win_analysis(json_t *task) {
    json_auto_t *programs = json_array();
    json_t *learner, *crossings = json_array();
    size_t index;
    json_array_foreach(json_object_get(task, "learners"), index, learner) {
        if (get_string_field(learner, "program"))
            json_array_append(programs, learner);
    }
    if (json_array_size(programs) > 1)
        add_win_probabilities(programs);
    json_array_foreach(programs, index, learner) {
        for (size_t earlier = 0; earlier < index; earlier++) {
            json_t *crossing = find_crossing(json_array_get(programs, earlier), learner);
            if (crossing)
                json_array_append_new(crossings, crossing);
        }
    }
    json_object_set_new(task, "crossings", crossings);
    json_object_set_new(task, "measure",
                        json_string(json_is_true(json_object_get(task, "priced")) ? "resource" : "tree"));
}
