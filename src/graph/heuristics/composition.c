#include "graph/heuristics/heuristic.h"
#include "graph/heuristics/vertex_cover/rules.h"

/* Heuristics named like "greedy+leaf+prune": cover rules and built-in heuristics that run in sequence. */
typedef struct {
    GPtrArray *rules;  /* of CoverRule; they run before the stages */
    GPtrArray *stages; /* of BuiltinHeuristic */
} HeuristicComposition;

static void free_composition(void *data) {
    HeuristicComposition *composition = data;
    g_ptr_array_unref(composition->rules);
    g_ptr_array_unref(composition->stages);
    g_free(composition);
}

static bool run_composition(const void *data, HeuristicRun *run, GError **error) {
    const HeuristicComposition *composition = data;
    if (composition->rules->len)
        run_cover_rules(run, (const CoverRule *const *)composition->rules->pdata,
                        (int)composition->rules->len);
    for (guint i = 0; i < composition->stages->len; i++) {
        const BuiltinHeuristic *stage = composition->stages->pdata[i];
        if (stage->max_vertex_count && run->graph->vertex_count > stage->max_vertex_count)
            return fail(error, "the limit is %d vertices; use a smaller graph or another heuristic",
                        stage->max_vertex_count);
        stage->run(run);
    }
    return true;
}

static bool fail_unknown_name(const GraphProblem *problem, const char *name, GError **error) {
    g_autoptr(GString) known_names = g_string_new(nullptr);
    for (const BuiltinHeuristic *builtin = problem->builtins; builtin->name; builtin++)
        g_string_append_printf(known_names, "%s, ", builtin->name);
    for (const CoverRule *rule = cover_rules; problem->has_cover_rules && rule->name; rule++)
        g_string_append_printf(known_names, "%s, ", rule->name);
    return fail(error, "%s has no heuristic called \"%s\"; choose from %sa heuristic file or exec:COMMAND",
                problem->name, name, known_names->str);
}

static bool add_component(HeuristicComposition *composition, const GraphProblem *problem, const char *name,
                          GError **error) {
    const CoverRule *rule = problem->has_cover_rules ? find_cover_rule(name) : nullptr;
    const BuiltinHeuristic *builtin = find_builtin(problem, name);
    if (!rule && !builtin)
        return fail_unknown_name(problem, name, error);
    if (rule ? composition->stages->len > 0
             : !builtin->accepts_initial_solution && composition->stages->len + composition->rules->len > 0)
        return fail(error, "%s cannot start from the previous stage's solution; put it first", name);
    g_ptr_array_add(rule ? composition->rules : composition->stages, rule ? (void *)rule : (void *)builtin);
    return true;
}

bool open_composition(Heuristic *heuristic, GError **error) {
    HeuristicComposition *composition = heuristic->data = g_new(HeuristicComposition, 1);
    *composition = (HeuristicComposition){g_ptr_array_new(), g_ptr_array_new()};
    heuristic->free_data = free_composition;
    heuristic->run = run_composition;
    g_auto(GStrv) parts = g_strsplit(heuristic->name, "+", -1);
    for (char **part = parts; *part; part++)
        if (!add_component(composition, heuristic->problem, g_strstrip(*part), error))
            return false;
    return *parts || fail_unknown_name(heuristic->problem, "", error);
}
