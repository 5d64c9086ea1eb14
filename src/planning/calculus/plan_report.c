#include "planning/calculus/plan_report.h"

#include "support/report/drawing.h"
#include "support/report/plot.h"
#include "support/report/rows.h"

#include <math.h>

constexpr int MAX_POLICY_NODES = 200;

/* Rounds to 12 significant digits, which removes the error of summation and value iteration. */
static double round_cost(double cost) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return cost == floor(cost) ? cost
                               : g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.12g", cost), nullptr);
}

json_t *plan_to_json(ProcessSpace *space, const Plan *plan) {
    static const char *const statuses[] = {"optimal", "found", "stopped", "none", "none"};
    g_autoptr(GHashTable) names = g_hash_table_new(nullptr, nullptr);
    json_t *actions = json_array();
    for (guint index = 0; index < plan->actions->len; index++) {
        const Process *action = plan->actions->pdata[index];
        json_t *name = json_incref(g_hash_table_lookup(names, action));
        g_autofree char *text = name ? nullptr : space->format(space, action);
        if (text)
            g_hash_table_insert(names, (gpointer)action, name = json_string(text));
        json_array_append_new(actions, name);
    }
    return json_pack("{s:s, s:b, s:o, s:o, s:I}", "status", statuses[plan->status], "complete",
                     plan->complete, "cost", number_to_json(round_cost(plan->cost)), "plan", actions,
                     "expanded", (json_int_t)plan->expansion_count);
}

static void add_action_table(Report *report, const Plan *plan, const json_t *names) {
    const char *title = plan->truncated       ? "Plan prefix"
                        : !plan->complete     ? "Partial plan"
                        : plan->is_contingent ? "One run of the plan"
                                              : "Plan";
    Rows *rows = report_add_rows(report, title);
    ROWS_COLUMNS(rows, "step", "action", "cost");
    for (guint index = 0; index < plan->actions->len; index++) {
        rows_add_number(rows, index + 1, 0);
        rows_add_text(rows, json_string_value(json_array_get(names, index)));
        rows_add_number(rows, ((Process *)plan->actions->pdata[index])->cost, ROWS_AUTOMATIC);
    }
}

static const char *describe_status(const ProcessSpace *space, const Plan *plan,
                                   const PlanSettings *settings) {
    switch (plan->status) {
    case PLAN_OPTIMAL:
        return space->has_estimates && settings->strong_congruence && settings->depth != UNBOUNDED &&
                       !settings->execution_steps
                   ? "optimal, given an admissible heuristic"
                   : "optimal";
    case PLAN_FOUND:
        return plan->assumes_nonnegative_costs
                   ? "complete; optimal if no cost is negative, which -k inf or an estimate/2 would establish"
                   : "complete; these settings may miss a cheaper plan";
    case PLAN_STOPPED:
        return plan->complete
                   ? "stopped; this is the best complete plan so far"
                   : "stopped before any plan reached the end; raise --budget or --timeout, or give "
                     "better estimates";
    case PLAN_CYCLING:
        return "the online search is in a cycle; raise -k, or try --tabu 10 or -n 0";
    default:
        return settings->beam_width == UNBOUNDED && !settings->evolve && !settings->tabu &&
                       (settings->depth == UNBOUNDED ||
                        (settings->strong_congruence && !settings->execution_steps))
                   ? "no plan exists: every path is blocked or does not terminate"
                   : "every explored path is blocked or does not terminate; --method astar explores all "
                     "paths";
    }
}

static void plot_history(Report *report, const Plan *plan, const PlanSettings *settings) {
    bool episodes = settings->episodes > 1;
    Plot *plot =
        report_add_plot(report, (PlotAxes){episodes ? "Actual cost per episode" : "Best cost per generation",
                                           episodes ? "episode" : "generation", .y = "cost"});
    json_t *costs = json_array();
    plot_add_series(plot, nullptr, SERIES_STEPS);
    for (guint index = 0; index < plan->history->len; index++) {
        plot_add_point(plot, index + 1, g_array_index(plan->history, double, index));
        json_array_append_new(costs, number_to_json(round_cost(g_array_index(plan->history, double, index))));
    }
    report_set(report, "history", costs);
}

void report_plan(Report *report, ProcessSpace *space, const Plan *plan, const PlanSettings *settings,
                 const char *deadlock) {
    json_t *result = plan_to_json(space, plan);
    const char *status =
        plan->status == PLAN_BLOCKED && deadlock ? deadlock : describe_status(space, plan, settings);
    report_set_all(report, result);
    if (plan->actions->len)
        add_action_table(report, plan, json_object_get(result, "plan"));
    json_decref(result);
    if (plan->cost < INFINITY)
        report_add_field(report, plan->complete ? "cost" : "estimated cost", "%.12g", plan->cost);
    if (plan->complete && !plan->truncated) {
        report_set(report, "paid", number_to_json(round_cost(plan->actual_cost)));
        if (round_cost(plan->actual_cost) != round_cost(plan->cost))
            report_add_field(report, "actual cost of this run", "%.12g", plan->actual_cost);
    }
    if (!plan->complete)
        report_set(report, "reason", json_string(status));
    g_autofree char *text = format_plan_settings(settings);
    report_add_field(report, "status", "%s", status);
    report_add_field(report, "search", "%" G_GUINT64_FORMAT " expansion%s with %s", plan->expansion_count,
                     plan->expansion_count == 1 ? "" : "s", text);
    report_set(report, "truncated", json_boolean(plan->truncated));
    report_set(report, "settings", plan_settings_to_json(settings));
    if (plan->history->len)
        plot_history(report, plan, settings);
}

typedef struct {
    Drawing *drawing;
    ProcessSpace *space;
    GHashTable *seen;
    size_t node_count;
} PolicyDrawing;

static size_t draw_process(PolicyDrawing *context, Process *process) {
    static const char *const operator_names[] = {[PROCESS_MAX] = "adversary choice",
                                                 [PROCESS_CHOICE] = "random choice",
                                                 [PROCESS_SEQUENCE] = "sequence",
                                                 [PROCESS_PARALLEL] = "parallel"};
    while (process->count == 1 || (process->kind == PROCESS_MIN && process->count))
        process = process->operands[process->kind == PROCESS_MIN ? process->best : 0].process;
    ProcessCall *call = as_call(process);
    bool is_repeated = call && !g_hash_table_add(context->seen, call),
         is_full = ++context->node_count > MAX_POLICY_NODES;
    g_autofree char *name = process->kind <= PROCESS_CALL && process->label
                                ? context->space->format(context->space, process)
                                : nullptr;
    g_autofree char *label = g_strconcat(name             ? name
                                         : process->count ? operator_names[process->kind]
                                                          : "ε",
                                         is_repeated ? " (as above)" : nullptr, nullptr);
    size_t node = drawing_add_node(context->drawing, is_full ? "…" : label,
                                   name && !call ? STYLE_HIGHLIGHTED : STYLE_PLAIN);
    if (call && !is_repeated && !is_full)
        drawing_add_edge(context->drawing, node, draw_process(context, call->body), nullptr, STYLE_PLAIN);
    for (uint32_t index = 0; index < process->count && context->node_count <= MAX_POLICY_NODES; index++) {
        const ProcessOperand *operand = &process->operands[index];
        g_autofree char *weight =
            process->kind == PROCESS_CHOICE ? g_strdup_printf("%.3g", operand->weight) : nullptr;
        drawing_add_edge(context->drawing, node, draw_process(context, operand->process), weight,
                         STYLE_PLAIN);
    }
    return node;
}

void report_policy(Report *report, ProcessSpace *space, Process *start) {
    g_autoptr(GHashTable) seen = g_hash_table_new(nullptr, nullptr);
    draw_process(&(PolicyDrawing){report_add_drawing(report, "Policy", DRAWING_TREE), space, seen, 0}, start);
}

static json_t *add_trial_rows(Rows *rows, Plot *plot, const GArray *trials, bool pareto_only) {
    json_t *list = json_array();
    ROWS_COLUMNS(rows, "settings", "expansions", "cost");
    plot_add_series(plot, pareto_only ? "Pareto set" : "all settings", SERIES_SCATTER);
    for (guint index = 0; index < trials->len; index++) {
        const SettingsTrial *trial = &g_array_index(trials, SettingsTrial, index);
        if (pareto_only && !trial->pareto)
            continue;
        g_autofree char *text = format_plan_settings(&trial->settings);
        rows_add_text(rows, text);
        rows_add_number(rows, (double)trial->plan.expansion_count, 0);
        rows_add_number(rows, trial->cost < INFINITY ? trial->cost : NAN, ROWS_AUTOMATIC);
        plot_add_point(plot, (double)trial->plan.expansion_count, trial->cost);
        json_array_append_new(list, json_pack("{s:o, s:I, s:o}", "settings",
                                              plan_settings_to_json(&trial->settings), "expanded",
                                              (json_int_t)trial->plan.expansion_count, "cost",
                                              number_to_json(round_cost(trial->cost))));
    }
    return list;
}

void report_trials(Report *report, const GArray *trials, const PlannerConfig *config) {
    const SettingsTrial *best = find_best_trial(trials, config);
    if (config->objective == PLAN_OBJECTIVE_TOTAL && best->pareto) {
        double total = round_cost(best->cost + config->weight * (double)best->plan.expansion_count);
        report_add_field(report, "total cost", "%.12g, at %g per expansion", total, config->weight);
        report_set(report, "total_cost", number_to_json(total));
    }
    Rows *pareto = report_add_rows(report, "The Pareto set of search cost and plan cost");
    Plot *plot =
        report_add_plot(report, (PlotAxes){"Search cost and plan cost", "expansions", "cost", .log_x = true});
    report_set_html_only(report, true);
    Rows *all = report_add_rows(report, "All settings tried");
    report_set_html_only(report, false);
    report_set_csv_rows(report, all);
    report_set(report, "trials", add_trial_rows(all, plot, trials, false));
    report_set(report, "pareto", add_trial_rows(pareto, plot, trials, true));
}
