/* ID3 as a $-expression. A call stands for the rows after a test. Its body is a general choice among the
 * test's outcomes, weighted by row count, and each outcome is ε or a cost choice among the next tests, as in
 * (+ (? (. a1 ε1) (. a2 ε2)) ...).
 *
 * A test costs minus its information gain, -H(S) + Σ p·H(outcome), so its rows are partitioned only when it
 * is expanded. A test takes two steps and has size 1, so that on equal cost the tree with fewer tests
 * wins. */
#include "planning/decision_tree/entropy.h"
#include "planning/decision_tree/tree.h"

#include <math.h>

constexpr size_t MAX_LOOKAHEAD_BYTES = (size_t)4 << 30;

typedef struct {
    RowSubset *subset; /* the rows to split; released on expansion */
    AttributeSplit split;
    uint32_t attribute, depth; /* the depth of the outcomes; 0 for the root, which is not a test */
    double threshold;
    DecisionNode *outcomes; /* one for each operand of the body */
} AttributeTest;

typedef struct {
    ProcessSpace space;
    RowPartitioner partitioner;
    EntropyTables *entropy;
    uint32_t max_depth;
    AttributeTest *candidates; /* scratch space: one per attribute */
    bool greedy;               /* no lookahead and no trace, so only the best test is generated */
} DecisionTreeSpace;

static AttributeTest *get_test(const Process *call) {
    return (AttributeTest *)call->label;
}

static Process *make_test_call(DecisionTreeSpace *tree_space, AttributeTest test) {
    test.subset->references++;
    return &call_new(&tree_space->space, (uintptr_t)g_memdup2(&test, sizeof test), 0)->process;
}

static Process *build_test_choice(DecisionTreeSpace *tree_space, RowSubset *subset, Impurity impurity,
                                  uint32_t depth) {
    const Dataset *dataset = tree_space->partitioner.dataset;
    uint32_t count = 0;
    entropy_set_rows(tree_space->entropy, subset->entries, subset->count);
    /* Nothing can beat a test that leaves every outcome pure, and ties go to the leftmost. */
    Impurity min_impurity = INT64_MAX;
    for (uint32_t attribute = 0; attribute < dataset->count && min_impurity; attribute++) {
        AttributeSplit split;
        if (!entropy_find_best_split(tree_space->entropy, &dataset->attributes[attribute],
                                     subset_get_list(subset, attribute), subset->count,
                                     tree_space->greedy ? min_impurity : INT64_MAX, &split))
            continue;
        min_impurity = MIN(min_impurity, split.impurity);
        count = tree_space->greedy ? 0 : count;
        tree_space->candidates[count++] = (AttributeTest){subset, split, attribute, .depth = depth + 1};
    }
    Process *choice = process_new(&tree_space->space, count ? PROCESS_MIN : PROCESS_SEQUENCE, count);
    for (uint32_t index = 0; index < count; index++) {
        const AttributeTest *test = &tree_space->candidates[index];
        double cost = entropy_to_bits(tree_space->entropy, test->split.impurity - impurity, subset->count);
        Process *action = action_new(&tree_space->space, test->attribute + 1, cost, 2);
        action->size = 1;
        process_set_operand(
            choice, index,
            process_new_sequence(&tree_space->space, action, make_test_call(tree_space, *test)), 1);
    }
    return choice;
}

/* Returns the midpoint of `low` and `high`, rounded to 15 significant digits. */
static double compute_midpoint(double low, double high) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    double middle = g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.15g", low / 2 + high / 2), nullptr);
    return middle >= low && middle < high ? middle : low;
}

/* Returns the end index of the outcome that begins at list index `start`, and sets *outcome. */
static uint32_t find_outcome_end(const DecisionTreeSpace *tree_space, const AttributeTest *test,
                                 uint32_t start, uint32_t *outcome) {
    const Attribute *attribute = &tree_space->partitioner.dataset->attributes[test->attribute];
    const RowEntry *list = subset_get_list(test->subset, test->attribute);
    if (test->depth && attribute->categories) {
        *outcome = (uint32_t)attribute->values[entry_get_row(list[start])];
        return find_run_end(list, start, test->subset->count);
    }
    *outcome = start < test->split.below         ? BRANCH_AT_MOST
               : start < test->split.non_missing ? BRANCH_ABOVE
                                                 : BRANCH_MISSING;
    return (uint32_t[]){test->split.below, test->split.non_missing, test->subset->count}[*outcome];
}

static void set_threshold(const DecisionTreeSpace *tree_space, AttributeTest *test) {
    const double *values = tree_space->partitioner.dataset->attributes[test->attribute].values;
    const RowEntry *above = subset_get_list(test->subset, test->attribute) + test->split.below;
    test->threshold =
        test->split.below == test->split.non_missing
            ? INFINITY
            : compute_midpoint(values[entry_get_row(above[-1])], values[entry_get_row(above[0])]);
}

static uint32_t count_outcomes(const DecisionTreeSpace *tree_space, const AttributeTest *test) {
    uint32_t count = 0, outcome;
    for (uint32_t start = 0; start < test->subset->count; count++)
        start = find_outcome_end(tree_space, test, start, &outcome);
    return count;
}

static Process *expand_test(ProcessSpace *space, ProcessCall *call) {
    DecisionTreeSpace *tree_space = (DecisionTreeSpace *)space;
    AttributeTest *test = get_test(&call->process);
    if (test->subset->references > 1 && tree_space->partitioner.bytes > MAX_LOOKAHEAD_BYTES) {
        fail(&space->error, "this lookahead needs over 4 GiB for this table; lower -k or -b");
        return nullptr;
    }
    uint32_t count = count_outcomes(tree_space, test), rows = test->subset->count;
    g_autofree uint32_t *ends = g_new(uint32_t, count);
    g_autofree bool *impure = g_new(bool, count);
    g_autofree Impurity *impurities = g_new(Impurity, count);
    g_autofree RowSubset **subsets = g_new(RowSubset *, count);
    set_threshold(tree_space, test);
    test->outcomes = g_new(DecisionNode, count);
    for (uint32_t index = 0, start = 0, outcome; index < count; start = ends[index++]) {
        ends[index] = find_outcome_end(tree_space, test, start, &outcome);
        ClassSummary summary = entropy_summarise_classes(
            tree_space->entropy, subset_get_list(test->subset, test->attribute) + start, ends[index] - start);
        test->outcomes[index] =
            (DecisionNode){outcome, ends[index] - start, summary.majority, .errors = summary.errors};
        impure[index] = summary.errors && test->depth < tree_space->max_depth;
        impurities[index] = summary.impurity;
    }
    subset_split(&tree_space->partitioner, g_steal_pointer(&test->subset), test->attribute, ends, impure,
                 count, subsets);
    Process *body = process_new(&tree_space->space, PROCESS_CHOICE, count);
    for (uint32_t index = 0; index < count; index++) {
        Process *next = impure[index]
                            ? build_test_choice(tree_space, subsets[index], impurities[index], test->depth)
                            : process_new(&tree_space->space, PROCESS_SEQUENCE, 0);
        process_set_operand(body, index, next, (double)test->outcomes[index].rows / rows);
        if (impure[index])
            subset_unref(&tree_space->partitioner, subsets[index]);
    }
    return body;
}

static void release_test(ProcessSpace *space, ProcessCall *call) {
    AttributeTest *test = get_test(&call->process);
    if (test->subset)
        subset_unref(&((DecisionTreeSpace *)space)->partitioner, test->subset);
    g_free(test->outcomes);
    g_free(test);
}

static char *format_process(ProcessSpace *space, const Process *process) {
    const Attribute *attributes = ((DecisionTreeSpace *)space)->partitioner.dataset->attributes;
    if (process->kind == PROCESS_ACTION)
        return g_strdup(attributes[process->label - 1].name);
    const AttributeTest *test = get_test(process);
    return test->depth ? g_strdup_printf("ε[%s]", attributes[test->attribute].name) : g_strdup("ε");
}

/* Copies the test that the search chose, if any, into node `index`, and appends the process of each outcome
 * to `choices`. */
static void copy_chosen_test(DecisionTree *tree, guint index, Process *choice, GPtrArray *choices) {
    DecisionNode *node = &g_array_index(tree->nodes, DecisionNode, index);
    const Process *chosen = choice->count ? choice->operands[choice->best].process : nullptr;
    const ProcessCall *call = chosen ? as_call(chosen->operands[1].process) : nullptr;
    if (!call || !call->body) {
        tree->errors += node->errors;
        return;
    }
    const AttributeTest *test = get_test(&call->process);
    node->attribute = test->attribute;
    node->threshold = test->threshold;
    node->gain = -chosen->operands[0].process->cost;
    node->first_child = tree->nodes->len;
    node->children = call->body->count;
    tree->tests++;
    tree->depth = MAX(tree->depth, test->depth);
    g_array_append_vals(tree->nodes, test->outcomes, call->body->count);
    for (uint32_t part = 0; part < call->body->count; part++)
        g_ptr_array_add(choices, call->body->operands[part].process);
}

static DecisionTree *build_tree_from_plan(Process *start, const Plan *plan) {
    DecisionTree *tree = g_new(DecisionTree, 1);
    *tree = (DecisionTree){g_array_new(false, false, sizeof(DecisionNode)), .cost = plan->cost,
                           .stopped = !plan->complete};
    g_autoptr(GPtrArray) choices = g_ptr_array_new();
    g_array_append_vals(tree->nodes, get_test(start)->outcomes, 1);
    g_ptr_array_add(choices, as_call(start)->body->operands[0].process);
    for (guint index = 0; index < choices->len; index++)
        copy_chosen_test(tree, index, choices->pdata[index], choices);
    return tree;
}

static DecisionTree *search_tree(const Dataset *dataset, const uint32_t *rows, uint32_t count,
                                 TreeOptions options, SearchTrace **trace, GError **error) {
    g_autofree AttributeTest *candidates = g_new(AttributeTest, dataset->count);
    DecisionTreeSpace tree_space = {
        {.expand = expand_test, .format = format_process, .release = release_test},
        {.dataset = dataset},
        entropy_new(count, dataset->target.categories->len),
        options.max_depth,
        candidates,
        options.lookahead == 2 && !trace};
    RowSubset *all = subset_new(&tree_space.partitioner, rows, count);
    double entropy =
        entropy_to_bits(tree_space.entropy,
                        entropy_summarise_classes(tree_space.entropy, all->entries, count).impurity, count);
    Process *start = make_test_call(&tree_space, (AttributeTest){all, .split = {0, count, count}});
    subset_unref(&tree_space.partitioner, all);
    PlanSettings settings = {
        .depth = options.lookahead, .beam_width = options.beam_width, .budget = UINT64_MAX};
    if (trace)
        *trace = trace_new(&tree_space.space);
    g_auto(Plan) plan = {0};
    bool searched = search_plan(&tree_space.space, start, &settings,
                                trace ? trace_get_observer(*trace) : nullptr, &plan, error);
    /* A search that was stopped before its first expansion still gives a leaf. */
    if (!as_call(start)->body)
        as_call(start)->body = expand_test(&tree_space.space, as_call(start));
    DecisionTree *tree = searched ? build_tree_from_plan(start, &plan) : nullptr;
    if (tree)
        tree->entropy = entropy;
    process_free(&tree_space.space, start);
    entropy_free(tree_space.entropy);
    partitioner_clear(&tree_space.partitioner);
    return tree;
}

static bool is_no_worse(const DecisionTree *tree, const DecisionTree *other) {
    if (tree->errors != other->errors)
        return tree->errors < other->errors;
    return tree->nodes->len <= other->nodes->len;
}

/* A deeper lookahead finds more gain within its horizon, which usually but not always gives a smaller tree.
 * So every lookahead up to k is tried; the shallower ones are cheap. Deepening stops once the horizon covers
 * the whole tree. */
DecisionTree *tree_induce(const Dataset *dataset, const uint32_t *rows, uint32_t count, TreeOptions options,
                          SearchTrace **trace, GError **error) {
    g_autoptr(DecisionTree) best = nullptr;
    for (uint32_t levels = 1; !best || (2 * levels - 1 <= options.lookahead && levels <= best->tests);
         levels++) {
        g_autoptr(SearchTrace) attempt_trace = nullptr;
        TreeOptions attempt = {2 * levels, options.beam_width, options.max_depth};
        g_autoptr(DecisionTree) tree =
            search_tree(dataset, rows, count, attempt, trace ? &attempt_trace : nullptr, error);
        if (!tree)
            return nullptr;
        if (best && (tree->stopped || !is_no_worse(tree, best))) {
            best->stopped |= tree->stopped;
        } else {
            g_clear_pointer(&best, tree_free);
            best = g_steal_pointer(&tree);
            if (trace) {
                g_clear_pointer(trace, trace_free);
                *trace = g_steal_pointer(&attempt_trace);
            }
        }
        if (best->stopped)
            break;
    }
    return g_steal_pointer(&best);
}
