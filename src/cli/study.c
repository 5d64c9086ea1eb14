#include "graph/commands/study.h"

#include "cli/arguments.h"

static const Option options[] = {
    {"values", OPTION_TEXT, "N,N,...", .help = "values of the varied parameter"},
    {"fixed", OPTION_COUNT, "N", .help = "value of the fixed parameter", .min = 1, .max = 1000000},
    {"with", OPTION_TEXT, "H,H,...", .help = "the algorithms"},
    {"runs", OPTION_COUNT, "N", "200", "runs for each algorithm and value", .min = 2, .max = 100000},
    {"evaluations", OPTION_COUNT, "N", "1000000000", "evaluation limit for each run", .min = 1, .max = 1e18},
    {0},
};

static ExitStatus run_study_command(const Arguments *arguments, Report *report, GError **error) {
    StudyOptions request = {.name = get_operands(arguments)[0],
                            .values = option_get_text(arguments, "values"),
                            .fixed = (int)option_get_integer(arguments, "fixed"),
                            .candidates = option_get_text(arguments, "with"),
                            .runs = (int)option_get_integer(arguments, "runs"),
                            .evaluations = option_get_integer(arguments, "evaluations"),
                            .seed = option_get_integer(arguments, "seed"),
                            .workers = option_get_jobs(arguments)};
    return run_study(&request, report, error) ? EXIT_STATUS_RESULT : EXIT_STATUS_BAD_INPUT;
}

const Command study_command = {
    .name = "study",
    .operands = "gloc | gloc-parameter | semo | semo-parameter",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "plot the running time of the fixed-parameter evolutionary algorithms",
    .description =
        "gloc times the escape from the local optimum of the graph G_loc(r, n) as n grows: it is flat\n"
        "for the tree-based EA and polynomial for the generic one. semo times SEMO on the complete\n"
        "bipartite graph with n vertices and a fixed optimum. The other two fix n, and vary r or the\n"
        "optimum.\n\n"
        "    metaphi study gloc --report gloc.html\n"
        "    metaphi study semo --fixed 8 --values 40,80,160",
    .options = options,
    .run = run_study_command,
};
