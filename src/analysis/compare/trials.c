#include "analysis/compare/trials.h"

#include "analysis/compare/learner_run.h"
#include "analysis/complexity/complexity.h"
#include "ilp/frontend/report/figures.h"
#include "support/stats/significance.h"
#include "support/stats/win_probability.h"

#include <math.h>
#include <string.h>

double get_accuracy(const json_t *run) {
    const json_t *test = json_object_get(run, "test");
    return get_number_field(test, "correct") / get_number_field(test, "total");
}

double get_cost_at_size(const json_t *run, const json_t *size_point) {
    size_t index;
    const json_t *point;
    json_array_foreach(json_object_get(run, "at_sizes"), index, point) {
        if (get_number_field(point, "size") == get_number_field(size_point, "size") &&
            json_number_value(json_object_get(point, "d")) ==
                json_number_value(json_object_get(size_point, "d")))
            return get_number_field(point, "cost");
    }
    return NAN;
}

GArray *collect_measure_values(const json_t *runs, const char *learner, const json_t *measure) {
    const char *name = get_string_field(measure, "name");
    GArray *values = g_array_new(false, false, sizeof(double));
    size_t index;
    const json_t *run;
    json_array_foreach(runs, index, run) {
        double value = json_object_get(measure, "size") ? get_cost_at_size(run, measure)
                       : !strcmp(name, "accuracy")      ? get_accuracy(run)
                                                        : get_number_field(run, name);
        if (get_string_field(run, "program") && !strcmp(get_string_field(run, "name"), learner) &&
            !isnan(value))
            g_array_append_val(values, value);
    }
    return values;
}

const json_t *get_measured_sizes(const json_t *runs) {
    const json_t *size_points = nullptr;
    for (size_t index = 0; index < json_array_size(runs); index++) {
        const json_t *points = json_object_get(json_array_get(runs, index), "at_sizes");
        size_points = json_array_size(points) > json_array_size(size_points) ? points : size_points;
    }
    return size_points;
}

json_t *collect_directory_runs(const json_t *comparison) {
    const json_t *tasks = json_object_get(comparison, "tasks");
    json_t *runs = json_array();
    for (size_t index = 0; index < json_array_size(tasks); index++)
        json_array_extend(runs, json_object_get(json_array_get(tasks, index), "learners"));
    return runs;
}

/* `size_point` is a point of a curve, or nullptr for a measure without a size. */
static json_t *create_measure(const char *name, const json_t *size_point) {
    return json_pack("{ss,sO*,sO*}", "name", name, "size", json_object_get(size_point, "size"), "d",
                     json_object_get(size_point, "d"));
}

static json_t *summary_to_json(const char *name, const Summary *summary, double p) {
    return json_pack("{ss,sI,so,so,so,so,so,so}", "name", name, "count", (json_int_t)summary->count, "median",
                     number_to_json(summary->median), "lower_quartile",
                     number_to_json(summary->lower_quartile), "upper_quartile",
                     number_to_json(summary->upper_quartile), "mean", number_to_json(summary->mean),
                     "deviation", number_to_json(summary->deviation), "p_win", number_to_json(p));
}

static void add_measure(json_t *measures, const json_t *runs, const char *name, const json_t *size_point) {
    g_autoptr(GPtrArray) samples = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    json_auto_t *measure = create_measure(name, size_point);
    const char *names[LEARNER_COUNT];
    Summary summaries[LEARNER_COUNT];
    for (const Learner *learner = learners; learner < learners + LEARNER_COUNT; learner++) {
        g_autoptr(GArray) values = collect_measure_values(runs, learner->name, measure);
        names[samples->len] = learner->name;
        summaries[samples->len] = summarise_sample((double *)values->data, values->len);
        if (values->len)
            g_ptr_array_add(samples, g_steal_pointer(&values));
    }
    if (samples->len == 0)
        return;
    json_t *learner_results = json_array(), *tests = json_array();
    Direction direction = strcmp(name, "accuracy") ? LOWER_WINS : HIGHER_WINS;
    for (guint index = 0; index < samples->len; index++) {
        double p = samples->len > 1 ? compute_p_win(summaries, samples->len, index, direction) : NAN;
        json_array_append_new(learner_results, summary_to_json(names[index], &summaries[index], p));
        for (guint earlier = 0; earlier < index; earlier++) {
            const GArray *first = samples->pdata[earlier], *second = samples->pdata[index];
            RankTest test =
                run_mann_whitney_test((double *)first->data, first->len, (double *)second->data, second->len);
            json_array_append_new(tests, json_pack("{s[ss],so,so}", "learners", names[earlier], names[index],
                                                   "p", number_to_json(test.p), "a", number_to_json(test.a)));
        }
    }
    json_object_update_new(measure, json_pack("{so,so}", "learners", learner_results, "rank_tests", tests));
    json_array_append(measures, measure);
}

static json_t *build_measures(const json_t *runs, const json_t *size_points) {
    static const char *const names[] = {"clauses", "seconds", "accuracy", "test_cost"};
    json_t *measures = json_array();
    for (size_t index = 0; index < G_N_ELEMENTS(names); index++)
        add_measure(measures, runs, names[index], nullptr);
    for (size_t index = 0; index < json_array_size(size_points); index++)
        add_measure(measures, runs, "cost", json_array_get(size_points, index));
    return measures;
}

static void add_class(json_t *classes, const json_t *runs, const json_t *size_points,
                      const Learner *learner) {
    size_t count = json_array_size(size_points);
    g_autofree GrowthPoint *points = g_new(GrowthPoint, count + 1);
    for (size_t index = 0; index < count; index++) {
        const json_t *size_point = json_array_get(size_points, index);
        json_auto_t *measure = create_measure("cost", size_point);
        g_autoptr(GArray) values = collect_measure_values(runs, learner->name, measure);
        if (values->len == 0)
            return;
        Summary costs = summarise_sample((double *)values->data, values->len);
        points[index] = (GrowthPoint){get_number_field(size_point, "size"), costs.mean, costs.deviation,
                                      costs.count, json_number_value(json_object_get(size_point, "d"))};
    }
    Complexity complexity = fit_complexity(points, count);
    if (!complexity.unknown_reason)
        json_object_set_new(classes, learner->name, json_string(complexity.class));
}

static json_t *fit_classes(const json_t *runs) {
    json_t *classes = json_object();
    for (const Learner *learner = learners; learner < learners + LEARNER_COUNT; learner++)
        add_class(classes, runs, get_measured_sizes(runs), learner);
    return classes;
}

/* Runs with the same requested number of examples are adjacent in `runs`. */
void summarise_trials(json_t *task) {
    json_t *runs = json_object_get(task, "runs"), *groups = json_array();
    for (size_t index = 0; index < json_array_size(runs);) {
        const json_t *first = json_array_get(runs, index), *last = first;
        json_auto_t *group = json_array();
        while (get_number_field(json_array_get(runs, index), "wanted") == get_number_field(first, "wanted")) {
            last = json_array_get(runs, index);
            json_array_append(group, json_array_get(runs, index++));
        }
        json_array_append_new(groups, json_pack("{so,sO,sO,sO,so}", "classes", fit_classes(group), "examples",
                                                json_object_get(first, "examples"), "source",
                                                json_object_get(first, "source"), "trials",
                                                json_object_get(last, "trial"), "measures",
                                                build_measures(group, get_measured_sizes(group))));
    }
    json_object_set_new(task, "trials", groups);
}

static json_t *build_learner_totals(const json_t *runs, const Learner *learner) {
    json_auto_t *p_suc_measure = create_measure("p_suc", nullptr),
                *clauses = create_measure("clauses", nullptr);
    g_autoptr(GArray) p_suc_values = collect_measure_values(runs, learner->name, p_suc_measure);
    g_autoptr(GArray) solved = collect_measure_values(runs, learner->name, clauses);
    int task_count = 0;
    for (size_t index = 0; index < json_array_size(runs); index++)
        task_count += !strcmp(get_string_field(json_array_get(runs, index), "name"), learner->name);
    double p = p_suc_values->len ? compute_p_suc((double *)p_suc_values->data, 1, p_suc_values->len) : NAN;
    return task_count ? json_pack("{ss,si,si,so}", "name", learner->name, "tasks", task_count, "solved",
                                  (int)solved->len, "p_suc", number_to_json(p))
                      : nullptr;
}

void summarise_directory(json_t *comparison) {
    json_auto_t *runs = collect_directory_runs(comparison);
    json_t *totals = json_array();
    for (const Learner *learner = learners; learner < learners + LEARNER_COUNT; learner++) {
        json_t *total = build_learner_totals(runs, learner);
        if (total)
            json_array_append_new(totals, total);
    }
    json_t *measures = build_measures(runs, nullptr);
    add_measure(measures, runs, "cost", nullptr);
    json_object_update_new(comparison, json_pack("{so,so}", "learners", totals, "measures", measures));
}
