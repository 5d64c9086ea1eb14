#include "graph/commands/solve.h"

#include "cli/graph_options.h"

static const Option options[] = {
    {"with", OPTION_TEXT, "H", .help = "a built-in, a composition, a heuristic file or exec:COMMAND"},
    {"target", OPTION_COUNT, "K", .help = "stop at a solution this good; exit 1 without one"},
    {"timeout", OPTION_REAL, "SECONDS", .help = "search this long, unless optimality is proved",
     .min = 0.001},
    {"evaluations", OPTION_COUNT, "N", .help = "search for this many evaluations", .min = 1, .max = 1e18},
    {"confidence", OPTION_REAL, "P",
     .help = "for min-cut: repeat until this confidence is reached (default: 0.9999)", .min = 0.01, .max = 1},
    GRAPH_OPTIONS,
    {0},
};

static ExitStatus run_solve_command(const Arguments *arguments, Report *report, GError **error) {
    const GraphProblem *problem = find_problem(get_operands(arguments)[0], error);
    g_autoptr(Heuristic) heuristic =
        problem ? heuristic_open(problem, option_get_text(arguments, "with"), error) : nullptr;
    SolveRequest request = {
        .source = get_operands(arguments)[1],
        .read_options = get_graph_read_options(arguments),
        .complement = option_is_given(arguments, "complement"),
        .drop_loops = should_drop_loops(arguments),
        .limits = {option_is_given(arguments, "target") ? option_get_integer(arguments, "target")
                                                        : UNKNOWN_VALUE,
                   option_get_integer(arguments, "evaluations"), option_get_real(arguments, "timeout")},
        .confidence = option_get_real(arguments, "confidence"),
        .seed = option_get_integer(arguments, "seed"),
        .formats = {option_is_given(arguments, "json"),
                    option_is_given(arguments, "report") || option_is_given(arguments, "csv")},
    };
    bool found = false;
    if (!heuristic || !solve_graph_problem(heuristic, &request, report, &found, error))
        return EXIT_STATUS_BAD_INPUT;
    return found ? EXIT_STATUS_RESULT : EXIT_STATUS_NO_RESULT;
}

const Command solve_command = {
    .name = "solve",
    .operands = "PROBLEM GRAPH",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "solve a problem on a graph, and check the answer",
    .description =
        "PROBLEM is vertex-cover, max-leaf or min-cut. GRAPH is a DIMACS, PACE, METIS, Matrix Market,\n"
        "GML, GraphML or TGF file, an edge list, or a generator such as gnm:100,300. Without --with, the\n"
        "strongest built-in runs until it proves its answer optimal or stagnates.\n\n"
        "For vertex-cover, H joins with + a pick (greedy, matching, random, min-degree, neighbour),\n"
        "reductions (leaf, dominance, lp) and improvements (prune, swap, shift); or it is local-search,\n"
        "generic-ea, semo, semo-lp, semo-standard or semo-lp-standard. For max-leaf it is greedy, bfs,\n"
        "random, local-search, generic-ea, tree-ea or tree-ea-strict. For min-cut it is karger,\n"
        "contraction or min-degree. For any problem it may be FILE.pl, FILE.gp2 or exec:COMMAND.\n\n"
        "    metaphi solve vertex-cover network.gml\n"
        "    metaphi solve vertex-cover gnm:100,300 --with greedy+leaf+prune\n"
        "    metaphi solve max-leaf gloc:4,24 --with tree-ea --target 8",
    .options = options,
    .run = run_solve_command,
};
