#include "graph/commands/evolve.h"

#include "cli/graph_options.h"

#include <math.h>

static const Option options[] = {
    {"output", OPTION_OUTPUT, "FILE.pl", .help = "write the last version as a heuristic file", 'o'},
    {"aim", OPTION_CHOICE, "all|best|improve|compose", "all", .help = "which stages to run"},
    {"start", OPTION_TEXT, "H", .help = "the first version (default: matching, or random for max-leaf)"},
    {"with", OPTION_TEXT, "H,H,...", .help = "the competitors, of which the best is selected"},
    {"add", OPTION_TEXT, "H,H,...", .help = "the additions that are tried, in order"},
    {"threshold", OPTION_REAL, "P", "0.5", "the P_win that counts as success in a subspace", .max = 1},
    {"target", OPTION_REAL, "VALUE", .help = "stop at a version whose mean value is this good"},
    {"max-clauses", OPTION_COUNT, "N", "3", "clause limit for each of the two parts of a composed heuristic",
     .min = 2, .max = 8},
    BENCHMARK_OPTIONS,
    {0},
};

static ExitStatus run_evolve_command(const Arguments *arguments, Report *report, GError **error) {
    const GraphProblem *problem = find_problem(get_operands(arguments)[0], error);
    EvolutionOptions request = {
        .benchmark = get_benchmark_options(arguments, problem),
        .settings = {.evaluations = option_get_integer(arguments, "evaluations"),
                     .workers = option_get_jobs(arguments)},
        .aim = option_get_choice(arguments, "aim"),
        .start = option_get_text(arguments, "start"),
        .competitors = option_get_text(arguments, "with"),
        .additions = option_get_text(arguments, "add"),
        .threshold = option_get_real(arguments, "threshold"),
        .target_mean = option_is_given(arguments, "target") ? option_get_real(arguments, "target") : NAN,
        .max_clauses = (int)option_get_integer(arguments, "max-clauses"),
        .output = option_get_text(arguments, "output"),
    };
    g_autoptr(Evolution) evolution = problem ? evolve_heuristics(&request, error) : nullptr;
    if (!evolution)
        return EXIT_STATUS_BAD_INPUT;
    report_evolution(report, evolution);
    return evolution->versions->len ? EXIT_STATUS_RESULT : EXIT_STATUS_NO_RESULT;
}

const Command evolve_command = {
    .name = "evolve",
    .operands = "PROBLEM [GRAPH...]",
    .min_operands = 1,
    .max_operands = -1,
    .summary = "evolve ever better heuristics, with the theory that justifies them",
    .description =
        "Selects the best of the competitors, keeps each addition that improves it, and then lets the\n"
        "learner compose a Prolog heuristic from graph primitives, with P_suc as its cost. Standard\n"
        "output is Prolog: the theory and the last version, with each step explained in comments.\n\n"
        "    metaphi evolve vertex-cover -o evolved.pl\n"
        "    metaphi rank vertex-cover --with evolved.pl,greedy --family geometric",
    .options = options,
    .run = run_evolve_command,
};
