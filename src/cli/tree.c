/* The `tree` command: its options, and their translation into a TreeRequest. */
#include "cli/arguments.h"
#include "planning/decision_tree/evaluation.h"
#include "support/util/files.h"

#include <string.h>

static const Option options[] = {
    {"target", OPTION_TEXT, "COLUMN", .help = "the column of classes (default: the last)"},
    {"depth", OPTION_COUNT, "K", "2", "lookahead in steps, two for each test: 2 is ID3", 'k', 1, 64},
    {"width", OPTION_COUNT, "B", nullptr, "beam width: tests expanded at each node (default: all)", 'b', 1,
     1e9},
    {"max-depth", OPTION_COUNT, "N", "1000", "maximum number of tests on a path to a leaf",
     .max = MAX_TREE_DEPTH},
    {"classify", OPTION_INPUT, "TABLE", .help = "predict the class of each row of TABLE"},
    {"folds", OPTION_COUNT, "N", nullptr, "cross-validate in N folds; 0 disables testing (default: 10)",
     .max = 1e9},
    {"holdout", OPTION_REAL, "SHARE", nullptr,
     "hold out this fraction of the rows (default above 50,000 rows: 0.1)", .min = 0.001, .max = 0.999},
    {"ignore", OPTION_TEXT, "COLUMN,...", .help = "columns not to test"},
    {"categorical", OPTION_TEXT, "COLUMN,...", .help = "columns to treat as categories, compared exactly"},
    {"trace", OPTION_FLAG, .help = "show the search round by round"},
    {"output", OPTION_OUTPUT, "FILE", nullptr, "write the program to FILE", .letter = 'o'},
    ENCODING_OPTION,
    {0},
};

static bool check_test_options(const TreeRequest *request, GError **error) {
    if (request->folds >= 0 && request->holdout > 0)
        return fail(error, "--folds and --holdout are mutually exclusive; give only one");
    return request->folds != 1 || fail(error, "--folds 1 leaves no rows to learn from; give 2 or more, or 0");
}

static ExitStatus run_tree(const Arguments *arguments, Report *report, GError **error) {
    TreeRequest request = {
        .path = get_operands(arguments)[0],
        .classify_path = option_get_text(arguments, "classify"),
        .encoding = option_get_text(arguments, "encoding"),
        .roles = {option_get_text(arguments, "target"), option_get_text(arguments, "ignore"),
                  option_get_text(arguments, "categorical")},
        .tree_options = {option_get_integer(arguments, "depth"),
                         option_is_given(arguments, "width") ? option_get_integer(arguments, "width")
                                                             : UNBOUNDED,
                         option_get_integer(arguments, "max-depth")},
        .folds = option_is_given(arguments, "folds") ? option_get_integer(arguments, "folds") : -1,
        .holdout = option_get_real(arguments, "holdout"),
        .seed = option_get_integer(arguments, "seed"),
        .traced = option_is_given(arguments, "trace") || option_is_given(arguments, "report"),
    };
    const char *output = option_get_text(arguments, "output");
    g_auto(TreeEvaluation) evaluation = {0};
    if (!check_test_options(&request, error) || !evaluate_decision_tree(&request, &evaluation, error) ||
        (output && !replace_file(output, evaluation.program, strlen(evaluation.program), error)))
        return EXIT_STATUS_BAD_INPUT;
    report_tree_evaluation(report, &evaluation, option_is_given(arguments, "trace"));
    return EXIT_STATUS_RESULT;
}

const Command tree_command = {
    "tree",
    "TABLE",
    1,
    1,
    "learn a decision tree from a CSV or TSV table",
    "Learns a tree by the kΩ search with entropy as its cost, tests it on unseen rows, and prints it\n"
    "as a drawing and as a Prolog program. Numeric columns are split at thresholds. The class of each\n"
    "row with an empty target cell is predicted.\n\n"
    "  metaphi tree mushrooms.csv --target edible -k 4 --classify found.csv",
    options,
    run_tree,
};
