#include "analysis/compare/post_analysis.h"
#include "cli/learning.h"
#include "ilp/frontend/report/figures.h"
#include "ilp/frontend/report/summary.h"
#include "support/report/rows.h"
#include "support/util/files.h"

#include <math.h>

constexpr size_t MAX_PROGRAM_BYTES = 64 << 20;

static const Option options[] = {
    {"goal", OPTION_TEXT, "GOAL",
     .help = "the predicate to optimize: a call such as 'rev([1,2,3],R)', a mode such as 'rev(+,-)', or "
             "Name/Arity"},
    {"cost", OPTION_CHOICE, "runtime|tree", .help = "what to minimise (default: runtime)"},
    {"timeout", OPTION_REAL, "SECONDS", .help = "stop and print the best so far"},
    {"max-literals", OPTION_COUNT, "N", .help = "largest program (default: the task's; else no limit)",
     .min = 1},
    {"output", OPTION_OUTPUT, "FILE", .help = "write the program there", 'o'},
    {0},
};

static json_t *make_request(const Arguments *arguments, GError **error) {
    int last = get_operand_count(arguments) - 1;
    const char *path = get_operands(arguments)[last];
    g_autofree char *text = read_text_file(path, MAX_PROGRAM_BYTES, nullptr, error);
    json_t *files = text ? operands_to_json(arguments, last, error) : nullptr;
    if (!files)
        return nullptr;
    json_t *request =
        json_pack("{so,sI,so,ss}", "files", files, "seed", (json_int_t)option_get_integer(arguments, "seed"),
                  "name", text_to_json(path), "text", text);
    for (const char *const *name =
             (const char *[]){"goal", "cost", "timeout", "max-literals", "jobs", nullptr};
         *name; name++)
        add_option(request, arguments, *name);
    return request;
}

static void add_program_row(Rows *rows, const char *name, const json_t *program, double cpu_seconds) {
    rows_add_text(rows, name);
    rows_add_text(rows, get_known_class(program) ? get_known_class(program) : "unknown");
    rows_add_number(rows, get_number_field(program, "cost"), 0);
    rows_add_number(rows, 1000 * cpu_seconds, 3);
}

static void report_comparison(Report *report, const json_t *result) {
    const json_t *timing = json_object_get(result, "timing"), *steps = json_object_get(result, "iterations");
    g_autofree char *time_column =
        json_is_object(timing) ? g_strdup_printf("CPU ms at size %.0f", get_number_field(timing, "size"))
                               : g_strdup("CPU ms");
    Rows *rows = report_add_rows(report, nullptr);
    ROWS_COLUMNS(rows, "program", "complexity", "cost", time_column);
    add_program_row(rows, "original", json_array_get(steps, 0),
                    get_number_field(timing, "reference_seconds"));
    if (json_array_size(steps) > 1)
        add_program_row(rows, "optimized", json_array_get(steps, 1), get_number_field(timing, "seconds"));
}

static void report_optimization(Report *report, const json_t *result, bool includes_program) {
    const json_t *steps = json_object_get(result, "iterations");
    bool is_improved = json_is_true(json_object_get(result, "improved"));
    report_set_comment_prefix(report, "% ");
    if (includes_program)
        report_add_code(report, get_string_field(result, "program"));
    if (!is_improved)
        report_add_paragraph(report, "No cheaper program was found, so this is the original. The search is "
                                     "incomplete: one may exist.");
    report_comparison(report, result);
    if (!is_improved)
        return;
    report_bottom_up(report, result, "the original");
    g_autofree char *original = strip_background(get_string_field(json_array_get(steps, 0), "program"));
    report_add_quoted_code(report, "The original", original);
    report_set_html_only(report, true);
    report_curves(report, steps, (const char *[]){"original", "optimized"});
    report_set_html_only(report, false);
}

static bool write_program(const char *path, const json_t *result, GError **error) {
    g_autoptr(Report) file = report_new("", 0);
    report_optimization(file, result, true);
    g_autoptr(GString) text = report_render(file, REPORT_TEXT);
    return replace_file(path, text->str, text->len, error);
}

static ExitStatus run(const Arguments *arguments, Report *report, GError **error) {
    json_t *request = make_request(arguments, error);
    json_auto_t *result =
        request ? request_learning(arguments, "metaphi_optimize", "optimize_request", request, error)
                : nullptr;
    PostAnalysisOptions analysis = {option_get_integer(arguments, "seed"), .all_solutions = true,
                                    .for_html_report = option_is_given(arguments, "report")};
    const char *path = option_get_text(arguments, "output");
    if (!result || !run_post_analysis(result, analysis, error) ||
        (path && !write_program(path, result, error)))
        return EXIT_STATUS_BAD_INPUT;
    json_object_del(result, "disagreement");
    json_object_set(result, "reference", json_array_get(json_object_get(result, "iterations"), 0));
    report_optimization(report, result, !path);
    report_set_all(report, result);
    return EXIT_STATUS_RESULT;
}

const Command optimize_command = {
    "optimize",
    "[TASK...] PROGRAM",
    1,
    -1,
    "find a cheaper program that answers as a given one does",
    "PROGRAM is the specification. TASK gives the body predicates, types and directions, and may give "
    "examples,\n"
    "sample/2 and precondition/1. Without TASK, the body predicates come from PROGRAM itself, and --goal\n"
    "names its predicate. Both are code, and run with your rights. The two programs are compared on many\n"
    "inputs, which is testing, not proof. If nothing is cheaper, the original is printed.\n\n"
    "  metaphi optimize tasks/programs/naive-reverse.pl --goal 'nrev([1,2,3],R)'\n"
    "  metaphi optimize tasks/algorithms/power.pl tasks/algorithms/slow/power.pl",
    options,
    run,
};
