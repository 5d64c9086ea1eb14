#include "cli/interactive.h"

#include "cli/learning.h"
#include "cli/output.h"
#include "ilp/frontend/report/figures.h"
#include "ilp/frontend/report/summary.h"
#include "support/process/interrupt.h"
#include "support/swipl/embedding.h"

#include <poll.h>
#include <stdio.h>
#include <unistd.h>

constexpr int POLL_MILLISECONDS = 100;

/* Returns nullptr at end of input or after Ctrl-C. Reads unbuffered, so that poll() sees all pending input.
 */
static char *read_line(void) {
    g_autoptr(GString) line = g_string_new(nullptr);
    for (char byte = 0; byte != '\n';) {
        struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
        if (is_interrupt_pending())
            return nullptr;
        if (poll(&input, 1, POLL_MILLISECONDS) <= 0)
            continue;
        if (read(STDIN_FILENO, &byte, 1) == 1)
            g_string_append_c(line, byte);
        else if (line->len)
            break;
        else
            return nullptr;
    }
    return g_strstrip(g_utf8_make_valid(line->str, -1));
}

static void show_question(const json_t *disagreement) {
    g_autoptr(Report) question = report_new("", 0);
    report_disagreement(question, disagreement);
    g_autoptr(GString) text = report_render(question, REPORT_TEXT);
    print_diagnostic("\n%s", text->str);
    print_diagnostic("%s Enter skips this input; Ctrl-D stops asking.",
                     json_is_true(json_object_get(disagreement, "functional"))
                         ? "Type the right output, a program such as H1, or - if there is none."
                         : "Is it true? Type y or n.");
}

/* Returns the user's example as a JSON string, JSON null to skip the input, or nullptr to stop. */
static json_t *ask_example(void) {
    for (;;) {
        fputs("> ", stderr);
        g_autofree char *reply = read_line();
        if (!reply || !isatty(STDIN_FILENO))
            fputc('\n', stderr);
        if (!reply || !*reply)
            return reply ? json_null() : nullptr;
        g_autoptr(GError) error = nullptr;
        json_t *example = prolog_request("metaphi_ask", "parse_reply", json_string(reply), &error);
        if (example)
            return example;
        print_diagnostic("%s", error->message);
    }
}

static bool relearn_with_example(const Arguments *arguments, const json_t *request, json_t *example,
                                 json_t **result, GError **error) {
    json_t *extended = json_deep_copy(request);
    json_object_set(extended, "example", example);
    json_t *relearned = request_learning(arguments, "metaphi_ask", "relearn_with_example", extended, error);
    if (!relearned)
        return false;
    json_decref(*result);
    *result = relearned;
    return true;
}

bool ask_until_agreed(const Arguments *arguments, const json_t *request, PostAnalysisOptions options,
                      json_t **result, GError **error) {
    json_auto_t *added = json_array(), *skipped = nullptr;
    json_t *disagreement;
    while (json_is_object(disagreement = json_object_get(*result, "disagreement")) &&
           !is_interrupt_pending()) {
        show_question(disagreement);
        json_auto_t *example = ask_example();
        if (!example)
            break;
        if (json_is_string(example)) {
            json_array_append(added, example);
            g_clear_pointer(&skipped, json_decref);
            if (!relearn_with_example(arguments, request, example, result, error))
                return false;
        } else if (!skipped) {
            skipped = json_incref(disagreement);
        }
        if (!run_post_analysis(*result, options, error))
            return false;
    }
    if (skipped)
        json_object_set(*result, "disagreement", skipped);
    json_object_set(*result, "added", added);
    return true;
}
