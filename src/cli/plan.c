/* The `plan` command: its options, and their translation into a PlanRequest. */
#include "cli/arguments.h"
#include "planning/calculus/planner.h"

static const Option options[] = {
    {"method", OPTION_CHOICE, METHOD_NAMES,
     .help = "a named setting of k, b, n and the flags (default: astar)"},
    {"k", OPTION_TEXT, "K", nullptr, "lookahead depth in steps, or inf", .letter = 'k'},
    {"b", OPTION_TEXT, "B", nullptr, "beam width: alternatives kept at each cost choice, or inf",
     .letter = 'b'},
    {"n", OPTION_TEXT, "N", nullptr, "steps to execute between searches; 0 plans offline", .letter = 'n'},
    {"omega", OPTION_TEXT, "ACTION,...", .help = "the actions whose costs count (default: all)"},
    {"strongcong", OPTION_CHOICE, "0|1",
     .help = "1 uses estimates and keeps worse alternatives; 0 does neither"},
    {"gp", OPTION_FLAG, .help = "select by evolving a population of b complete plans"},
    {"generations", OPTION_TEXT, "N", .help = "generations for --gp (default: 100)"},
    {"reinf", OPTION_FLAG, .help = "learn costs and estimates from the observed costs"},
    {"alpha", OPTION_TEXT, "RATE", .help = "learning rate for --reinf (default: 0.5)"},
    {"episodes", OPTION_TEXT, "N", .help = "solve and execute the problem N times (default: 1)"},
    {"update", OPTION_FLAG, .help = "adapt k and b to the budget"},
    {"tabu", OPTION_TEXT, "N", .help = "forbid the last N states of an online search"},
    {"par", OPTION_CHOICE, "max|sum", .help = "the cost of a parallel composition (default: max)"},
    {"objective", OPTION_CHOICE, PLAN_OBJECTIVE_NAMES,
     .help = "minimise the plan's cost (default), the search's, or both"},
    {"weight", OPTION_TEXT, "W", .help = "cost per expansion for --objective total (default: 1)"},
    {"budget", OPTION_TEXT, "N", .help = "stop after N expansions with the best so far (default: 1000000)"},
    {"timeout", OPTION_REAL, "SECONDS", .help = "stop after SECONDS with the best plan so far", .min = 0.001},
    {"trace", OPTION_FLAG, .help = "show the search tree after each round"},
    {0},
};

static GHashTable *collect_given_settings(const Arguments *arguments) {
    GHashTable *settings = g_hash_table_new(g_str_hash, g_str_equal);
    for (const char *const *name = plan_setting_names; *name; name++) {
        const char *value = option_get_text(arguments, *name);
        if (option_is_given(arguments, *name))
            g_hash_table_insert(settings, (char *)*name, (char *)(value ? value : "1"));
    }
    return settings;
}

static ExitStatus run_plan(const Arguments *arguments, Report *report, GError **error) {
    g_autoptr(GHashTable) settings = collect_given_settings(arguments);
    PlanRequest request = {
        .path = get_operands(arguments)[0],
        .settings = settings,
        .omega = option_get_text(arguments, "omega"),
        .par = !option_is_given(arguments, "par")    ? nullptr
               : option_get_choice(arguments, "par") ? "sum"
                                                     : "max",
        .timeout = option_get_real(arguments, "timeout"),
        .seed = option_get_integer(arguments, "seed"),
        .traced = option_is_given(arguments, "trace") || option_is_given(arguments, "report"),
        .print_trace = option_is_given(arguments, "trace"),
    };
    bool found = false;
    return !plan_file(&request, report, &found, error) ? EXIT_STATUS_BAD_INPUT
           : found                                     ? EXIT_STATUS_RESULT
                                                       : EXIT_STATUS_NO_RESULT;
}

const Command plan_command = {
    "plan",
    "FILE",
    1,
    1,
    "find the cheapest plan for a $-expression, or for each example of a priced task",
    "Runs the kΩ search on a file of $-expressions, written as Prolog terms or in prefix notation.\n"
    "Options override the file's search/1. On a task with resource_cost/2 it gives each example's\n"
    "cheapest sequence of actions, a lower bound on the cost of a program.\n\n"
    "  metaphi plan roads.pl -k 2 -n 1 --trace",
    options,
    run_plan,
};
