#include "planning/decision_tree/evaluation.h"

#include "support/process/interrupt.h"
#include "support/stats/random.h"

#include <math.h>

/* Returns the labelled rows, grouped by class and shuffled within each class, so that round-robin assignment
 * gives stratified folds. */
static GArray *stratify_rows(const Dataset *dataset, uint64_t seed) {
    const double *classes = dataset->target.values;
    g_autofree uint32_t *offsets = g_new0(uint32_t, dataset->target.categories->len + 1);
    for (size_t row = 0; row < dataset->rows; row++)
        if (!isnan(classes[row]))
            offsets[(size_t)classes[row] + 1]++;
    for (guint class = 0; class < dataset->target.categories->len; class++)
        offsets[class + 1] += offsets[class];
    GArray *rows = g_array_set_size(g_array_new(false, false, sizeof(uint32_t)),
                                    offsets[dataset->target.categories->len]);
    for (size_t row = 0; row < dataset->rows; row++)
        if (!isnan(classes[row]))
            g_array_index(rows, uint32_t, offsets[(size_t)classes[row]]++) = row;
    Random random = random_stream(seed, 0);
    for (guint class = 0, start = 0; class < dataset->target.categories->len; start = offsets[class++])
        random_shuffle(&random, &g_array_index(rows, uint32_t, start), offsets[class] - start,
                       sizeof(uint32_t));
    return rows;
}

/* Learns a tree from the labelled rows for which `is_test_row` is false, and tests it on the others. */
static DecisionTree *train_and_test(const TreeRequest *request, TreeEvaluation *evaluation,
                                    const bool *is_test_row, SearchTrace **trace, GError **error) {
    const Dataset *dataset = evaluation->dataset;
    g_autofree uint32_t *rows = g_new(uint32_t, dataset->rows);
    uint32_t count = 0;
    for (size_t row = 0; row < dataset->rows; row++)
        if (!is_test_row[row] && !isnan(dataset->target.values[row]))
            rows[count++] = row;
    DecisionTree *tree = tree_induce(dataset, rows, count, request->tree_options, trace, error);
    for (size_t row = 0; tree && !tree->stopped && row < dataset->rows; row++) {
        if (!is_test_row[row])
            continue;
        size_t actual = (size_t)dataset->target.values[row], predicted = tree_classify(tree, dataset, row);
        evaluation->confusion[actual * dataset->target.categories->len + predicted]++;
        evaluation->correct += actual == predicted;
        evaluation->tested++;
    }
    return tree;
}

static bool cross_validate(const TreeRequest *request, TreeEvaluation *evaluation, const GArray *rows,
                           GError **error) {
    for (uint32_t fold = 0; fold < evaluation->folds && !is_interrupt_pending(); fold++) {
        g_autofree bool *is_test_row = g_new0(bool, evaluation->dataset->rows);
        for (guint index = fold; index < rows->len; index += evaluation->folds)
            is_test_row[g_array_index(rows, uint32_t, index)] = true;
        g_autoptr(DecisionTree) tree = train_and_test(request, evaluation, is_test_row, nullptr, error);
        if (!tree)
            return false;
    }
    return true;
}

static bool train_and_evaluate(const TreeRequest *request, TreeEvaluation *evaluation, GError **error) {
    g_autoptr(GArray) rows = stratify_rows(evaluation->dataset, request->seed);
    g_autofree bool *is_test_row = g_new0(bool, evaluation->dataset->rows);
    size_t classes = evaluation->dataset->target.categories->len;
    evaluation->confusion = g_new0(uint32_t, classes *classes);
    double holdout_fraction = request->holdout;
    if (holdout_fraction == 0 && request->folds < 0 && rows->len > MAX_CROSS_VALIDATION_ROWS)
        holdout_fraction = 1.0 / DEFAULT_FOLD_COUNT;
    size_t holdout_count =
        holdout_fraction > 0 ? MIN(MAX(1, (size_t)round(holdout_fraction * rows->len)), rows->len - 1) : 0;
    for (size_t index = 0; index < holdout_count; index++)
        is_test_row[g_array_index(rows, uint32_t, (2 * index + 1) * rows->len / (2 * holdout_count))] = true;
    if (holdout_fraction == 0 && rows->len > 1)
        evaluation->folds = MIN(request->folds < 0 ? DEFAULT_FOLD_COUNT : request->folds, rows->len);
    evaluation->tree = train_and_test(request, evaluation, is_test_row,
                                      request->traced ? &evaluation->trace : nullptr, error);
    return evaluation->tree && cross_validate(request, evaluation, rows, error);
}

static void list_rows_to_classify(const Table *table, const Dataset *dataset, GArray *predictions) {
    for (size_t row = 0; row < table->row_count; row++)
        if (!dataset->target.values || isnan(dataset->target.values[row]))
            g_array_append_val(predictions, ((Prediction){table_get_line(table, row), row + 1, 0}));
}

static Dataset *read_dataset(const TreeRequest *request, const Dataset *model, GArray *predictions,
                             GError **error) {
    g_autoptr(Table) table = table_read(model ? request->classify_path : request->path,
                                        (TableOptions){.header_by_default = true,
                                                       .may_be_one_column = model && model->count == 1,
                                                       .encoding = request->encoding},
                                        error);
    if (!table)
        return nullptr;
    Dataset *dataset =
        model ? dataset_new_from_model(model, table, error) : dataset_new(table, request->roles, error);
    if (dataset && (model || !request->classify_path))
        list_rows_to_classify(table, dataset, predictions);
    return dataset;
}

bool evaluate_decision_tree(const TreeRequest *request, TreeEvaluation *evaluation, GError **error) {
    *evaluation = (TreeEvaluation){.predictions = g_array_new(false, false, sizeof(Prediction))};
    evaluation->dataset = read_dataset(request, nullptr, evaluation->predictions, error);
    if (!evaluation->dataset)
        return false;
    if (!evaluation->dataset->count)
        return fail_at(
            error, request->path, 0,
            "no column is left to test, because each is ignored or differs in every row; name one in "
            "--categorical");
    g_autoptr(Dataset) new_dataset =
        request->classify_path ? read_dataset(request, evaluation->dataset, evaluation->predictions, error)
                               : nullptr;
    if ((request->classify_path && !new_dataset) || !train_and_evaluate(request, evaluation, error))
        return false;
    for (guint index = 0; index < evaluation->predictions->len; index++) {
        Prediction *prediction = &g_array_index(evaluation->predictions, Prediction, index);
        prediction->class = tree_classify(evaluation->tree, new_dataset ? new_dataset : evaluation->dataset,
                                          prediction->row - 1);
    }
    evaluation->program = tree_to_prolog(evaluation->tree, evaluation->dataset);
    return true;
}

void tree_evaluation_clear(TreeEvaluation *evaluation) {
    g_clear_pointer(&evaluation->dataset, dataset_free);
    g_clear_pointer(&evaluation->tree, tree_free);
    g_clear_pointer(&evaluation->trace, trace_free);
    g_clear_pointer(&evaluation->predictions, g_array_unref);
    g_free(evaluation->program);
    g_free(evaluation->confusion);
}
