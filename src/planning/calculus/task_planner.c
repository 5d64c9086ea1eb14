#include "planning/calculus/task_planner.h"

#include "ilp/backend/install.h"
#include "ilp/backend/problem_reader.h"
#include "ilp/backend/prolog_backend.h"
#include "planning/calculus/plan_report.h"
#include "planning/calculus/state_space.h"
#include "planning/calculus/trace.h"
#include "support/report/rows.h"
#include "support/swipl/embedding.h"
#include "support/swipl/solver.h"

#include <math.h>

constexpr size_t MAX_MEMO_BYTES = (size_t)1 << 30;

typedef struct {
    const PlanRequest *request;
    const PlanSettings *settings;
    Report *report;
    bool planned, found;
    GError *error;
    MemoTable memo;
    ActionSet *paths;
    int64_t inference_limit;
    Rows *rows;
    json_t *plans;
    SearchTrace *trace; /* of the first example */
    double total_cost, max_cost;
    bool optimal, is_lower_bound; /* all plans are optimal; every program's proofs are such plans */
} TaskPlanJob;

/* The fallback for metarules that do more than thread one state: every binary body predicate is an action. */
static ActionSet *collect_binary_actions(const Problem *problem) {
    static const Term unused[2];
    ActionSet *paths = g_new0(ActionSet, 1);
    for (int symbol = problem->head_count; symbol < problem->symbol_count; symbol++)
        if (problem->symbols[symbol].candidate && problem->symbols[symbol].arity == 2 &&
            problem->symbols[symbol].stub >= 0)
            stack_push(paths->actions, (Action){symbol, 2, .arguments = unused});
    return paths;
}

static bool check_resource_costs(TaskPlanJob *job, const Problem *problem) {
    for (size_t index = 0; index < job->paths->actions.count; index++) {
        const Symbol *symbol = &problem->symbols[job->paths->actions.items[index].symbol];
        if (symbol->is_counted)
            continue;
        g_autofree char *name = format_term(get_bridge(problem), symbol->name);
        return fail_at(
            &job->error, job->request->path, 0,
            "%s is tabled or uses global state, so its calls have no fixed cost; make it pure to plan", name);
    }
    return true;
}

static void add_plan_row(TaskPlanJob *job, StateSpace *states, const Plan *plan, const char *example) {
    Bridge *bridge = get_bridge(job->memo.problem);
    json_t *entry = plan_to_json(&states->space, plan), *visited = json_array();
    g_autoptr(GString) actions = g_string_new(nullptr);
    for (guint index = 0; index < plan->actions->len; index++) {
        g_autofree char *state = format_term(bridge, get_successor_state(plan->actions->pdata[index]));
        json_array_append_new(visited, json_string(state));
        g_string_append_printf(actions, "%s%s", index ? ", " : "",
                               json_string_value(json_array_get(json_object_get(entry, "plan"), index)));
    }
    json_object_set_new(entry, "example", json_string(example));
    json_object_set_new(entry, "states", visited);
    json_array_append_new(job->plans, entry);
    rows_add_number(job->rows, (double)json_array_size(job->plans), 0);
    rows_add_number(job->rows, plan->complete ? plan->cost : NAN, ROWS_AUTOMATIC);
    rows_add_text(job->rows, json_string_value(json_object_get(entry, "status")));
    rows_add_text(job->rows, plan->complete ? actions->str : "");
}

/* `description` is example(Start, Goal, Variables, Whole). */
static bool plan_example(TaskPlanJob *job, Term description) {
    const Problem *problem = job->memo.problem;
    Term ends[] = {term_get_argument(problem->store, description, 0),
                   term_get_argument(problem->store, description, 1)};
    Example example = {EXAMPLE_POSITIVE, .arity = 2, .arguments = ends,
                       .variables = term_get_integer(term_get_argument(problem->store, description, 2))};
    g_autoptr(StateSpace) states = state_space_new(job->paths, &job->memo, &example, job->inference_limit);
    SearchTrace *trace =
        job->request->traced &&!job->trace ? job->trace = trace_new(&states->space) : nullptr;
    g_auto(Plan) plan = {0};
    if (!search_plan(&states->space, states->start, job->settings, trace_get_observer(trace), &plan,
                     &job->error))
        return false;
    if (states->incomplete && plan.status == PLAN_OPTIMAL)
        plan.status = PLAN_FOUND;
    g_autofree char *text =
        format_term(get_bridge(problem), term_get_argument(problem->store, description, 3));
    add_plan_row(job, states, &plan, text);
    job->found &= plan.complete;
    job->optimal &= plan.status == PLAN_OPTIMAL;
    job->total_cost += plan.cost;
    job->max_cost = MAX(job->max_cost, plan.cost);
    if (memo_count_bytes(&job->memo) > MAX_MEMO_BYTES)
        memo_evict(&job->memo);
    return true;
}

static void report_totals(const TaskPlanJob *job) {
    Report *report = job->report;
    bool bound = job->optimal && job->is_lower_bound;
    report_set(report, "plans", json_incref(job->plans));
    report_set(report, "status", json_string(job->optimal ? "optimal" : job->found ? "found" : "none"));
    report_set(report, "cost", number_to_json(job->found ? job->total_cost : NAN));
    report_set(report, "max", number_to_json(job->found ? job->max_cost : NAN));
    report_set(report, "is_lower_bound", json_boolean(bound));
    if (!job->found) {
        const char *reason =
            "some example has no plan: no actions reach its goal, or the search was stopped first";
        report_set(report, "reason", json_string(reason));
        report_add_field(report, "status", "%s", reason);
        return;
    }
    report_add_field(report, "cost", "%.12g in total, and at most %.12g for one example", job->total_cost,
                     job->max_cost);
    report_add_field(report, "status", "%s",
                     bound ? "optimal: no program has a lower resource cost"
                     : job->optimal
                         ? "optimal as sequences of actions; the metarules can do more, so a program may "
                           "cost less"
                         : "complete; some example may have a cheaper plan");
}

static void plan_examples(TaskPlanJob *job, Bridge *bridge) {
    job->rows = report_add_rows(job->report, "The cheapest actions for each positive example");
    ROWS_COLUMNS(job->rows, "example", "cost", "status", "plan");
    job->found = job->optimal = true;
    job->max_cost = -INFINITY;
    Term list = bridge_call(bridge, "metaphi_task_planner", "get_positive_examples",
                            bridge_make_list(bridge, 0, nullptr));
    for (Term positive; list && term_list_pop(bridge_get_store(bridge), &list, &positive);) {
        Term example = bridge_call(bridge, "metaphi_task_planner", "split_example", positive);
        if (!example || !plan_example(job, example))
            return;
    }
    if (list)
        report_totals(job);
    if (job->trace)
        report_trace(job->report, job->trace, job->request->print_trace);
}

/* Replaces the learner's search predicate. Always fails, so that the task stops here. */
static Term plan_problem(Bridge *bridge, Term description, void *context) {
    TaskPlanJob *job = context;
    if (job->planned)
        return NO_TERM;
    Problem *problem = problem_read(bridge, description);
    Counters counters = {0};
    memo_init(&job->memo, problem, &counters);
    job->inference_limit = (int64_t)bridge_get_number(bridge, bridge_get_field(bridge, description, "limit"));
    job->paths = g_steal_pointer(&problem->actions);
    job->is_lower_bound = job->paths;
    job->paths = job->paths ? job->paths : collect_binary_actions(problem);
    job->paths->has_empty_path = true;
    solver_set_deadline(job->settings->deadline > 0 ? job->settings->deadline : INFINITY);
    if (check_resource_costs(job, problem))
        plan_examples(job, bridge);
    job->planned = !bridge_has_exception(bridge);
    action_set_free(job->paths);
    memo_clear(&job->memo);
    problem_free(problem);
    return NO_TERM;
}

bool plan_task(const PlanRequest *request, const PlanSettings *settings, Report *report, bool *found,
               GError **error) {
    json_auto_t *plans = json_array();
    TaskPlanJob job = {request, settings, report, .plans = plans};
    g_autofree char *path = g_utf8_make_valid(request->path, -1);
    g_autoptr(GError) request_error = nullptr;
    learner_install_quietly();
    bridge_define_predicate("search", plan_problem, &job);
    json_decref(prolog_request(
        "metaphi_task_planner", "run_until_search",
        json_pack("{s:[s], s:I, s:s}", "files", path, "seed", (json_int_t)request->seed, "cost", "resource"),
        &request_error));
    g_clear_pointer(&job.trace, trace_free);
    *found = job.found;
    if (job.planned && !job.error)
        return true;
    g_propagate_error(error, job.error ? job.error : g_steal_pointer(&request_error));
    return false;
}
