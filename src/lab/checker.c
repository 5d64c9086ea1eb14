#include "lab/checker.h"

#include "lab/submission.h"
#include "support/report/report.h"
#include "support/swipl/embedding.h"
#include "support/util/files.h"

#include <errno.h>
#include <string.h>

typedef struct {
    const Lab *lab;
    const char *submission; /* absolute */
    const Sandbox *sandbox;
} CheckJob;

/* Writes `value` as one line and flushes, so that a later crash loses no result. */
static void send_line(FILE *results, json_t *value) {
    json_dumpf(value, results, JSON_ENCODE_ANY);
    fputc('\n', results);
    fflush(results);
    json_decref(value);
}

static json_t *error_to_json(const GError *error) {
    return text_to_json(error->message);
}

static json_t *load_checker(const CheckJob *job, GError **error) {
    g_autofree char *command = get_executable_path();
    /* A mount point cannot lie behind a symbolic link. */
    g_autofree char *directory = realpath(job->lab->directory, nullptr);
    if (!directory) {
        fail_at(error, job->lab->directory, 0, "cannot be read: %s", g_strerror(errno));
        return nullptr;
    }
    if (!check_file_name(directory, error))
        return nullptr;
    return prolog_request("metaphi_checker", "load_checker",
                          json_pack("{ss,ss,so}", "directory", directory, "command", command, "sandbox",
                                    sandbox_get_command(job->sandbox)),
                          error);
}

static void send_titles(FILE *results, const void *job) {
    g_autoptr(GError) error = nullptr;
    json_t *titles = load_checker(job, &error);
    send_line(results, titles ? titles : error_to_json(error));
}

json_t *load_check_titles(const Lab *lab, RunLimits limits, GError **error) {
    g_autofree char *failure_reason = nullptr;
    g_autofree char *text =
        run_isolated(send_titles, &(CheckJob){lab, nullptr, limits.sandbox}, limits, &failure_reason, error);
    if (!text)
        return nullptr;
    json_t *titles = json_loads(text, JSON_DECODE_ANY, nullptr);
    if (json_is_array(titles))
        return titles;
    if (json_is_string(titles))
        fail(error, "%s", json_string_value(titles));
    else
        fail_at(error, lab->directory, 0, "check.pl does not load: %s",
                failure_reason ? failure_reason : "it gave no checks");
    json_decref(titles);
    return nullptr;
}

/* Sends true or a hint for each check. */
static void send_outcomes(FILE *results, const void *context) {
    const CheckJob *job = context;
    g_autoptr(GError) error = nullptr;
    bool replaced = false;
    json_t *titles = overlay_submission(job->lab, job->submission, &replaced, &error)
                         ? load_checker(job, &error)
                         : nullptr;
    for (size_t i = 0; i < json_array_size(titles) && !error; i++) {
        json_t *outcome =
            prolog_request("metaphi_checker", "run_check", json_integer((json_int_t)i + 1), &error);
        if (json_is_string(outcome) && !replaced) {
            g_autofree char *hint = g_strconcat(
                "no file has the name of a starter file, so those were checked: ", json_string_value(outcome),
                nullptr);
            json_string_set(outcome, hint);
        }
        if (outcome)
            send_line(results, outcome);
    }
    if (error)
        send_line(results, error_to_json(error));
    json_decref(titles);
}

json_t *run_checks(const Lab *lab, const json_t *titles, const char *submission, RunLimits limits) {
    g_autofree char *path = g_canonicalize_filename(submission, nullptr);
    g_autofree char *failure_reason = nullptr;
    g_autoptr(GError) error = nullptr;
    g_autofree char *text =
        run_isolated(send_outcomes, &(CheckJob){lab, path, limits.sandbox}, limits, &failure_reason, &error);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    const char *cause = error ? error->message : failure_reason ? failure_reason : "not reached";
    json_t *checks = json_array();
    for (size_t i = 0; i < json_array_size(titles); i++) {
        json_t *outcome = i < g_strv_length(lines) ? json_loads(lines[i], JSON_DECODE_ANY, nullptr) : nullptr;
        const char *hint = json_is_true(outcome)     ? nullptr
                           : json_is_string(outcome) ? json_string_value(outcome)
                                                     : cause;
        json_array_append_new(checks, json_pack("{sO,sb,ss*}", "title", json_array_get(titles, i), "passed",
                                                hint == nullptr, "hint", hint));
        json_decref(outcome);
    }
    return checks;
}
