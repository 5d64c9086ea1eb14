#include "lab/marking.h"

#include "lab/checker.h"
#include "support/process/interrupt.h"
#include "support/process/workers.h"
#include "support/report/rows.h"
#include "support/util/files.h"

#include <math.h>
#include <string.h>

static const char *get_check_field(const json_t *checks, size_t index, const char *key) {
    return json_string_value(json_object_get(json_array_get(checks, index), key));
}

static size_t count_passed(const json_t *checks) {
    size_t passed_count = 0;
    for (size_t i = 0; i < json_array_size(checks); i++)
        passed_count += !get_check_field(checks, i, "hint");
    return passed_count;
}

static const char *find_first_hint(const json_t *checks) {
    const char *hint = nullptr;
    for (size_t i = 0; i < json_array_size(checks) && !hint; i++)
        hint = get_check_field(checks, i, "hint");
    return hint;
}

static const char *find_answer_directory(const Lab *lab, GError **error) {
    g_autofree char *current_directory = g_get_current_dir();
    g_autofree char *name = g_path_get_basename(current_directory);
    g_autofree char *answer_path = g_canonicalize_filename(lab->name, nullptr);
    if (g_file_test(answer_path, G_FILE_TEST_IS_DIR) && strcmp(answer_path, lab->directory) != 0)
        return lab->name;
    if (!strcmp(name, lab->name))
        return ".";
    fail_at(error, lab->name, 0, "there is no answer here; `metaphi lab start` creates its directory");
    return nullptr;
}

static void report_checks(const json_t *checks, Report *report) {
    size_t total = json_array_size(checks);
    Rows *rows = report_add_rows(report, nullptr);
    ROWS_COLUMNS(rows, "result", "check");
    for (size_t i = 0; i < total; i++) {
        rows_add_text(rows, get_check_field(checks, i, "hint") ? "not yet" : "ok");
        rows_add_text(rows, get_check_field(checks, i, "title"));
    }
    /* Only the first hint is shown: later failures usually depend on it, and their hints reveal later steps.
     */
    if (find_first_hint(checks))
        report_add_paragraph(report, "Hint: %s", find_first_hint(checks));
    report_add_paragraph(report, "%s: %zu of %zu checks.",
                         count_passed(checks) == total ? "Passed" : "Not passed", count_passed(checks),
                         total);
}

bool lab_check(const Lab *lab, RunLimits limits, Report *report, bool *passed, GError **error) {
    const char *directory = find_answer_directory(lab, error);
    json_auto_t *titles = directory ? load_check_titles(lab, limits, error) : nullptr;
    if (!titles)
        return false;
    g_autofree char *resolved = realpath(directory, nullptr); /* the student's own link is followed */
    json_t *checks = run_checks(lab, titles, resolved ? resolved : directory, limits);
    *passed = !find_first_hint(checks);
    report_set(report, "name", json_string(lab->name));
    report_set(report, "passed", json_boolean(*passed));
    report_set(report, "checks", checks);
    report_checks(checks, report);
    return true;
}

typedef struct {
    const Lab *lab;
    const json_t *titles;
    const char *directory;
    const GPtrArray *names;
    RunLimits limits;
    json_t **checks; /* of each submission; nullptr until it is marked */
} Marking;

static void mark_submission(size_t index, GByteArray *result, void *context) {
    const Marking *marking = context;
    g_autofree char *path = g_build_filename(marking->directory, marking->names->pdata[index], nullptr);
    json_auto_t *checks = run_checks(marking->lab, marking->titles, path, marking->limits);
    g_autofree char *text = json_dumps(checks, 0);
    if (!is_interrupt_pending())
        g_byte_array_append(result, (const guint8 *)text, strlen(text));
}

static bool store_marks(size_t index, const void *bytes, size_t length, void *context) {
    ((Marking *)context)->checks[index] = length ? json_loadb(bytes, length, 0, nullptr) : nullptr;
    return true;
}

static Rows *create_mark_table(const Marking *marking, bool with_checks, Report *report) {
    Rows *rows = report_add_rows(report, with_checks ? "Check by check" : nullptr);
    ROWS_COLUMNS(rows, "submission", "passed", "score", "total");
    for (size_t i = 0; with_checks && i < json_array_size(marking->titles); i++)
        rows_add_column(rows, json_string_value(json_array_get(marking->titles, i)));
    rows_add_column(rows, "hint");
    return rows;
}

static Rows *report_mark_table(const Marking *marking, bool with_checks, Report *report) {
    Rows *rows = create_mark_table(marking, with_checks, report);
    size_t total = json_array_size(marking->titles);
    for (guint row = 0; row < marking->names->len; row++) {
        const json_t *checks = marking->checks[row];
        rows_add_text(rows, marking->names->pdata[row]);
        rows_add_text(rows, !checks ? "" : find_first_hint(checks) ? "no" : "yes");
        rows_add_number(rows, checks ? (double)count_passed(checks) : NAN, 0);
        rows_add_number(rows, (double)total, 0);
        for (size_t i = 0; with_checks && i < total; i++) {
            double mark = checks ? (double)!get_check_field(checks, i, "hint") : NAN;
            rows_add_shaded_number(rows, mark, 0, mark);
        }
        rows_add_text(rows, checks ? find_first_hint(checks) : "not marked: interrupted");
    }
    return rows;
}

static void report_marks(const Marking *marking, Report *report) {
    json_t *submissions = json_array();
    for (guint row = 0; row < marking->names->len; row++) {
        json_t *checks = marking->checks[row];
        g_autofree char *name = g_utf8_make_valid(marking->names->pdata[row], -1);
        json_array_append_new(submissions,
                              json_pack("{ss,so,sI,sO?}", "name", name, "passed",
                                        checks ? json_boolean(!find_first_hint(checks)) : json_null(),
                                        "score", (json_int_t)count_passed(checks), "checks", checks));
    }
    report_set(report, "name", json_string(marking->lab->name));
    report_set(report, "submissions", submissions);
    report_mark_table(marking, false, report);
    report_set_html_only(report, true);
    report_set_csv_rows(report, report_mark_table(marking, true, report));
}

bool lab_mark(const Lab *lab, const char *submissions, RunLimits limits, int worker_count, Report *report,
              GError **error) {
    g_autoptr(GPtrArray) names = list_directory(submissions, error);
    if (names && names->len == 0)
        return fail_at(error, submissions, 0, "is empty; put one file or directory in it for each student");
    json_auto_t *titles = names ? load_check_titles(lab, limits, error) : nullptr;
    if (!titles)
        return false;
    g_autofree json_t **checks = g_new0(json_t *, names->len);
    Marking marking = {lab, titles, submissions, names, limits, checks};
    bool marked = parallel_map(
        &(ParallelMap){names->len, worker_count, mark_submission, store_marks, .context = &marking}, error);
    if (marked)
        report_marks(&marking, report);
    for (guint i = 0; i < names->len; i++)
        json_decref(checks[i]);
    return marked;
}
