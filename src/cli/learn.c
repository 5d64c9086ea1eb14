#include "cli/interactive.h"
#include "cli/learning.h"
#include "cli/output.h"
#include "ilp/frontend/report/summary.h"
#include "ilp/frontend/table/table_task.h"
#include "support/util/files.h"

#include <string.h>

/* Each name is preceded by a bar. */
static const char OBJECTIVE_CHOICES[] =
#define OBJECTIVE(name) "|" #name
#include "ilp/model/objectives.def"
#undef OBJECTIVE
    ;

static const Option options[] = {
    {"cost", OPTION_CHOICE, &OBJECTIVE_CHOICES[1],
     .help = "what to minimise (default: as the script asks; else resource if the task defines resource "
             "costs; else "
             "runtime)"},
    SEARCH_OPTIONS,
    {"max-vars", OPTION_COUNT, "N",
     .help = "maximum number of variables in a clause (default: the task's; else 6)", .min = 1, .max = 30},
    {"max-body", OPTION_COUNT, "N",
     .help = "maximum number of literals in a body (default: the task's; else 10)", .min = 1, .max = 32},
    {"noise", OPTION_FLAG, .help = "minimise size plus wrong examples, and then the cost"},
    {"strategy", OPTION_CHOICE, "portfolio|top_down|bottom_up",
     .help = "which searches a task with types and directions gets (default: portfolio; top_down without "
             "validation)"},
    {"validate", OPTION_CHOICE, "on|off",
     .help = "a cheaper program must answer inputs from sample/2 as the one it replaces (default: on; off in "
             "scripts and with --ask)"},
    {"top", OPTION_COUNT, "N", .help = "list the N cheapest programs that behave differently", .min = 1,
     .max = 1000},
    {"ask", OPTION_FLAG, .help = "where simpler programs disagree with the result, ask and learn again"},
    {"max-literals", OPTION_COUNT, "N",
     .help = "largest program, where size is in literals (default: the task's; else from the first program)",
     .min = 1, .max = 64},
    {"disable", OPTION_TEXT, "RULE,...",
     .help = "switch off these pruning rules, which changes only the time taken"},
    {"stats", OPTION_FLAG, .help = "show search statistics"},
    {"output", OPTION_OUTPUT, "FILE", .help = "write the program to FILE", 'o'},
    {0},
};

static bool write_program(const Arguments *arguments, const json_t *result, GError **error) {
    const char *path = option_get_text(arguments, "output");
    if (!path || !json_object_get(result, "program"))
        return true;
    g_autoptr(Report) file = report_new("", 0);
    summarise_learning(file, result, (SummaryParts){.program = true});
    g_autoptr(GString) text = report_render(file, REPORT_TEXT);
    return replace_file(path, text->str, text->len, error);
}

static json_t *learn_and_analyse(const Arguments *arguments, GError **error) {
    json_auto_t *request = build_learning_request(arguments, error);
    if (!request)
        return nullptr;
    for (const char *const *name =
             (const char *[]){"cost", "strategy", "validate", "top", "noise", "max-vars", "max-body",
                              "max-literals", "disable", nullptr};
         *name; name++)
        add_option(request, arguments, *name);
    json_object_set_new(request, "default_validate", json_boolean(!option_is_given(arguments, "ask")));
    bool has_html_report = option_is_given(arguments, "report");
    PostAnalysisOptions analysis_options = {option_get_integer(arguments, "seed"),
                                            has_html_report || !option_is_given(arguments, "json"),
                                            has_html_report, option_is_given(arguments, "ask")};
    json_auto_t *result =
        request_learning_on_ranks(arguments, "metaphi_learn", "learn_request", json_incref(request), error);
    if (!result || !run_post_analysis(result, analysis_options, error) ||
        (option_is_given(arguments, "ask") &&
         !ask_until_agreed(arguments, request, analysis_options, &result, error)))
        return nullptr;
    return g_steal_pointer(&result);
}

static ExitStatus run(const Arguments *arguments, Report *report, GError **error) {
    json_auto_t *result = learn_and_analyse(arguments, error);
    if (!result)
        return EXIT_STATUS_BAD_INPUT;
    bool written = write_program(arguments, result, error);
    summarise_learning(report, result,
                       (SummaryParts){!option_is_given(arguments, "output") || !written,
                                      option_is_given(arguments, "stats")});
    report_completed_table(report, result);
    if (!option_is_given(arguments, "stats"))
        json_object_del(result, "stats");
    report_set_all(report, result);
    if (!written) {
        write_report(arguments, report, nullptr);
        return EXIT_STATUS_BAD_INPUT;
    }
    return json_object_get(result, "program") ? EXIT_STATUS_RESULT : EXIT_STATUS_NO_RESULT;
}

const Command learn_command = {
    "learn",
    "TASK...",
    1,
    -1,
    "find the cheapest logic program that fits the examples",
    "TASK is a Prolog task file (several make one task), a Metagol or Metaopt script, or a Popper "
    "directory.\n"
    "It is code, and runs with your rights. The program is printed as Prolog, with its costs as comments.\n"
    "Ctrl-C prints the best program so far. TASK may also be a CSV or TSV table, whose last column is\n"
    "learned from the others and filled in where it is empty.\n\n"
    "  metaphi learn tasks/duplicate.pl\n"
    "  metaphi learn tasks/tables/contacts.csv --csv completed.csv",
    options,
    run,
};
