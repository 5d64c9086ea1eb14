#include "planning/calculus/trace.h"

#include "support/report/drawing.h"
#include "support/report/rows.h"

#include <math.h>

constexpr int MAX_ROUNDS = 200;
constexpr int MAX_DRAWN_ROUNDS = 12;
constexpr int MAX_TRACE_NODES = 150;
constexpr int MAX_NAMES_PER_EVENT = 12;

typedef struct {
    char *label;
    guint parent; /* 1 + its index, or 0 */
    double probability;
    DrawingStyle style;
} TraceNode;

typedef struct {
    GPtrArray *names[SEARCH_EVENT_EXECUTED + 1]; /* by event */
    bool examined;
    double cost;
    GArray *nodes;    /* the tree in preorder, or nullptr */
    GString *formula; /* the tree in prefix notation */
} TraceRound;

struct SearchTrace {
    SearchObserver observer;
    ProcessSpace *space;
    GPtrArray *rounds;
    bool full;
};

static const char *const symbols[] = {[PROCESS_MIN] = "?",
                                      [PROCESS_MAX] = "#",
                                      [PROCESS_CHOICE] = "+",
                                      [PROCESS_SEQUENCE] = ".",
                                      [PROCESS_PARALLEL] = "‖"};

static char *format_process(SearchTrace *trace, const Process *process) {
    while (process->kind == PROCESS_SEQUENCE && process->count)
        process = process->operands[0].process;
    if (process->kind == PROCESS_CALL || (process->kind == PROCESS_ACTION && process->label))
        return trace->space->format(trace->space, process);
    bool silent = process->kind == PROCESS_SEQUENCE || process->kind == PROCESS_ACTION;
    return g_strdup(silent ? "ε" : process->count ? symbols[process->kind] : "⊥");
}

static guint add_node(TraceRound *round, const char *name, double cost, TraceNode node) {
    node.label = cost == INFINITY ? g_strdup_printf("%s : ∞", name) : g_strdup_printf("%s : %g", name, cost);
    g_array_append_val(round->nodes, node);
    return round->nodes->len;
}

/* The best plan is highlighted, and what the beam width pruned is dimmed. A repeated call is drawn without
 * its body. */
static void record_operand(SearchTrace *trace, TraceRound *round, GHashTable *seen,
                           const ProcessOperand *operand, TraceNode node) {
    Process *process = operand->process;
    ProcessCall *call = as_call(process);
    g_autofree char *name =
        process->count ? g_strdup(symbols[process->kind]) : format_process(trace, process);
    if (call && operand->weight > 0 && call->expanded_epoch == trace->observer.expansion_epoch &&
        g_hash_table_add(seen, call)) {
        node.parent = add_node(round, name, operand->cost, node);
        node.probability = 0;
        record_operand(trace, round, seen, &(ProcessOperand){call->body, 1, operand->cost}, node);
        return;
    }
    guint number = add_node(round, name, operand->cost, node);
    if (!process->count || operand->weight == 0) {
        g_string_append(round->formula, process->count ? "…" : name);
        return;
    }
    g_string_append_printf(round->formula, "(%s", name);
    for (uint32_t index = 0; index < process->count; index++) {
        const ProcessOperand *next = &process->operands[index];
        if (!next->process)
            continue;
        g_string_append_c(round->formula, ' ');
        if (round->nodes->len >= MAX_TRACE_NODES) {
            g_string_append(round->formula, "…");
            break;
        }
        bool is_suboptimal = process->kind == PROCESS_MIN && index != process->best;
        DrawingStyle style = next->weight == 0 ? STYLE_DIMMED : is_suboptimal ? STYLE_PLAIN : node.style;
        record_operand(
            trace, round, seen, next,
            (TraceNode){nullptr, number, process->kind == PROCESS_CHOICE ? next->weight : 0, style});
    }
    g_string_append_c(round->formula, ')');
}

static void clear_node(void *node) {
    g_free(((TraceNode *)node)->label);
}

static void finish_round(SearchTrace *trace, TraceRound *round, Process *root) {
    round->examined = true;
    round->cost = root->cost;
    if (trace->rounds->len > MAX_DRAWN_ROUNDS)
        return;
    g_autoptr(GHashTable) seen = g_hash_table_new(nullptr, nullptr);
    round->nodes = g_array_new(false, false, sizeof(TraceNode));
    g_array_set_clear_func(round->nodes, clear_node);
    round->formula = g_string_new(nullptr);
    record_operand(trace, round, seen, &(ProcessOperand){root, 1, root->cost},
                   (TraceNode){.style = STYLE_HIGHLIGHTED});
}

static TraceRound *get_current_round(SearchTrace *trace, SearchEvent event) {
    TraceRound *round = trace->rounds->len ? trace->rounds->pdata[trace->rounds->len - 1] : nullptr;
    if (round && !(round->examined && (event == SEARCH_EVENT_EXPANDED || event == SEARCH_EVENT_EXAMINED)))
        return round;
    if (trace->rounds->len == MAX_ROUNDS) {
        trace->full = true;
        trace->observer.needs_costs = false;
        return nullptr;
    }
    round = g_new0(TraceRound, 1);
    round->cost = NAN;
    for (size_t kind = 0; kind < G_N_ELEMENTS(round->names); kind++)
        round->names[kind] = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(trace->rounds, round);
    return round;
}

static void on_event(SearchObserver *observer, SearchEvent event, Process *process) {
    SearchTrace *trace = (SearchTrace *)observer;
    TraceRound *round = trace->full ? nullptr : get_current_round(trace, event);
    if (round && event == SEARCH_EVENT_EXAMINED)
        finish_round(trace, round, process);
    else if (round && round->names[event]->len <= MAX_NAMES_PER_EVENT)
        g_ptr_array_add(round->names[event], round->names[event]->len == MAX_NAMES_PER_EVENT
                                                 ? g_strdup("…")
                                                 : format_process(trace, process));
}

static void free_round(void *pointer) {
    TraceRound *round = pointer;
    for (size_t kind = 0; kind < G_N_ELEMENTS(round->names); kind++)
        g_ptr_array_unref(round->names[kind]);
    if (round->nodes) {
        g_array_unref(round->nodes);
        g_string_free(round->formula, true);
    }
    g_free(round);
}

SearchTrace *trace_new(ProcessSpace *space) {
    SearchTrace *trace = g_new(SearchTrace, 1);
    *trace = (SearchTrace){
        {on_event, .needs_costs = true}, space, .rounds = g_ptr_array_new_with_free_func(free_round)};
    return trace;
}

void trace_free(SearchTrace *trace) {
    g_ptr_array_unref(trace->rounds);
    g_free(trace);
}

SearchObserver *trace_get_observer(SearchTrace *trace) {
    return trace ? &trace->observer : nullptr;
}

static json_t *add_name_cell(Rows *rows, const GPtrArray *names) {
    g_autoptr(GString) text = g_string_new(nullptr);
    json_t *list = json_array();
    for (guint index = 0; index < names->len; index++) {
        g_string_append_printf(text, "%s%s", index ? " " : "", (char *)names->pdata[index]);
        json_array_append_new(list, json_string(names->pdata[index]));
    }
    rows_add_text(rows, text->str);
    return list;
}

static json_t *add_round_row(Rows *rows, const TraceRound *round, guint number) {
    json_t *entry = json_object();
    rows_add_number(rows, number, 0);
    json_object_set_new(entry, "expanded", add_name_cell(rows, round->names[SEARCH_EVENT_EXPANDED]));
    rows_add_number(rows, round->cost, ROWS_AUTOMATIC);
    json_object_set_new(entry, "cost", number_to_json(round->cost));
    json_object_set_new(entry, "dropped", add_name_cell(rows, round->names[SEARCH_EVENT_PRUNED]));
    json_object_set_new(entry, "executed", add_name_cell(rows, round->names[SEARCH_EVENT_EXECUTED]));
    if (round->formula)
        json_object_set_new(entry, "tree", json_string(round->formula->str));
    return entry;
}

static void draw_round(Report *report, const TraceRound *round, guint number) {
    g_autofree char *title = g_strdup_printf("After round %u (the plan is bold)", number);
    Drawing *drawing = report_add_drawing(report, title, DRAWING_TREE);
    for (guint index = 0; index < round->nodes->len; index++) {
        const TraceNode *node = &g_array_index(round->nodes, TraceNode, index);
        g_autofree char *label = node->probability > 0 ? g_strdup_printf("%.3g", node->probability) : nullptr;
        drawing_add_node(drawing, node->label, node->style);
        if (node->parent)
            drawing_add_edge(drawing, node->parent - 1, index, label, node->style);
    }
}

void report_trace(Report *report, const SearchTrace *trace, bool printed) {
    report_set_html_only(report, !printed);
    Rows *rows =
        report_add_rows(report, trace->full ? "The first rounds of the search" : "Rounds of the search");
    ROWS_COLUMNS(rows, "round", "expanded", "cost", "dropped", "executed");
    json_t *entries = json_array();
    for (guint index = 0; index < trace->rounds->len; index++) {
        const TraceRound *round = trace->rounds->pdata[index];
        json_array_append_new(entries, add_round_row(rows, round, index + 1));
        g_autofree char *name = g_strdup_printf("round %u", index + 1);
        if (round->formula && printed)
            report_add_field(report, name, "%s", round->formula->str);
    }
    if (printed)
        report_set(report, "trace", entries);
    else
        json_decref(entries);
    report_set_html_only(report, true);
    for (guint index = 0; index < trace->rounds->len; index++)
        if (((TraceRound *)trace->rounds->pdata[index])->nodes)
            draw_round(report, trace->rounds->pdata[index], index + 1);
    report_set_html_only(report, false);
}
