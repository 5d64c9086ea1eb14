/* Decision trees: induction by the kΩ search with entropy as the cost, and classification. A tree refers to
 * the attributes and classes of its dataset by index. */
#ifndef METAPHI_PLANNING_DECISION_TREE_TREE_H
#define METAPHI_PLANNING_DECISION_TREE_TREE_H

#include "planning/calculus/trace.h"
#include "planning/decision_tree/dataset.h"

/* A node at this depth is a leaf. */
constexpr int MAX_TREE_DEPTH = 1000;

/* The outcomes of a numeric test. The outcome of a categorical test is the category's index. */
enum { BRANCH_AT_MOST, BRANCH_ABOVE, BRANCH_MISSING };

typedef struct {
    uint32_t outcome;               /* of its parent's test */
    uint32_t rows;                  /* training rows that reach this node */
    uint32_t majority;              /* their most frequent class */
    uint32_t errors;                /* rows of the other classes */
    uint32_t first_child, children; /* in the order of their outcomes; a leaf has none */
    uint32_t attribute;
    double threshold; /* infinite if the test only checks for a missing value */
    double gain;      /* in bits */
} DecisionNode;

typedef struct {
    GArray *nodes; /* of DecisionNode; the root first, and parents before their children */
    uint32_t tests, depth, errors;
    double entropy; /* of the classes at the root */
    double cost;    /* the expected sum of negative gains */
    bool stopped;   /* by Ctrl-C, so that some leaves could be split further */
} DecisionTree;

typedef struct {
    uint32_t lookahead;  /* k: a test and its outcome are two steps, so 2 is ID3 */
    uint32_t beam_width; /* b */
    uint32_t max_depth;
} TreeOptions;

/* Learns a tree from `rows`, which must be labelled. With k > 2, returns the smallest tree that any lookahead
 * up to k gives. If `trace` is not nullptr, *trace receives the search trace, which the caller frees. */
DecisionTree *tree_induce(const Dataset *dataset, const uint32_t *rows, uint32_t count, TreeOptions options,
                          SearchTrace **trace, GError **error);
void tree_free(DecisionTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DecisionTree, tree_free)

static inline const DecisionNode *tree_get_node(const DecisionTree *tree, size_t index) {
    return &g_array_index(tree->nodes, DecisionNode, index);
}

/* Returns the predicted class of `row`. `dataset` must have the attributes of the training dataset. If no
 * branch matches, the result is the majority class of that node. */
uint32_t tree_classify(const DecisionTree *tree, const Dataset *dataset, size_t row);

/* Returns the tree as the Prolog predicate classify/2. The caller frees the result. */
char *tree_to_prolog(const DecisionTree *tree, const Dataset *dataset);

/* Appends `threshold` with 15 significant digits, or with more if it would not otherwise round-trip. */
void append_threshold(GString *text, double threshold);

#endif
