/* The options that `solve`, `rank`, `evolve` and `rewrite` share. */
#ifndef METAPHI_CLI_GRAPH_OPTIONS_H
#define METAPHI_CLI_GRAPH_OPTIONS_H

#include "cli/arguments.h"
#include "graph/heuristics/tournament.h"

/* clang-format off */
#define GRAPH_READ_OPTIONS \
    {"format", OPTION_CHOICE, GRAPH_FORMAT_NAMES, "auto", .help = "the format of the graph files"}, \
    {"columns", OPTION_TEXT, "A,B", .help = "the two end columns of an edge list, by name or by number from 1"}, \
    ENCODING_OPTION

#define GRAPH_OPTIONS \
    GRAPH_READ_OPTIONS, \
    {"loops", OPTION_CHOICE, "drop|cover", "cover", .help = "whether a vertex cover must contain each vertex with a loop"}, \
    {"complement", OPTION_FLAG, .help = "use the complement graph"}

#define BENCHMARK_OPTIONS \
    {"by", OPTION_CHOICE, "degree|size", "degree", .help = "the property that defines a subspace"}, \
    {"family", OPTION_CHOICE, "gnm|connected|preferential|geometric|regular", \
     .help = "the graphs to generate (default: gnm, or connected if the problem needs that)"}, \
    {"degrees", OPTION_TEXT, "D,D,...", .help = "their average degrees (default: 3,4,6,8,12, or 4 by size)"}, \
    {"sizes", OPTION_TEXT, "N,N,...", .help = "their vertex counts (default: 100, or 25,50,100,200,400 by size)"}, \
    {"trials", OPTION_COUNT, "N", "30", "graphs in each generated subspace, or runs on each GRAPH", .min = 2, \
     .max = 1000000}, \
    {"evaluations", OPTION_COUNT, "N", .help = "the budget of a search (default: 200 for each vertex)", \
     .min = 1, .max = 1e18}, \
    GRAPH_OPTIONS
/* clang-format on */

GraphReadOptions get_graph_read_options(const Arguments *arguments);

/* Returns true for `--loops drop`. */
bool should_drop_loops(const Arguments *arguments);

/* Returns the benchmark options in `arguments`. The operands after the first are the graph sources. */
BenchmarkOptions get_benchmark_options(const Arguments *arguments, const GraphProblem *problem);

#endif
