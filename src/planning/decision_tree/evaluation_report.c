/* The report of `metaphi tree`: the drawing, accuracy, confusion matrix, predictions and program. */
#include "planning/decision_tree/evaluation.h"

#include "support/report/drawing.h"
#include "support/report/rows.h"

#include <math.h>

/* For a larger tree only the top is drawn, and the program is printed only on request. */
constexpr int MAX_SHOWN_NODES = 500;
constexpr int MAX_SHOWN_CLASSES = 50;

static char *format_outcome_label(const Attribute *attribute, const DecisionNode *parent, uint32_t outcome) {
    if (attribute->categories ? !*attribute_get_category(attribute, outcome) : outcome == BRANCH_MISSING)
        return g_strdup("(empty)");
    if (attribute->categories || parent->threshold == INFINITY)
        return g_strdup(attribute->categories ? attribute_get_category(attribute, outcome) : "(any number)");
    GString *label = g_string_new(outcome == BRANCH_AT_MOST ? "≤ " : "> ");
    append_threshold(label, parent->threshold);
    return g_string_free(label, false);
}

static char *format_node_label(const Dataset *dataset, const DecisionNode *node, bool is_truncated) {
    if (node->children)
        return g_strdup_printf("%s?%s", dataset->attributes[node->attribute].name, is_truncated ? " …" : "");
    const char *class = attribute_get_category(&dataset->target, node->majority);
    return node->errors ? g_strdup_printf("%s (%u of %u)", class, node->rows - node->errors, node->rows)
                        : g_strdup_printf("%s (%u)", class, node->rows);
}

static void draw_tree(Report *report, const DecisionTree *tree, const Dataset *dataset) {
    guint shown = MIN(tree->nodes->len, MAX_SHOWN_NODES);
    Drawing *drawing =
        report_add_drawing(report, shown < tree->nodes->len ? "The top of the tree" : "Tree", DRAWING_TREE);
    for (guint index = 0; index < shown; index++) {
        const DecisionNode *node = tree_get_node(tree, index);
        g_autofree char *label = format_node_label(dataset, node, node->first_child + node->children > shown);
        drawing_add_node(drawing, label, node->children ? STYLE_PLAIN : STYLE_HIGHLIGHTED);
    }
    for (guint index = 0; index < shown; index++) {
        const DecisionNode *node = tree_get_node(tree, index);
        for (guint child = node->first_child; child < MIN(node->first_child + node->children, shown);
             child++) {
            g_autofree char *label = format_outcome_label(&dataset->attributes[node->attribute], node,
                                                          tree_get_node(tree, child)->outcome);
            drawing_add_edge(drawing, index, child, label, STYLE_PLAIN);
        }
    }
}

static void report_tree_statistics(Report *report, const DecisionTree *tree, const Dataset *dataset) {
    const DecisionNode *root = tree_get_node(tree, 0);
    guint leaves = tree->nodes->len - tree->tests;
    double accuracy = 1 - (double)tree->errors / root->rows;
    report_set(report, "status", json_string(tree->stopped ? "stopped" : "complete"));
    report_set(report, "target", json_string(dataset->target.name));
    report_set(report, "root",
               root->children ? json_string(dataset->attributes[root->attribute].name) : json_null());
    report_set(report, "nodes", json_integer(tree->nodes->len));
    report_set(report, "tests", json_integer(tree->tests));
    report_set(report, "leaves", json_integer(leaves));
    report_set(report, "depth", json_integer(tree->depth));
    report_set(report, "rows", json_integer(root->rows));
    report_set(report, "entropy", number_to_json(tree->entropy));
    report_set(report, "root_gain", number_to_json(root->gain));
    report_set(report, "cost", number_to_json(tree->cost));
    report_set(report, "accuracy", number_to_json(accuracy));
    report_add_field(report, "size", "%u %s and %u %s, %u deep%s", tree->tests,
                     tree->tests == 1 ? "test" : "tests", leaves, leaves == 1 ? "leaf" : "leaves",
                     tree->depth, tree->stopped ? " (the search was stopped)" : "");
    report_add_field(report, "entropy", "%.6f bits in %s, of which the first test gains %.6f", tree->entropy,
                     dataset->target.name, root->gain);
    report_add_field(report, "accuracy", "%.1f%% of the %u training rows", 100 * accuracy, root->rows);
}

static void report_confusion(Report *report, const TreeEvaluation *evaluation) {
    const Attribute *target = &evaluation->dataset->target;
    guint classes = target->categories->len;
    Rows *rows = report_add_rows(report, "Confusion matrix of the test rows");
    json_t *names = json_array(), *matrix = json_array();
    rows_add_column(rows, "actual \\ predicted");
    for (guint class = 0; class < classes; class++) {
        rows_add_column(rows, attribute_get_category(target, class));
        json_array_append_new(names, json_string(attribute_get_category(target, class)));
    }
    for (guint actual = 0; actual < classes; actual++) {
        const uint32_t *counts = evaluation->confusion + actual * classes;
        json_t *line = json_array();
        double total = 0;
        for (guint predicted = 0; predicted < classes; predicted++)
            total += counts[predicted];
        rows_add_text(rows, attribute_get_category(target, actual));
        for (guint predicted = 0; predicted < classes; predicted++) {
            rows_add_shaded_number(rows, counts[predicted], 0,
                                   0.5 + (predicted == actual ? 0.5 : -0.5) * counts[predicted] /
                                             MAX(total, 1));
            json_array_append_new(line, json_integer(counts[predicted]));
        }
        json_array_append_new(matrix, line);
    }
    report_set(report, "confusion", json_pack("{s:o, s:o}", "classes", names, "counts", matrix));
}

static void report_test_accuracy(Report *report, const TreeEvaluation *evaluation) {
    double accuracy = evaluation->tested ? (double)evaluation->correct / evaluation->tested : NAN;
    report_set(report, "test_accuracy", number_to_json(accuracy));
    report_set(report, "test",
               json_pack("{s:i, s:i, s:i}", "correct", evaluation->correct, "total", evaluation->tested,
                         "folds", evaluation->folds));
    if (!evaluation->tested)
        return;
    if (evaluation->folds)
        report_add_field(report, "test accuracy", "%.1f%% (%u of %u rows, by %u-fold cross-validation)",
                         100 * accuracy, evaluation->correct, evaluation->tested, evaluation->folds);
    else
        report_add_field(report, "test accuracy", "%.1f%% (%u of %u rows held out of the training)",
                         100 * accuracy, evaluation->correct, evaluation->tested);
    if (evaluation->dataset->target.categories->len <= MAX_SHOWN_CLASSES)
        report_confusion(report, evaluation);
    else
        report_add_paragraph(report, "There is no confusion matrix for more than %d classes.",
                             MAX_SHOWN_CLASSES);
}

static void report_predictions(Report *report, const TreeEvaluation *evaluation) {
    Rows *rows = report_add_rows(report, "Predictions");
    json_t *list = json_array();
    ROWS_COLUMNS(rows, "row", "line", evaluation->dataset->target.name);
    for (guint index = 0; index < evaluation->predictions->len; index++) {
        const Prediction *prediction = &g_array_index(evaluation->predictions, Prediction, index);
        const char *class = attribute_get_category(&evaluation->dataset->target, prediction->class);
        rows_add_number(rows, prediction->row, 0);
        rows_add_number(rows, (double)prediction->line, 0);
        rows_add_text(rows, class);
        json_array_append_new(list, json_pack("{s:i, s:s}", "row", prediction->row, "value", class));
    }
    report_set_csv_rows(report, rows);
    report_set(report, "filled", list);
}

void report_tree_evaluation(Report *report, const TreeEvaluation *evaluation, bool print_trace) {
    const GPtrArray *notes = evaluation->dataset->notes;
    json_t *note_list = json_array();
    report_set_comment_prefix(report, "% ");
    draw_tree(report, evaluation->tree, evaluation->dataset);
    for (guint index = 0; index < notes->len; index++) {
        report_add_paragraph(report, "%s", (char *)notes->pdata[index]);
        json_array_append_new(note_list, json_string(notes->pdata[index]));
    }
    report_set(report, "notes", note_list);
    report_tree_statistics(report, evaluation->tree, evaluation->dataset);
    report_test_accuracy(report, evaluation);
    if (evaluation->predictions->len)
        report_predictions(report, evaluation);
    report_set(report, "program", json_string_nocheck(evaluation->program));
    if (evaluation->tree->nodes->len <= MAX_SHOWN_NODES)
        report_add_code(report, evaluation->program);
    else
        report_add_paragraph(report, "The program is too long to show; -o FILE writes it.");
    if (evaluation->trace)
        report_trace(report, evaluation->trace, print_trace);
}
