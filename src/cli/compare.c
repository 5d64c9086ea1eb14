#include "analysis/compare/comparison.h"
#include "analysis/compare/comparison_report.h"
#include "analysis/complexity/growth.h"
#include "cli/learning.h"
#include "cli/output.h"
#include "ilp/frontend/report/figures.h"
#include "support/util/counts.h"

constexpr int MAX_EXAMPLE_COUNT = 10000;
constexpr int DEFAULT_TRIAL_COUNT = 10;

static const Option options[] = {
    {"trials", OPTION_COUNT, "N", .help = "also learn N times from fresh random examples", .min = 1,
     .max = 10000},
    {"examples", OPTION_TEXT, "N,N,...",
     .help = "numbers of examples for the trials (default: as in the task)"},
    {"sizes", OPTION_TEXT, "N,N,...",
     .help = "compare the programs at these input sizes; NxD for two parameters"},
    {"samples", OPTION_COUNT, "N", .min = 1, .max = 1e6,
     .help = "inputs of each such size (default: 1 in a trial; else chosen from the variance)"},
    {"budget", OPTION_COUNT, "N", "6000000", "inferences to spend on each program's curve", .min = 1000,
     .max = 1e12},
    SEARCH_OPTIONS,
    {0},
};

static bool parse_number(char *word, int64_t max, int64_t *number) {
    return g_ascii_string_to_signed(g_strstrip(word), 10, 1, max, number, nullptr);
}

static bool check_increasing(const GArray *counts, GError **error) {
    for (guint index = 1; index < counts->len; index++)
        if (g_array_index(counts, int64_t, index) <= g_array_index(counts, int64_t, index - 1))
            return fail(error, "--examples: expected increasing whole numbers, such as 2,4,8");
    return true;
}

static bool parse_sizes(const char *text, GArray *sizes, GError **error) {
    g_auto(GStrv) words = g_strsplit(text ? text : "", ",", -1);
    for (char **word = words; *word; word++) {
        g_auto(GStrv) parts = g_strsplit_set(*word, "xX", 2);
        InputSize size = {0};
        if (!*parts || !parse_number(parts[0], MAX_INPUT_SIZE, &size.n) ||
            (parts[1] && !parse_number(parts[1], MAX_INPUT_SIZE, &size.d)))
            return fail(error, "--sizes %s: expected positive whole numbers, such as 100,1000 or 2x50,10x50",
                        text);
        g_array_append_val(sizes, size);
    }
    return true;
}

static void print_warnings(const json_t *comparison) {
    size_t index;
    const json_t *item;
    print_notes(comparison);
    json_array_foreach(json_object_get(comparison, "tasks"), index, item) {
        print_notes(item);
    }
    json_array_foreach(json_object_get(comparison, "skipped"), index, item) {
        print_diagnostic("warning: skipped: %s", get_string_field(item, "error"));
    }
}

static ExitStatus run(const Arguments *arguments, Report *report, GError **error) {
    g_autoptr(GArray) examples =
        parse_counts(option_get_text(arguments, "examples"), MAX_EXAMPLE_COUNT, error);
    g_autoptr(GArray) sizes = g_array_new(false, false, sizeof(InputSize));
    if (!examples || !check_increasing(examples, error) ||
        !parse_sizes(option_get_text(arguments, "sizes"), sizes, error))
        return EXIT_STATUS_BAD_INPUT;
    json_auto_t *request = build_learning_request(arguments, error);
    if (!request)
        return EXIT_STATUS_BAD_INPUT;
    int64_t trials = option_get_integer(arguments, "trials");
    ComparisonOptions comparison_options = {request,
                                            trials || !examples->len ? trials : DEFAULT_TRIAL_COUNT,
                                            examples,
                                            {option_get_integer(arguments, "budget"), sizes,
                                             option_get_integer(arguments, "samples"),
                                             option_is_given(arguments, "report")},
                                            option_get_jobs(arguments),
                                            show_run_progress,
                                            (void *)arguments};
    json_auto_t *comparison = compare_learners(&comparison_options, error);
    if (!comparison)
        return EXIT_STATUS_BAD_INPUT;
    print_warnings(comparison);
    return report_comparison(report, comparison) ? EXIT_STATUS_RESULT : EXIT_STATUS_NO_RESULT;
}

const Command compare_command = {
    .name = "compare",
    .operands = "TASK...",
    .min_operands = 1,
    .max_operands = -1,
    .summary = "put the shortest program beside the cheapest: Metagol_D, Metaopt and Metagol_O",
    .description =
        "TASK is anything that `metaphi learn` takes, or a directory of such tasks. Metagol_O runs if the "
        "task\n"
        "defines resource costs. For a directory or with trials, each search stops after 60 s by default.\n\n"
        "  metaphi compare tasks/duplicate.pl --trials 10 --sizes 100,1000 --report duplicate.html",
    .options = options,
    .run = run,
};
