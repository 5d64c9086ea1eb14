#include "planning/calculus/planner.h"

#include "planning/calculus/expressions.h"
#include "planning/calculus/plan_report.h"
#include "planning/calculus/task_planner.h"
#include "planning/calculus/trace.h"
#include "support/process/interrupt.h"
#include "support/swipl/embedding.h"
#include "support/util/files.h"

#include <string.h>

constexpr int MAX_SOURCE_BYTES = 1 << 28;

typedef struct {
    const PlanRequest *request;
    PlannerConfig config;
    Report *report;
    bool found;
    GError *error;
    uint64_t query_count, query_count_at_last_heartbeat;
} PlanJob;

static bool is_given_on_command_line(const PlanRequest *request, const char *name) {
    return g_hash_table_contains(request->settings, name);
}

static bool apply_file_settings(PlannerConfig *config, const json_t *settings, bool method, GError **error) {
    for (size_t index = 0; index < json_array_size(settings); index++) {
        const char *name = "", *value = "", *location = "";
        json_unpack(json_array_get(settings, index), "[sss]", &name, &value, &location);
        if (!strcmp(name, "method") == method && !planner_config_set(config, name, value, error)) {
            g_prefix_error(error, "%s%s(%s): ", location, name, value);
            return false;
        }
    }
    return true;
}

static bool apply_command_line_settings(PlannerConfig *config, const PlanRequest *request, GError **error) {
    for (const char *const *name = plan_setting_names; *name; name++) {
        const char *value = g_hash_table_lookup(request->settings, *name);
        if (value && !planner_config_set(config, *name, value, error)) {
            g_prefix_error(error, "%s%s %s: ", (*name)[1] ? "--" : "-", *name, value);
            return false;
        }
    }
    const PlanSettings *settings = &config->search;
    if (settings->evolve && settings->execution_steps)
        return fail(error, "gp evolves complete plans, so it cannot run online; give -n 0");
    return !settings->tabu || settings->execution_steps ||
           fail(error, "tabu forbids recently executed states, so it needs an online search; give -n 1");
}

static void report_result(PlanJob *job, Bridge *bridge, ProcessSpace *space, const Plan *plan,
                          const PlanSettings *settings) {
    Term deadlock = plan->status == PLAN_BLOCKED
                        ? bridge_call(bridge, "metaphi_calculus", "get_deadlock_message",
                                      bridge_make_list(bridge, 0, nullptr))
                        : NO_TERM;
    g_autofree char *text = deadlock ? bridge_get_atom_text(bridge, deadlock) : nullptr;
    report_plan(job->report, space, plan, settings, text);
    job->found = plan->complete;
}

/* With a trace, the best settings are run a second time to record it. */
static void compare_settings(PlanJob *job, Bridge *bridge, ProcessSpace *space, Process *start,
                             SearchTrace *trace) {
    const PlanRequest *request = job->request;
    FixedSettings fixed = {is_given_on_command_line(request, "k"), is_given_on_command_line(request, "b"),
                           is_given_on_command_line(request, "n"),
                           is_given_on_command_line(request, "strongcong")};
    g_autoptr(GArray) trials = run_grid_search(space, start, &job->config, fixed, &job->error);
    const SettingsTrial *best = trials ? find_best_trial(trials, &job->config) : nullptr;
    g_auto(Plan) traced_plan = {0};
    if (!best || (trace && !search_plan(space, start, &best->settings, trace_get_observer(trace),
                                        &traced_plan, &job->error)))
        return;
    report_result(job, bridge, space, &best->plan, &best->settings);
    report_trials(job->report, trials, &job->config);
}

static void search_once(PlanJob *job, Bridge *bridge, ProcessSpace *space, Process *start,
                        SearchTrace *trace) {
    const PlanSettings *settings = &job->config.search;
    g_auto(Plan) plan = {0};
    if (!search_plan(space, start, settings, trace_get_observer(trace), &plan, &job->error))
        return;
    if (plan.complete && plan.is_contingent && !settings->execution_steps)
        report_policy(job->report, space, start);
    report_result(job, bridge, space, &plan, settings);
}

static Term solve_problem(Bridge *bridge, Term problem, void *context) {
    PlanJob *job = context;
    g_autoptr(ExpressionSpace) expressions = expression_space_new(bridge, problem, &job->query_count);
    ProcessSpace *space = expression_space_get_base(expressions);
    g_autoptr(SearchTrace) trace = job->request->traced ? trace_new(space) : nullptr;
    if (job->config.objective == PLAN_OBJECTIVE_SOLUTION)
        search_once(job, bridge, space, expression_space_get_start(expressions), trace);
    else
        compare_settings(job, bridge, space, expression_space_get_start(expressions), trace);
    if (trace)
        report_trace(job->report, trace, job->request->print_trace);
    return problem;
}

/* Implements cost/2. Fails if the nested search is stopped, which stops the outer search too. */
static Term compute_nested_cost(Bridge *bridge, Term problem, void *context) {
    PlanJob *job = context;
    g_autoptr(ExpressionSpace) expressions = expression_space_new(bridge, problem, &job->query_count);
    PlanSettings settings = get_default_planner_config().search;
    settings.deadline = job->config.search.deadline;
    g_auto(Plan) plan = {0};
    g_autoptr(GError) error = nullptr;
    if (search_plan(expression_space_get_base(expressions), expression_space_get_start(expressions),
                    &settings, nullptr, &plan, &error))
        return plan.status == PLAN_STOPPED ? NO_TERM : bridge_make_number(bridge, plan.cost);
    if (!job->error)
        job->error = g_steal_pointer(&error);
    return NO_TERM;
}

/* The heartbeat callback. Succeeds after a timeout or Ctrl-C if Prolog has been running the same query since
 * the previous heartbeat. */
static Term check_timeout(Bridge *bridge G_GNUC_UNUSED, Term argument, void *context) {
    PlanJob *job = context;
    double deadline = job->config.search.deadline;
    bool same_query = job->query_count == job->query_count_at_last_heartbeat;
    job->query_count_at_last_heartbeat = job->query_count;
    return same_query && (is_interrupt_pending() || (deadline > 0 && get_monotonic_seconds() > deadline))
               ? argument
               : NO_TERM;
}

static bool plan_expressions(PlanJob *job, json_t *source, GError **error) {
    json_auto_t *settings = prolog_request("metaphi_calculus", "load_problem", json_incref(source), error);
    if (!settings || !apply_file_settings(&job->config, settings, true, error) ||
        !apply_file_settings(&job->config, settings, false, error) ||
        !apply_command_line_settings(&job->config, job->request, error))
        return false;
    bridge_define_predicate("calculus_plan", solve_problem, job);
    bridge_define_predicate("calculus_cost", compute_nested_cost, job);
    bridge_define_predicate("calculus_timed_out", check_timeout, job);
    json_auto_t *done = prolog_request("metaphi_calculus", "solve_problem", json_null(), error);
    g_autoptr(GError) search_error = job->error;
    return done && (!search_error || fail_at(error, job->request->path, 0, "%s", search_error->message));
}

static bool check_task_options(PlanJob *job, GError **error) {
    if (!apply_command_line_settings(&job->config, job->request, error))
        return false;
    return (job->config.objective == PLAN_OBJECTIVE_SOLUTION && !job->request->omega && !job->request->par) ||
           fail(error, "--objective, --omega and --par are for $-expressions, but %s is a task; omit them",
                job->request->path);
}

/* A file in prefix notation starts with a parenthesis or with a `;` comment, after any `%` comments. */
static bool is_prefix_notation(const char *text) {
    while (*(text += strspn(text, " \t\r\n")) == '%')
        text += strcspn(text, "\n");
    return *text == '(' || *text == ';';
}

bool plan_file(const PlanRequest *request, Report *report, bool *found, GError **error) {
    PlanJob job = {request, get_default_planner_config(), .report = report};
    job.config.search.seed = request->seed;
    job.config.search.deadline = request->timeout > 0 ? get_monotonic_seconds() + request->timeout : 0;
    g_autofree char *text = read_text_file(request->path, MAX_SOURCE_BYTES, nullptr, error);
    if (!text)
        return false;
    if (!is_prefix_notation(text) && !g_file_test(request->path, G_FILE_TEST_IS_REGULAR))
        return fail_at(error, request->path, 0,
                       "Prolog text is read twice, which a pipe does not allow; save it in a file");
    if (!is_prefix_notation(text) && !check_file_name(request->path, error))
        return false;
    /* Both saved states give the same result; a task, which has no main/1, starts faster from the
     * learner's. */
    if (!prolog_start_from(is_prefix_notation(text) || strstr(text, "main(") ? "planner" : "learner", error))
        return false;
    g_autofree char *path = g_utf8_make_valid(request->path, -1);
    json_auto_t *source = json_pack("{s:s, s:s, s:b, s:s?, s:s?, s:I}", "path", path, "text", text, "prefix",
                                    is_prefix_notation(text), "omega", request->omega, "par", request->par,
                                    "seed", (json_int_t)request->seed);
    if (!source)
        return fail(error, "--omega is not UTF-8 text; type it again");
    json_auto_t *kind = prolog_request("metaphi_calculus", "classify_source", json_incref(source), error);
    if (kind && !strcmp(json_string_value(kind), "task"))
        return check_task_options(&job, error) &&
               plan_task(request, &job.config.search, report, found, error);
    bool planned = kind && plan_expressions(&job, source, error);
    *found = job.found;
    return planned;
}
