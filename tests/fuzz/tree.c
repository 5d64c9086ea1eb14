/* libFuzzer harness for decision trees: for any accepted table, the tree's error count must match its
 * predictions. The first byte chooses k. */
#include "planning/decision_tree/tree.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    const char *text = (const char *)bytes + 1;
    if (length == 0 || !g_utf8_validate_len(text, length - 1, nullptr))
        return 0;
    g_autoptr(Table) table =
        table_parse("fuzz.csv", g_strndup(text, length - 1), length - 1, (TableOptions){0}, nullptr);
    g_autoptr(GError) error = nullptr;
    g_autoptr(Dataset) dataset = table ? dataset_new(table, (ColumnRoles){0}, &error) : nullptr;
    if (!dataset || !dataset->count)
        return 0;
    g_autofree uint32_t *rows = g_new(uint32_t, dataset->rows);
    uint32_t count = 0, errors = 0;
    for (uint32_t row = 0; row < dataset->rows; row++)
        if (!isnan(dataset->target.values[row]))
            rows[count++] = row;
    TreeOptions options = {bytes[0] & 1 ? 4 : 2, bytes[0] & 2 ? 2 : UNBOUNDED, MAX_TREE_DEPTH};
    g_autoptr(DecisionTree) tree = tree_induce(dataset, rows, count, options, nullptr, nullptr);
    for (uint32_t index = 0; index < count; index++)
        errors += tree_classify(tree, dataset, rows[index]) != dataset->target.values[rows[index]];
    g_assert(errors == tree->errors);
    g_free(tree_to_prolog(tree, dataset));
    return 0;
}
