#include "graph/commands/rank.h"

#include "cli/graph_options.h"

static const Option options[] = {
    {"with", OPTION_TEXT, "H,H,...", .help = "the heuristics to compare, each as for `solve`"},
    {"bound", OPTION_TEXT, "EXPR", .help = "P_win against a bound such as '20 n log n'; implies --by size"},
    {"measure", OPTION_CHOICE, "value|evaluations|seconds",
     .help = "what is compared (default: value, or evaluations with --bound or --until-best)"},
    {"until-best", OPTION_FLAG,
     .help = "compare the cost of matching the strongest built-in; a miss is penalised"},
    {"timeout", OPTION_REAL, "SECONDS", .help = "time limit for each run", .min = 0.001},
    {"tolerance", OPTION_REAL, "P", "0.05", "also accept a P_suc within P of the best", .max = 1},
    {"maximise", OPTION_FLAG, .help = "in RESULTS.csv, higher values are better"},
    BENCHMARK_OPTIONS,
    {0},
};

static bool rank_problem(const Arguments *arguments, const GraphProblem *problem, RankingCriteria criteria,
                         Report *report, bool *ranked, GError **error) {
    TournamentOptions request = {get_benchmark_options(arguments, problem),
                                 option_get_text(arguments, "with"),
                                 {MEASURE_VALUE, option_get_integer(arguments, "evaluations"),
                                  option_get_real(arguments, "timeout"), option_get_jobs(arguments)},
                                 option_is_given(arguments, "until-best")};
    if (option_is_given(arguments, "maximise"))
        return fail(error, "--maximise is for a table of results; a problem defines its own direction");
    if (criteria.bound && option_is_given(arguments, "by") &&
        request.benchmark.partition != PARTITION_BY_SIZE)
        return fail(error, "a bound is a function of the size; leave out --by degree");
    if (criteria.bound)
        request.benchmark.partition = PARTITION_BY_SIZE;
    if (option_is_given(arguments, "measure"))
        request.settings.measure = option_get_choice(arguments, "measure");
    else if (criteria.bound || request.until_best)
        request.settings.measure = MEASURE_EVALUATIONS;
    return rank_tournament(&request, criteria, report, ranked, error);
}

static const char *find_problem_only_option(const Arguments *arguments) {
    for (const char *const *name =
             (const char *[]){"with", "timeout", "trials", "sizes", "degrees", "until-best", "measure",
                              "evaluations", "columns", "loops", nullptr};
         *name; name++)
        if (option_is_given(arguments, *name))
            return *name;
    return nullptr;
}

static ExitStatus run_rank_command(const Arguments *arguments, Report *report, GError **error) {
    const char *first_operand = get_operands(arguments)[0];
    bool ranked = true, succeeded;
    RankingCriteria criteria = {option_get_text(arguments, "bound"), option_get_real(arguments, "tolerance")};
    bool is_table = get_operand_count(arguments) == 1 && !find_problem(first_operand, nullptr) &&
                    (strpbrk(first_operand, "./") || g_file_test(first_operand, G_FILE_TEST_EXISTS));
    const char *inapplicable_option = is_table ? find_problem_only_option(arguments) : nullptr;
    if (inapplicable_option)
        succeeded =
            fail(error, "--%s needs a problem, such as vertex-cover; a table of results is ranked whole",
                 inapplicable_option);
    else if (is_table)
        succeeded = rank_results(first_operand, option_get_text(arguments, "encoding"),
                                 option_is_given(arguments, "maximise"),
                                 criteria.bound || option_get_choice(arguments, "by") == PARTITION_BY_SIZE,
                                 criteria, report, error);
    else {
        const GraphProblem *problem = find_problem(first_operand, error);
        succeeded = problem && rank_problem(arguments, problem, criteria, report, &ranked, error);
    }
    return !succeeded ? EXIT_STATUS_BAD_INPUT : ranked ? EXIT_STATUS_RESULT : EXIT_STATUS_NO_RESULT;
}

const Command rank_command = {
    .name = "rank",
    .operands = "PROBLEM [GRAPH...] | RESULTS.csv",
    .min_operands = 1,
    .max_operands = -1,
    .summary = "rank heuristics by P_win and P_suc",
    .description =
        "Runs the heuristics on the same graphs with the same random numbers. P_win is the probability\n"
        "of beating a competitor in one subspace of the graphs, averaged over competitors; P_suc is its\n"
        "mean over the subspaces. RESULTS.csv has the columns heuristic, subspace and value, as --csv\n"
        "writes them.\n\n"
        "    metaphi rank vertex-cover --with greedy,matching+prune,mine.pl --report rank.html\n"
        "    metaphi rank vertex-cover --with greedy,greedy+lp --bound '15 n'\n"
        "    metaphi rank results.csv --maximise",
    .options = options,
    .run = run_rank_command,
};
