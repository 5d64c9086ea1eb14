#include "analysis/complexity/profile.h"
#include "cli/arguments.h"
#include "ilp/frontend/table/table_task.h"
#include "support/util/counts.h"
#include "support/util/files.h"

constexpr int MAX_PROGRAM_BYTES = 64 << 20;

static const Option options[] = {
    {"budget", OPTION_COUNT, "N", "25000000", "total inference budget", .min = 1000, .max = 1e12},
    {"max-size", OPTION_COUNT, "N", "65536", "the largest input", .min = 1, .max = MAX_INPUT_SIZE},
    {"sizes", OPTION_TEXT, "N,N,...", .help = "measure only these sizes, regardless of the budget"},
    {"samples", OPTION_COUNT, "N", .help = "inputs of each size (default: chosen from the variance)",
     .min = 1, .max = 1e6},
    ENCODING_OPTION,
    {0},
};

static ExitStatus run(const Arguments *arguments, Report *report, GError **error) {
    int operand_count = get_operand_count(arguments);
    const char *name = operand_count > 1 ? get_operands(arguments)[operand_count - 1] : nullptr;
    g_autofree char *program = name ? read_text_file(name, MAX_PROGRAM_BYTES, nullptr, error) : nullptr;
    g_autoptr(GArray) sizes =
        name && !program ? nullptr : parse_counts(option_get_text(arguments, "sizes"), MAX_INPUT_SIZE, error);
    GrowthOptions growth_options = {.program = program,
                                    .name = name,
                                    .seed = option_get_integer(arguments, "seed"),
                                    .budget = option_get_integer(arguments, "budget"),
                                    .max_size = option_get_integer(arguments, "max-size"),
                                    .sizes = sizes,
                                    .samples = option_get_integer(arguments, "samples")};
    json_auto_t *files = sizes ? operands_to_json(arguments, MAX(operand_count - 1, 1), error) : nullptr;
    if (!files || !read_table_tasks(files, option_get_text(arguments, "encoding"), error) ||
        !growth_load_task(json_incref(files), growth_options.seed, error))
        return EXIT_STATUS_BAD_INPUT;
    g_autoptr(Growth) growth = growth_measure(&growth_options, error);
    if (!growth)
        return EXIT_STATUS_BAD_INPUT;
    report_profile(report, growth);
    return growth->count ? EXIT_STATUS_RESULT : EXIT_STATUS_NO_RESULT;
}

const Command profile_command = {
    .name = "profile",
    .operands = "TASK... [PROGRAM]",
    .min_operands = 1,
    .max_operands = -1,
    .summary = "measure how a program's cost grows, and name its complexity class",
    .description =
        "Runs the goals that the task's sample/2 makes for growing sizes, and fits their inferences,\n"
        "resource cost and CPU time. Of several files the last is the program; a single file holds both.\n\n"
        "    sample(N, my_sort(List, _)) :- numlist(1, N, Row), random_permutation(Row, List).\n\n"
        "    metaphi profile sort.pl --report growth.html",
    .options = options,
    .run = run,
};
