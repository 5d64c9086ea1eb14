#include "graph/commands/rewrite.h"

#include "cli/graph_options.h"
#include "cli/output.h"

static const Option options[] = {
    {"runs", OPTION_COUNT, "N", .help = "run N times and tally the outputs up to isomorphism", .min = 1,
     .max = 1e9},
    {"output", OPTION_OUTPUT, "FILE.host", .help = "also write the output graph to this file", 'o'},
    {"dot", OPTION_OUTPUT, "FILE.dot", .help = "write the output graph for Graphviz"},
    GRAPH_READ_OPTIONS,
    {"edges", OPTION_CHOICE, EDGE_STYLE_NAMES, "listed",
     .help = "edges of a GRAPH that is not a GP 2 host: unlabelled, or each as two opposite edges with one "
             "number"},
    {"max-steps", OPTION_COUNT, "N", G_STRINGIFY(DEFAULT_MAX_STEPS),
     .help = "stop a run after this many steps", .min = 1},
    {"memory", OPTION_BYTES, "SIZE", G_STRINGIFY(DEFAULT_MAX_GIB) "G",
     .help = "stop a run whose graph grows by more than this", .min = 1 << 20, .max = 0x1p35},
    {0},
};

static ExitStatus run_rewrite_command(const Arguments *arguments, Report *report, GError **error) {
    g_autoptr(GraphProgram) program = graph_program_find(get_operands(arguments)[0], error);
    uint64_t seed = option_get_integer(arguments, "seed");
    g_auto(NamedHost) input = {0};
    if (!program || !host_load(get_operands(arguments)[1], get_graph_read_options(arguments),
                               option_get_choice(arguments, "edges"), seed, &input, error))
        return EXIT_STATUS_BAD_INPUT;
    for (guint index = 0; index < program->warnings->len; index++)
        print_diagnostic("%s", (char *)program->warnings->pdata[index]);
    RewriteJob job = {
        .program = program,
        .input = &input,
        .limits = {option_get_integer(arguments, "max-steps"),
                   .bytes = option_get_integer(arguments, "memory")},
        .runs = option_get_integer(arguments, "runs"),
        .seed = seed,
        .workers = option_get_jobs(arguments),
        .as_json = option_is_given(arguments, "json"),
        .as_rows = option_is_given(arguments, "report") || option_is_given(arguments, "csv"),
        .host_path = option_get_text(arguments, "output"),
        .dot_path = option_get_text(arguments, "dot"),
    };
    bool succeeded = false;
    if (!rewrite_and_report(&job, report, &succeeded, error))
        return EXIT_STATUS_BAD_INPUT;
    return succeeded ? EXIT_STATUS_RESULT : EXIT_STATUS_NO_RESULT;
}

const Command rewrite_command = {
    .name = "rewrite",
    .operands = "PROGRAM.gp2 GRAPH",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "run a GP 2 or P-GP 2 graph program",
    .description =
        "Runs the program on the graph and prints the output graph in GP 2's syntax, or exits with 1 if the\n"
        "program fails. GRAPH is a GP 2 host, a file in any format that `solve` reads, or a generator such\n"
        "as path:100. PROGRAM may also name a program that comes with Metaphi: transitive-closure, karger,\n"
        "gnp, eggp-edge-mutation, two-colouring or matching-cover.\n\n"
        "    metaphi rewrite transitive-closure path:5\n"
        "    metaphi rewrite gnp complete:3 --runs 1000",
    .options = options,
    .run = run_rewrite_command,
};
