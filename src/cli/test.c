#include "cli/output.h"
#include "ilp/frontend/report/fit.h"
#include "ilp/frontend/table/table_task.h"
#include "support/swipl/embedding.h"
#include "support/util/files.h"

constexpr int MAX_PROGRAM_BYTES = 64 << 20;

static const Option options[] = {
    {"max-inferences", OPTION_COUNT, "N", .help = "inferences after which an example counts as looping",
     .min = 1},
    ENCODING_OPTION,
    {0},
};

static void report_accuracy(Report *report, const char *name, const json_t *counts) {
    json_int_t total = json_integer_value(json_object_get(counts, "total"));
    if (total)
        report_add_field(report, name, "%lld of %lld right",
                         json_integer_value(json_object_get(counts, "correct")), total);
}

static void report_cost(Report *report, const char *name, const json_t *cost) {
    if (json_is_object(cost))
        report_add_field(report, name, "sum %.15g, max %.15g",
                         json_number_value(json_object_get(cost, "sum")),
                         json_number_value(json_object_get(cost, "max")));
}

static void report_score(Report *report, json_t *score) {
    report_set_all(report, score);
    report_accuracy(report, "training examples", json_object_get(score, "train"));
    report_accuracy(report, "held-out examples", json_object_get(score, "test"));
    report_add_field(report, "clauses", "%lld", json_integer_value(json_object_get(score, "clauses")));
    report_fit(report, score);
    report_cost(report, "tree cost", json_object_get(score, "tree"));
    report_cost(report, "runtime cost", json_object_get(score, "runtime"));
    report_cost(report, "resource cost", json_object_get(score, "resource"));
    report_wrong_examples(report, "Wrong examples", json_object_get(score, "wrong"));
}

static ExitStatus run(const Arguments *arguments, Report *report, GError **error) {
    int program_index = get_operand_count(arguments) - 1;
    const char *path = get_operands(arguments)[program_index];
    g_autofree char *text = read_text_file(path, MAX_PROGRAM_BYTES, nullptr, error);
    json_auto_t *files = text ? operands_to_json(arguments, program_index, error) : nullptr;
    if (!files || !read_table_tasks(files, option_get_text(arguments, "encoding"), error))
        return EXIT_STATUS_BAD_INPUT;
    json_t *score = prolog_request("metaphi_test", "test_program",
                                   json_pack("{sO,sI,so,ss,sI}", "files", files, "seed",
                                             (json_int_t)option_get_integer(arguments, "seed"), "name",
                                             text_to_json(path), "text", text, "max_inferences",
                                             (json_int_t)option_get_integer(arguments, "max-inferences")),
                                   error);
    if (!score)
        return EXIT_STATUS_BAD_INPUT;
    report_score(report, score);
    bool consistent = json_is_true(json_object_get(score, "consistent"));
    json_decref(score);
    return consistent ? EXIT_STATUS_RESULT : EXIT_STATUS_NO_RESULT;
}

const Command test_command = {
    "test",
    "TASK... PROGRAM",
    2,
    -1,
    "check a program against a task's examples, and measure its costs",
    "Runs PROGRAM beside TASK as plain Prolog does. Prints its accuracy on the training and held-out\n"
    "examples, its tree, runtime and resource costs, and each example that it gets wrong. Exits 1 if a\n"
    "training example is wrong.\n\n"
    "  metaphi test tasks/duplicate.pl program.pl",
    options,
    run,
};
