#include "graph/heuristics/problem.h"

static const GraphProblem *const problems[] = {
    &vertex_cover_problem,
    &max_leaf_problem,
    &min_cut_problem,
};

const GraphProblem *find_problem(const char *name, GError **error) {
    g_autoptr(GString) known_names = g_string_new(nullptr);
    for (size_t i = 0; i < G_N_ELEMENTS(problems); i++) {
        if (g_str_equal(problems[i]->name, name))
            return problems[i];
        g_string_append_printf(known_names, "%s%s", i ? ", " : "", problems[i]->name);
    }
    fail(error, "there is no problem called %s; choose from %s", name, known_names->str);
    return nullptr;
}

const BuiltinHeuristic *find_builtin(const GraphProblem *problem, const char *name) {
    for (const BuiltinHeuristic *builtin = problem->builtins; builtin->name; builtin++)
        if (g_str_equal(builtin->name, name))
            return builtin;
    return nullptr;
}
