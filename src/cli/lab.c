#include "cli/arguments.h"
#include "cli/output.h"
#include "lab/marking.h"
#include "support/swipl/embedding.h"

#include <string.h>

static const Option options[] = {
    {"timeout", OPTION_REAL, "SECONDS", "60", "wall time for checking one submission", .min = 0.1},
    {"memory", OPTION_BYTES, "SIZE", "2G", "memory for each process of a check", .min = 64 << 20},
    {"no-sandbox", OPTION_FLAG, .help = "run submissions with your own rights, without bubblewrap"},
    {0},
};

/* `lab serve` is internal: the checker starts it in the sandbox. */
static ExitStatus serve_requests(GError **error) {
    json_auto_t *result = prolog_request("metaphi_answer_server", "serve_requests", json_null(), error);
    return result ? EXIT_STATUS_RESULT : EXIT_STATUS_BAD_INPUT;
}

/* `submission_directory` is nullptr for `lab check`. That runs the student's own code, so it needs no
 * sandbox. */
static bool create_sandbox(const Lab *lab, const char *submission_directory, Sandbox **sandbox,
                           GError **error) {
    g_autoptr(GError) cause = nullptr;
    *sandbox = lab_create_sandbox(lab, submission_directory, &cause);
    if (cause && submission_directory)
        return fail(error, "%s; or give --no-sandbox to run the submissions with your own rights",
                    cause->message);
    if (cause)
        print_diagnostic("warning: %s; the answer runs with your own rights", cause->message);
    return true;
}

static ExitStatus run(const Arguments *arguments, Report *report, GError **error) {
    const char *const *words = get_operands(arguments);
    int count = get_operand_count(arguments);
    const char *action = count ? words[0] : "list";
    if (!strcmp(action, "list") && count <= 1)
        return list_labs(report, error) ? EXIT_STATUS_RESULT : EXIT_STATUS_BAD_INPUT;
    if (!strcmp(action, "serve") && count == 1)
        return serve_requests(error);
    bool start = !strcmp(action, "start") && count == 2, check = !strcmp(action, "check") && count <= 2;
    if (!start && !check && !(!strcmp(action, "mark") && count == 3)) {
        fail(error, "expected `metaphi lab`, or that followed by `start NAME`, `check [NAME]` or `mark NAME "
                    "DIRECTORY`");
        return EXIT_STATUS_BAD_INPUT;
    }
    g_autofree char *current_directory = g_get_current_dir();
    g_autofree char *directory_name = g_path_get_basename(current_directory);
    g_autoptr(Lab) lab = lab_find(count > 1 ? words[1] : directory_name, error);
    g_autoptr(Sandbox) sandbox = nullptr;
    if (lab && !start && !option_is_given(arguments, "no-sandbox") &&
        !create_sandbox(lab, check ? nullptr : words[2], &sandbox, error))
        return EXIT_STATUS_BAD_INPUT;
    RunLimits limits = {option_get_real(arguments, "timeout"), option_get_integer(arguments, "memory"),
                        sandbox};
    bool passed = true;
    bool done = lab && (start   ? lab_start(lab, report, error)
                        : check ? lab_check(lab, limits, report, &passed, error)
                                : lab_mark(lab, words[2], limits, option_get_jobs(arguments), report, error));
    return !done ? EXIT_STATUS_BAD_INPUT : passed ? EXIT_STATUS_RESULT : EXIT_STATUS_NO_RESULT;
}

const Command lab_command = {
    .name = "lab",
    .operands = "[start NAME | check [NAME] | mark NAME DIRECTORY]",
    .max_operands = 3,
    .summary = "list the course exercises, start one, and mark answers",
    .description =
        "Without operands, lists the labs. `start` copies one into ./NAME, and `check` marks the answer\n"
        "there, with a hint. `mark` gives a row to each file or directory in DIRECTORY. NAME may be the path "
        "of\n"
        "a lab of your own. Answers run under bubblewrap, without your files or the network.\n\n"
        "    metaphi lab start first-program\n"
        "    metaphi lab check first-program\n"
        "    metaphi lab mark first-program submissions --csv marks.csv",
    .options = options,
    .run = run,
};
