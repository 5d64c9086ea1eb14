#include "graph/commands/rewrite.h"

#include "graph/rewriting/host_report.h"
#include "graph/rewriting/tally.h"
#include "support/report/plot.h"
#include "support/report/rows.h"
#include "support/util/files.h"

#include <inttypes.h>

constexpr int MAX_SHOWN_OUTCOMES = 10;
constexpr int MAX_PLOTTED_OUTCOMES = 60;

static bool write_host(const char *path, void (*append)(GString *, const Host *, const NamedHost *),
                       const Host *host, const NamedHost *names, GError **error) {
    if (!path)
        return true;
    g_autoptr(GString) text = g_string_new(nullptr);
    append(text, host, names);
    return replace_file(path, text->str, text->len, error);
}

static bool write_files(const RewriteJob *job, const Host *host, GError **error) {
    return write_host(job->host_path, append_host_text, host, job->input, error) &&
           write_host(job->dot_path, append_host_dot, host, job->input, error);
}

static void report_host(const RewriteJob *job, Report *report, const char *title, const Host *host) {
    if (job->as_rows)
        report_host_drawing(report, title, host, job->input);
    if (job->as_json && !job->as_rows)
        return;
    g_autoptr(GString) text = g_string_new(nullptr);
    append_host_text(text, host, job->input);
    report_add_code(report, text->str);
}

static void set_host_keys(const RewriteJob *job, Report *report, const Host *host) {
    if (!job->as_json)
        return;
    json_auto_t *keys = host_to_json(host, job->input);
    report_set_all(report, keys);
}

static void report_failure(const RewriteJob *job, Report *report, const char *prefix,
                           const RewriteResult *result) {
    g_autofree char *reason = format_failure_reason(job->program, job->limits, result);
    report_set(report, "reason", text_to_json(reason));
    report_add_paragraph(report, "%s %s", prefix, reason);
}

static bool fail_with_runtime_error(const RewriteJob *job, const RewriteResult *result, GError **error) {
    g_autofree char *reason = format_failure_reason(job->program, job->limits, result);
    return fail(error, "%s", reason);
}

static void set_status(Report *report, bool succeeded, HaltReason halt) {
    report_set(report, "status", json_string(halt ? "stopped" : succeeded ? "success" : "failure"));
}

static bool rewrite_once(const RewriteJob *job, Report *report, bool *succeeded, GError **error) {
    Host *host = job->input->host;
    if (job->as_rows)
        report_host_drawing(report, "Input", host, job->input);
    g_autoptr(Gp2Interpreter) interpreter = interpreter_new(job->program, job->limits);
    Random random = random_stream(job->seed, 0);
    RewriteResult result = interpreter_run(interpreter, host, &random);
    if (result.halt == HALT_RUNTIME_ERROR)
        return fail_with_runtime_error(job, &result, error);
    *succeeded = result.succeeded;
    set_status(report, result.succeeded, result.halt);
    report_set(report, "applications", json_integer((json_int_t)result.applications));
    report_set(report, "steps", json_integer((json_int_t)result.steps));
    if (!result.succeeded && result.halt != HALT_INTERRUPT) {
        report_failure(job, report, "No output graph:", &result);
        return true;
    }
    report_set_comment_prefix(report, "// ");
    if (!result.succeeded)
        report_failure(job, report, "The graph so far;", &result);
    set_host_keys(job, report, host);
    report_host(job, report, "Output", host);
    report_set_html_only(report, true);
    report_add_field(report, "rule applications", "%" PRIu64, result.applications);
    if (job->as_rows)
        report_host_rows(report, host, job->input);
    return !result.succeeded || write_files(job, host, error);
}

static void add_outcome_row(Rows *rows, guint index, const OutputClass *class, const Host *host,
                            uint64_t runs) {
    rows_add_number(rows, index + 1, 0);
    rows_add_number(rows, (double)class->count, 0);
    rows_add_number(rows, (double)class->count / (double)runs, 4);
    rows_add_number(rows, host->count[ITEM_NODE], 0);
    rows_add_number(rows, host->count[ITEM_EDGE], 0);
}

static void report_frequencies(const RewriteJob *job, Report *report, const OutputTally *tally) {
    report_set_html_only(report, true);
    Plot *plot = report_add_plot(report, (PlotAxes){"Outcomes", "outcome", "runs", false, false});
    plot_add_series(plot, nullptr, SERIES_BARS);
    report_set_html_only(report, tally->classes->len > MAX_PLOTTED_OUTCOMES || tally->classes->len == 0);
    Rows *rows = report_add_rows(report, nullptr);
    report_set_html_only(report, false);
    ROWS_COLUMNS(rows, "outcome", "count", "share", "nodes", "edges");
    json_t *outcomes = json_array();
    for (guint index = 0; index < tally->classes->len; index++) {
        const OutputClass *class = tally->classes->pdata[index];
        g_autoptr(Host) host = output_class_parse_host(class);
        add_outcome_row(rows, index, class, host, tally->runs);
        if (index < MAX_PLOTTED_OUTCOMES)
            plot_add_point(plot, index + 1, (double)class->count);
        if (job->as_json) {
            json_t *outcome = json_pack("{sI}", "count", (json_int_t)class->count);
            json_object_update_new(outcome, host_to_json(host, job->input));
            json_array_append_new(outcomes, outcome);
        }
    }
    report_set(report, "outcomes", outcomes);
}

static bool report_most_frequent(const RewriteJob *job, Report *report, const OutputTally *tally,
                                 GError **error) {
    for (guint index = 0; index < MIN(tally->classes->len, MAX_SHOWN_OUTCOMES); index++) {
        const OutputClass *class = tally->classes->pdata[index];
        g_autoptr(Host) host = output_class_parse_host(class);
        report_add_heading(report, "Outcome %u: %" PRIu64 " of %" PRIu64 " runs", index + 1, class->count,
                           tally->runs);
        report_host(job, report, nullptr, host);
        if (index > 0)
            continue;
        set_host_keys(job, report, host);
        if (!write_files(job, host, error))
            return false;
    }
    if (tally->classes->len > MAX_SHOWN_OUTCOMES)
        report_add_paragraph(report, "--json gives all %u outcomes.", tally->classes->len);
    return true;
}

static bool rewrite_repeatedly(const RewriteJob *job, Report *report, bool *succeeded, GError **error) {
    TallyOptions options = {job->program, job->input->host, job->limits, job->runs, job->seed, job->workers};
    g_autoptr(OutputTally) tally = tally_runs(&options, error);
    if (!tally)
        return false;
    HaltReason halt = tally->first_failure.halt;
    if (halt == HALT_RUNTIME_ERROR)
        return fail_with_runtime_error(job, &tally->first_failure, error);
    *succeeded = tally->classes->len > 0 && (halt == HALT_NONE || halt == HALT_INTERRUPT);
    set_status(report, *succeeded, tally->runs < job->runs && !halt ? HALT_INTERRUPT : halt);
    report_set(report, "runs", json_integer((json_int_t)tally->runs));
    report_set(report, "failures", json_integer((json_int_t)tally->failures));
    report_set_comment_prefix(report, "// ");
    report_add_field(report, "runs", "%" PRIu64, tally->runs);
    report_add_field(report, "failures", "%" PRIu64, tally->failures);
    report_add_field(report, "outcomes", "%u, up to isomorphism", tally->classes->len);
    if (halt || tally->failures > 0)
        report_failure(job, report,
                       halt ? "The tally ends early:" : "The first failure:", &tally->first_failure);
    report_frequencies(job, report, tally);
    return report_most_frequent(job, report, tally, error);
}

bool rewrite_and_report(const RewriteJob *job, Report *report, bool *succeeded, GError **error) {
    return (job->runs > 0 ? rewrite_repeatedly : rewrite_once)(job, report, succeeded, error);
}
