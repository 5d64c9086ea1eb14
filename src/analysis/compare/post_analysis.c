#include "analysis/compare/post_analysis.h"

#include "analysis/complexity/profile.h"
#include "support/swipl/embedding.h"

constexpr int HTML_CURVE_BUDGET_INFERENCES = 6000000;

static void set_complexity(json_t *object, const Growth *growth) {
    if (!growth) {
        json_object_set_new(object, "complexity",
                            json_pack("{ss,ss}", "class", "unknown", "reason", GROWTH_NO_SIZES_REASON));
        return;
    }
    json_t *complexity = complexity_to_json(&growth->complexity);
    json_object_update_new(complexity,
                           json_pack("{ss,sb,ss*,so}", "measure", get_measure_name(growth->cost),
                                     "from_examples", growth->from_examples, "fault", growth->error_message,
                                     "points", growth_points_to_json(growth, growth->cost)));
    json_object_update_new(complexity, json_pack("{sI,sI}", "inputs", (json_int_t)growth->input_count,
                                                 "failures", (json_int_t)growth->failure_count));
    json_object_set_new(object, "complexity", complexity);
}

void add_complexity(json_t *object, const char *program_text, int64_t seed, int64_t budget) {
    GrowthOptions options = {program_text, .seed = seed, .budget = budget, .fall_back_to_examples = true};
    g_autoptr(Growth) growth = program_text && budget ? growth_measure(&options, nullptr) : nullptr;
    /* growth_estimate() cannot fail: it reports an error of growth_measure() as an unknown class. */
    if (program_text && !growth)
        growth = growth_estimate(program_text, seed);
    set_complexity(object, growth);
}

static json_t *send_request(const char *module, const char *name, PostAnalysisOptions options,
                            GError **error) {
    return prolog_request(
        module, name,
        json_pack("{sI,sb}", "seed", (json_int_t)options.seed, "interactive", options.is_interactive), error);
}

bool run_post_analysis(json_t *result, PostAnalysisOptions options, GError **error) {
    json_t *solutions = json_object_get(result, "iterations"), *solution;
    size_t index, count = json_array_size(solutions);
    if (count == 0)
        return true;
    json_auto_t *analysis = send_request("metaphi_post_analysis", "analyse_result", options, error);
    json_auto_t *proofs = analysis && options.for_html_report
                              ? send_request("metaphi_proof", "proof_trees", options, error)
                              : nullptr;
    if (!analysis || (options.for_html_report && !proofs))
        return false;
    json_object_set(result, "disagreement", json_object_get(analysis, "disagreement"));
    json_array_foreach(solutions, index, solution) {
        if (proofs)
            json_object_set(solution, "proof", json_array_get(proofs, index));
        if (json_object_get(solution, "complexity") || (!options.all_solutions && index + 1 < count))
            continue;
        const char *program_text =
            json_string_value(json_array_get(json_object_get(analysis, "program_texts"), index));
        add_complexity(solution, program_text, options.seed,
                       options.for_html_report ? HTML_CURVE_BUDGET_INFERENCES : 0);
    }
    json_object_set(result, "complexity",
                    json_object_get(json_array_get(solutions, count - 1), "complexity"));
    return true;
}
