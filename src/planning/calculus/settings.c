#include "planning/calculus/settings.h"

#include <math.h>
#include <string.h>

constexpr int DEFAULT_BUDGET = 1000000;
constexpr int DEFAULT_GENERATIONS = 100;
constexpr int DEFAULT_TABU_TENURE = 10;

/* In the order of METHOD_NAMES. */
static const PlanSettings methods[] = {
    {.depth = 1, .strong_congruence = true},
    {.depth = 1, .execution_steps = 1},
    {.depth = UNBOUNDED, .execution_steps = 1, .strong_congruence = true},
    {.depth = UNBOUNDED, .execution_steps = 1, .strong_congruence = true},
    {.depth = UNBOUNDED},
    {.depth = 1, .execution_steps = 1, .strong_congruence = true, .tabu = DEFAULT_TABU_TENURE},
    {.depth = 1, .strong_congruence = true, .evolve = true},
};

const char *const plan_setting_names[] = {
    "method", "k",           "b",        "n",     "strongcong", "gp",        "reinf",  "update",
    "tabu",   "generations", "episodes", "alpha", "budget",     "objective", "weight", nullptr};

static void apply_method(PlanSettings *settings, const PlanSettings *method) {
    settings->depth = method->depth;
    settings->beam_width = UNBOUNDED;
    settings->execution_steps = method->execution_steps;
    settings->strong_congruence = method->strong_congruence;
    settings->evolve = method->evolve;
    settings->tabu = method->tabu;
}

PlannerConfig get_default_planner_config(void) {
    PlannerConfig config = {
        {.generations = DEFAULT_GENERATIONS, .episodes = 1, .rate = 0.5, .budget = DEFAULT_BUDGET},
        .weight = 1};
    apply_method(&config.search, &methods[0]);
    return config;
}

static bool parse_choice(const char *text, const char *choices, int *index, GError **error) {
    g_auto(GStrv) list = g_strsplit(choices, "|", 0);
    g_autofree char *word = g_strdelimit(g_ascii_strdown(text, -1), "_", '-');
    for (*index = 0; list[*index]; ++*index)
        if (!strcmp(list[*index], word))
            return true;
    return fail(error, "expected one of %s", choices);
}

static double parse_number(const char *text) {
    char *end;
    double number = g_ascii_strtod(text, &end);
    return !strcmp(text, "∞") ? INFINITY : end > text && !*end ? number : NAN;
}

static bool parse_count(const char *text, uint32_t minimum, bool may_be_infinite, uint32_t *count,
                        GError **error) {
    double number = parse_number(text);
    if (number != floor(number) || number < minimum || (number >= UNBOUNDED && !may_be_infinite))
        return fail(error, "expected an integer of at least %u%s", minimum,
                    may_be_infinite ? ", or inf" : "");
    *count = (uint32_t)MIN(number, UNBOUNDED);
    return true;
}

static bool parse_flag(const char *text, bool *flag, GError **error) {
    *flag = !strcmp(text, "1") || !strcmp(text, "true");
    return *flag || !strcmp(text, "0") || !strcmp(text, "false") || fail(error, "expected 0 or 1");
}

static bool parse_real(const char *text, double maximum, double *real, GError **error) {
    *real = parse_number(text);
    return (*real >= 0 && *real <= maximum) || fail(error, "expected a number from 0 to %g", maximum);
}

static bool set_search_field(PlanSettings *settings, const char *name, const char *value, GError **error) {
    const struct {
        const char *name;
        bool *flag;
        uint32_t *count, minimum;
        bool may_be_infinite;
    } fields[] = {
        {"k", nullptr, &settings->depth, 1, true},
        {"b", nullptr, &settings->beam_width, 1, true},
        {"n", nullptr, &settings->execution_steps, 0, true},
        {"tabu", nullptr, &settings->tabu, 0, true},
        {"generations", nullptr, &settings->generations, 1, true},
        {"episodes", nullptr, &settings->episodes, 1, false},
        {"strongcong", .flag = &settings->strong_congruence},
        {"gp", .flag = &settings->evolve},
        {"reinf", .flag = &settings->reinforce},
        {"update", .flag = &settings->adaptive},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(fields); index++)
        if (!strcmp(name, fields[index].name))
            return fields[index].flag
                       ? parse_flag(value, fields[index].flag, error)
                       : parse_count(value, fields[index].minimum, fields[index].may_be_infinite,
                                     fields[index].count, error);
    g_autofree char *names = g_strjoinv(", ", (char **)plan_setting_names);
    return fail(error, "there is no such setting; the settings are %s, omega and par", names);
}

bool planner_config_set(PlannerConfig *config, const char *name, const char *value, GError **error) {
    int index;
    uint32_t budget = 0;
    if (!strcmp(name, "method")) {
        if (!parse_choice(value, METHOD_NAMES, &index, error))
            return false;
        apply_method(&config->search, &methods[index]);
    } else if (!strcmp(name, "objective")) {
        if (!parse_choice(value, PLAN_OBJECTIVE_NAMES, &index, error))
            return false;
        config->objective = index;
    } else if (!strcmp(name, "budget")) {
        if (!parse_count(value, 1, true, &budget, error))
            return false;
        config->search.budget = budget;
    } else if (!strcmp(name, "weight")) {
        return parse_real(value, 1e15, &config->weight, error);
    } else if (!strcmp(name, "alpha")) {
        return parse_real(value, 1, &config->search.rate, error);
    } else {
        return set_search_field(&config->search, name, value, error);
    }
    return true;
}

static void append_count(GString *text, const char *name, uint32_t count) {
    g_string_append_printf(text, count == UNBOUNDED ? "%s=inf " : "%s=%u ", name, count);
}

char *format_plan_settings(const PlanSettings *settings) {
    GString *text = g_string_new(nullptr);
    append_count(text, "k", settings->depth);
    append_count(text, "b", settings->beam_width);
    append_count(text, "n", settings->execution_steps);
    if (settings->tabu)
        append_count(text, "tabu", settings->tabu);
    g_string_append_printf(text, "strongcong=%d%s%s%s", settings->strong_congruence,
                           settings->evolve ? " gp=1" : "", settings->reinforce ? " reinf=1" : "",
                           settings->adaptive ? " update=1" : "");
    return g_string_free(text, false);
}

static json_t *count_to_json(uint32_t count) {
    return count == UNBOUNDED ? json_null() : json_integer(count);
}

json_t *plan_settings_to_json(const PlanSettings *settings) {
    return json_pack("{s:o, s:o, s:o, s:o, s:i, s:i, s:i, s:i}", "k", count_to_json(settings->depth), "b",
                     count_to_json(settings->beam_width), "n", count_to_json(settings->execution_steps),
                     "tabu", count_to_json(settings->tabu), "strongcong", settings->strong_congruence, "gp",
                     settings->evolve, "reinf", settings->reinforce, "update", settings->adaptive);
}
