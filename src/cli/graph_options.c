#include "cli/graph_options.h"

GraphReadOptions get_graph_read_options(const Arguments *arguments) {
    return (GraphReadOptions){option_get_choice(arguments, "format"), option_get_text(arguments, "columns"),
                              option_get_text(arguments, "encoding")};
}

bool should_drop_loops(const Arguments *arguments) {
    return option_get_choice(arguments, "loops") == 0;
}

BenchmarkOptions get_benchmark_options(const Arguments *arguments, const GraphProblem *problem) {
    return (BenchmarkOptions){.problem = problem,
                              .partition = option_get_choice(arguments, "by"),
                              .sources = get_operands(arguments) + 1,
                              .family = option_get_text(arguments, "family"),
                              .degrees = option_get_text(arguments, "degrees"),
                              .sizes = option_get_text(arguments, "sizes"),
                              .read_options = get_graph_read_options(arguments),
                              .drop_loops = should_drop_loops(arguments),
                              .complement = option_is_given(arguments, "complement"),
                              .trials = (int)option_get_integer(arguments, "trials"),
                              .seed = option_get_integer(arguments, "seed")};
}
