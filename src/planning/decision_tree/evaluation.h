/* The work of `metaphi tree`: learns a tree from a table, estimates its accuracy on unseen rows, and
 * classifies new rows. */
#ifndef METAPHI_PLANNING_DECISION_TREE_EVALUATION_H
#define METAPHI_PLANNING_DECISION_TREE_EVALUATION_H

#include "planning/decision_tree/tree.h"

/* Up to this many rows the default test is cross-validation; above it, a holdout of one tenth. */
constexpr int MAX_CROSS_VALIDATION_ROWS = 50000;
constexpr int DEFAULT_FOLD_COUNT = 10;

typedef struct {
    const char *path;
    const char *classify_path; /* the path of a table to classify, or nullptr */
    const char *encoding;      /* of both tables; nullptr for UTF-8 */
    ColumnRoles roles;
    TreeOptions tree_options;
    int64_t folds;  /* 0 for no test, or -1 for the default */
    double holdout; /* the fraction of rows to hold out instead, or 0 */
    uint64_t seed;
    bool traced;
} TreeRequest;

typedef struct {
    long line;
    uint32_t row, class; /* rows count from 1 below the header */
} Prediction;

typedef struct {
    Dataset *dataset;
    DecisionTree *tree;
    SearchTrace *trace; /* or nullptr */
    char *program;
    uint32_t folds; /* 0 if the rows tested were held out of `tree` */
    uint32_t tested, correct;
    uint32_t *confusion; /* the confusion matrix: actual class by predicted class */
    GArray *predictions; /* of the new rows if given, else of the rows without a class */
} TreeEvaluation;

/* The caller must clear `evaluation` even on failure. */
bool evaluate_decision_tree(const TreeRequest *request, TreeEvaluation *evaluation, GError **error);
void tree_evaluation_clear(TreeEvaluation *evaluation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TreeEvaluation, tree_evaluation_clear)

/* The rounds of the search are printed if `print_trace`, and otherwise appear only in the HTML report. */
void report_tree_evaluation(Report *report, const TreeEvaluation *evaluation, bool print_trace);

#endif
