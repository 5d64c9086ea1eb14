#include "graph/heuristics/heuristic.h"
#include "graph/heuristics/primitives.h"
#include "support/util/files.h"

/* Loads and runs heuristics written in Prolog, through metaphi_heuristic.pl. */
static const char inline_prefix[] = "prolog(";
constexpr int MAX_FILE_BYTES = 1 << 26;
constexpr int BASE_INFERENCE_LIMIT = 100000000;
constexpr int INFERENCES_PER_EDGE = 10000;

/* `data` is the JSON object {module, entry}. */
static bool run_prolog(const void *data, HeuristicRun *run, GError **error) {
    g_autoptr(PrimitiveContext) primitives = primitive_context_new(run);
    json_int_t limit = run->deadline > 0
                           ? INT64_MAX / 4
                           : BASE_INFERENCE_LIMIT + (json_int_t)INFERENCES_PER_EDGE * run->graph->edge_count;
    /* The seed is drawn from a copy, so that the primitives see the same random numbers as the built-ins. */
    Random copy = run->random;
    json_t *request = json_pack("{sO sO sI si}", "module", json_object_get(data, "module"), "entry",
                                json_object_get(data, "entry"), "limit", limit, "seed",
                                (int)random_below(&copy, INT32_MAX));
    json_t *inferences = prolog_request_with(&(Native){call_primitive, primitives, run->deadline},
                                             "metaphi_heuristic", "run_heuristic", request, error);
    run->evaluations += json_integer_value(inferences);
    json_decref(inferences);
    return inferences != nullptr;
}

static void free_entry_point(void *data) {
    json_decref(data);
}

void set_prolog_entry_point(Heuristic *heuristic, json_t *entry_point) {
    heuristic->data = entry_point;
    heuristic->free_data = free_entry_point;
    heuristic->run = run_prolog;
}

static bool open_named_composition(Heuristic *heuristic, const char *composition, GError **error) {
    char *name = heuristic->name;
    heuristic->name = (char *)composition;
    bool opened = open_composition(heuristic, error);
    heuristic->name = name;
    if (!opened)
        g_prefix_error(error, "%s: ", name);
    return opened;
}

bool open_prolog_heuristic(Heuristic *heuristic, GError **error) {
    const char *name = heuristic->name;
    bool is_inline = g_str_has_prefix(name, inline_prefix) && g_str_has_suffix(name, ")");
    if (!is_inline && (g_str_has_prefix(name, "exec:") || !has_extension(name, "pl")))
        return true;
    size_t prefix_length = strlen(inline_prefix);
    g_autofree char *text =
        is_inline ? g_utf8_make_valid(name + prefix_length, (gssize)(strlen(name) - prefix_length - 1))
                  : read_text_file(name, MAX_FILE_BYTES, nullptr, error);
    if (!text)
        return false;
    g_autofree char *display_name = g_utf8_make_valid(is_inline ? "prolog(...)" : name, -1);
    g_autofree char *predicate = g_strdelimit(g_strdup(heuristic->problem->name), "-", '_');
    json_auto_t *loaded = prolog_request(
        "metaphi_heuristic", "load_heuristic",
        json_pack("{ss ss ss}", "name", display_name, "text", text, "predicate", predicate), error);
    if (!loaded)
        return false;
    const char *composition = json_string_value(json_object_get(loaded, "composition"));
    if (composition)
        return open_named_composition(heuristic, composition, error);
    if (!heuristic->problem->has_cover_rules &&
        !g_strcmp0(json_string_value(json_object_get(loaded, "entry")), "heuristic"))
        return fail(error, "%s: heuristic/2 builds vertex covers; define %s/2 instead", display_name,
                    predicate);
    set_prolog_entry_point(heuristic, json_incref(loaded));
    return true;
}
