#include "analysis/compare/learner_run.h"

#include "analysis/compare/post_analysis.h"
#include "analysis/complexity/profile.h"
#include "ilp/frontend/report/figures.h"
#include "ilp/frontend/request.h"
#include "support/swipl/embedding.h"

#include <string.h>

/* The inference limit of one input, as a multiple of the curve's budget. It stops exponential programs; with
 * the default budget it allows n^2 at n = 10,000. */
constexpr int INPUT_LIMIT_BUDGET_FACTOR = 20;

const Learner learners[LEARNER_COUNT] = {{"metagol_d", "Metagol_D", "size"},
                                         {"metaopt", "Metaopt", "tree"},
                                         {"metagol_o", "Metagol_O", "resource"}};

const char *get_title_by_name(const char *name) {
    const Learner *learner = learners;
    while (strcmp(learner->name, name) != 0)
        learner++;
    return learner->title;
}

const char *get_learner_title(const json_t *object) {
    return get_title_by_name(get_string_field(object, "name"));
}

static bool add_costs_at_sizes(json_t *run, GrowthOptions options, const GArray *sizes, GError **error) {
    g_autoptr(GArray) first_sizes = g_array_new(false, false, sizeof(int64_t));
    g_autoptr(GArray) second_sizes = g_array_new(false, false, sizeof(int64_t));
    bool has_second_size = false;
    for (guint index = 0; index < sizes->len; index++) {
        const InputSize *size = &g_array_index(sizes, InputSize, index);
        g_array_append_vals(first_sizes, &size->n, 1);
        g_array_append_vals(second_sizes, size->d ? &size->d : &size->n, 1);
        has_second_size |= size->d > 0;
    }
    options.sizes = first_sizes;
    options.second_sizes = second_sizes;
    options.limit = INPUT_LIMIT_BUDGET_FACTOR * options.budget;
    g_autoptr(Growth) growth = growth_measure(&options, error);
    if (!growth)
        return false;
    if (has_second_size && growth->count && growth->measurements->second_size == 0)
        return fail(error, "--sizes: this task's sample/2 takes one size; write sizes such as 100,1000");
    if (growth->stop_reason == ENDED_BY_BUDGET)
        json_array_append_new(json_object_get(run, "notes"),
                              json_sprintf("a program took more than %" G_GINT64_FORMAT
                                           " inferences on one input, so its costs from that size on are "
                                           "left out; raise --budget to wait for it",
                                           options.limit));
    /* The papers report the tree cost at each size. */
    Measure cost = growth->cost == MEASURE_RESOURCE ? MEASURE_RESOURCE : MEASURE_INFERENCES;
    json_object_set_new(run, "at_sizes", growth_points_to_json(growth, cost));
    return true;
}

static bool add_proof(json_t *run, json_t *request, GError **error) {
    json_auto_t *proofs = prolog_request("metaphi_proof", "proof_trees", json_incref(request), error);
    if (proofs)
        json_object_set(run, "proof", json_array_get(proofs, json_array_size(proofs) - 1));
    return proofs != nullptr;
}

static bool measure_program(json_t *run, json_t *request, const MeasurementOptions *measurement,
                            GError **error) {
    const json_t *trial = json_object_get(request, "trial");
    GrowthOptions options = {get_string_field(run, "program_text"), .budget = measurement->budget,
                             .seed = json_integer_value(trial ? trial : json_object_get(request, "seed"))};
    if (!trial)
        add_complexity(run, options.program, options.seed, options.budget);
    if (!trial && measurement->proofs && !add_proof(run, request, error))
        return false;
    if (measurement->sizes->len == 0)
        return true;
    /* A trial measures one input of each size, because the trials are averaged. */
    options.samples = measurement->samples ? measurement->samples : trial != nullptr;
    return add_costs_at_sizes(run, options, measurement->sizes, error);
}

json_t *run_learner(json_t *request, const MeasurementOptions *measurement, GError **error) {
    json_auto_t *run =
        send_learner_request("metaphi_compare", "run_learner", json_incref(request), (Observer){0}, error);
    if (!run || (get_string_field(run, "program") && !measure_program(run, request, measurement, error)))
        return nullptr;
    json_auto_t *measured = json_incref(json_object_get(run, "measured"));
    if (measured)
        json_object_update(run, measured);
    json_object_del(run, "measured");
    json_object_del(run, "program_text");
    return g_steal_pointer(&run);
}
