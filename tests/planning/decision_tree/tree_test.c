/* Checks trees against the definition of ID3, node by node, with naive counting. */
#include "harness/suite.h"
#include "planning/decision_tree/tree.h"
#include "support/stats/random.h"

#include <math.h>

constexpr int COLUMN_COUNT = 5;
constexpr int MAX_TEST_ROWS = 400;
constexpr int MAX_TEST_CLASSES = 4;
constexpr int MAX_BRANCHES = 8;

/* Columns: categories, small integers, numbers with missing values, numbers that differ only beyond float
 * precision, and reals. */
static Dataset *make_random_dataset(uint64_t seed) {
    Random random = random_stream(seed, 0);
    GString *text = g_string_new("category,digit,sparse,fine,real,class\n");
    uint64_t classes = 2 + random_below(&random, MAX_TEST_CLASSES - 1);
    for (uint64_t rows = 12 + random_below(&random, seed % 10 ? 50 : MAX_TEST_ROWS - 12); rows > 0; rows--) {
        int category = (int)random_below(&random, 4), digit = (int)random_below(&random, 5);
        double real = random_uniform(&random);
        g_string_append_printf(text, "w%d,%d,", category, digit - 2);
        if (random_bernoulli(&random, 0.7))
            g_string_append_printf(text, "%d", (int)random_below(&random, 4));
        g_string_append_printf(text, ",1.00000000%d,%.2f,c%d\n", (int)random_below(&random, 7), real,
                               (int)((random_bernoulli(&random, 0.3) ? (int)random_below(&random, 12)
                                                                     : category + (real > 0.4)) %
                                     classes));
    }
    size_t length = text->len;
    g_autoptr(Table) table =
        table_parse("t.csv", g_string_free(text, false), length, (TableOptions){0}, nullptr);
    return dataset_new(table, (ColumnRoles){0}, nullptr);
}

static int get_branch(const Attribute *attribute, double threshold, size_t row) {
    double value = attribute->values[row];
    return attribute->categories ? (int)value : isnan(value) ? BRANCH_MISSING : value > threshold;
}

/* Returns the weighted mean entropy of the branches, or ∞ if all rows take the same branch. */
static double compute_split_entropy(const Dataset *dataset, const bool *in_subset, size_t attribute,
                                    double threshold) {
    double counts[MAX_BRANCHES][MAX_TEST_CLASSES] = {0}, sizes[MAX_BRANCHES] = {0}, rows = 0, sum = 0;
    for (size_t row = 0; row < dataset->rows; row++) {
        int branch = get_branch(&dataset->attributes[attribute], threshold, row);
        counts[branch][(int)dataset->target.values[row]] += in_subset[row];
        sizes[branch] += in_subset[row];
        rows += in_subset[row];
    }
    for (int branch = 0; branch < MAX_BRANCHES; branch++)
        for (int class = 0; class < MAX_TEST_CLASSES; class++)
            if (counts[branch][class] > 0)
                sum -= sizes[branch] == rows
                           ? -INFINITY
                           : counts[branch][class] * log2(counts[branch][class] / sizes[branch]);
    return sum / rows;
}

static void check_node(const Dataset *dataset, const DecisionTree *tree, const DecisionNode *node,
                       const bool *in_subset) {
    double min_entropy = INFINITY;
    size_t leftmost = 0, rows = 0, errors = 0;
    for (size_t row = 0; row < dataset->rows; row++) {
        rows += in_subset[row];
        errors += in_subset[row] && dataset->target.values[row] != node->majority;
    }
    for (size_t attribute = 0; errors && attribute < COLUMN_COUNT; attribute++)
        for (size_t row = 0; row < dataset->rows; row++) {
            double entropy = in_subset[row]
                                 ? compute_split_entropy(dataset, in_subset, attribute,
                                                         dataset->attributes[attribute].values[row])
                                 : INFINITY;
            leftmost = entropy < min_entropy - 1e-11 ? attribute : leftmost;
            min_entropy = fmin(min_entropy, entropy);
        }
    ck_assert(node->rows == rows && node->errors == errors &&
              (node->children > 0) == (min_entropy < INFINITY));
    if (!node->children)
        return;
    ck_assert_uint_eq(node->attribute, leftmost);
    ck_assert_double_eq_tol(compute_split_entropy(dataset, in_subset, leftmost, node->threshold), min_entropy,
                            1e-10);
    for (uint32_t index = 0; index < node->children; index++) {
        const DecisionNode *child = tree_get_node(tree, node->first_child + index);
        bool below[MAX_TEST_ROWS];
        for (size_t row = 0; row < dataset->rows; row++)
            below[row] = in_subset[row] && get_branch(&dataset->attributes[leftmost], node->threshold, row) ==
                                               (int)child->outcome;
        check_node(dataset, tree, child, below);
    }
}

static DecisionTree *induce_on_all_rows(const Dataset *dataset, uint32_t lookahead) {
    uint32_t rows[MAX_TEST_ROWS];
    for (uint32_t row = 0; row < dataset->rows; row++)
        rows[row] = row;
    return tree_induce(dataset, rows, dataset->rows, (TreeOptions){lookahead, UNBOUNDED, MAX_TREE_DEPTH},
                       nullptr, nullptr);
}

START_TEST(every_node_takes_the_leftmost_test_of_maximum_gain) {
    bool all[MAX_TEST_ROWS];
    memset(all, true, sizeof all);
    for (uint64_t seed = 0; seed < 100; seed++) {
        g_autoptr(Dataset) dataset = make_random_dataset(seed);
        g_autoptr(DecisionTree) tree = induce_on_all_rows(dataset, 2);
        ck_assert_uint_eq(dataset->count, COLUMN_COUNT);
        check_node(dataset, tree, tree_get_node(tree, 0), all);
    }
}
END_TEST

START_TEST(looking_ahead_gives_smaller_trees_that_fit_as_well) {
    int smaller = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        g_autoptr(Dataset) dataset = make_random_dataset(seed);
        g_autoptr(DecisionTree) greedy = induce_on_all_rows(dataset, 2);
        g_autoptr(DecisionTree) tree = induce_on_all_rows(dataset, seed % 2 ? 6 : 4);
        uint32_t errors = 0;
        for (size_t row = 0; row < dataset->rows; row++)
            errors += tree_classify(tree, dataset, row) != dataset->target.values[row];
        ck_assert_uint_eq(errors, greedy->errors);
        ck_assert_uint_le(tree->nodes->len, greedy->nodes->len);
        ck_assert(errors || fabs(tree->cost + tree->entropy) < 1e-10);
        smaller += tree->nodes->len < greedy->nodes->len;
    }
    ck_assert_int_gt(smaller, 30);
}
END_TEST

static double compute_impurity(double yes, double no) {
    return (yes ? yes * log2((yes + no) / yes) : 0) + (no ? no * log2((yes + no) / no) : 0);
}

/* The classes are noise, so the best threshold is only slightly better than those in skipped blocks. */
START_TEST(a_long_column_is_split_at_the_minimum_entropy) {
    constexpr int ROW_COUNT = 6000;
    for (uint64_t seed = 0; seed < 30; seed++) {
        Random random = random_stream(seed, 0);
        GString *text = g_string_new("x,class\n");
        uint32_t rows[ROW_COUNT], yes[ROW_COUNT + 1] = {0};
        for (uint32_t row = 0; row < ROW_COUNT; row++) {
            bool class = random_bernoulli(&random, 0.1);
            g_string_append_printf(text, "%u,%s\n", rows[row] = row, class ? "yes" : "no");
            yes[row + 1] = yes[row] + class;
        }
        double min_entropy = INFINITY, threshold = 0;
        for (uint32_t below = 1; below < ROW_COUNT; below++) {
            uint32_t others = yes[ROW_COUNT] - yes[below];
            double sum = compute_impurity(yes[below], below - yes[below]) +
                         compute_impurity(others, ROW_COUNT - below - others);
            threshold = sum < min_entropy ? below - 0.5 : threshold;
            min_entropy = fmin(min_entropy, sum);
        }
        size_t length = text->len;
        g_autoptr(Table) table =
            table_parse("t.csv", g_string_free(text, false), length, (TableOptions){0}, nullptr);
        g_autoptr(Dataset) dataset = dataset_new(table, (ColumnRoles){0}, nullptr);
        g_autoptr(DecisionTree) tree =
            tree_induce(dataset, rows, ROW_COUNT, (TreeOptions){2, UNBOUNDED, 1}, nullptr, nullptr);
        ck_assert_double_eq(tree_get_node(tree, 0)->threshold, threshold);
    }
}
END_TEST

SUITE(decision, a_long_column_is_split_at_the_minimum_entropy,
      every_node_takes_the_leftmost_test_of_maximum_gain, looking_ahead_gives_smaller_trees_that_fit_as_well)
