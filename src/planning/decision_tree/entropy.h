/* Computes entropy in fixed point, and finds the split of a row subset on one attribute that minimises it. */
#ifndef METAPHI_PLANNING_DECISION_TREE_ENTROPY_H
#define METAPHI_PLANNING_DECISION_TREE_ENTROPY_H

#include "planning/decision_tree/row_subset.h"

/* Row count times entropy, in fixed point. Mathematically equal values are exactly equal, so ties are
 * detected. */
typedef int64_t Impurity;

typedef struct EntropyTables EntropyTables;

/* Creates the tables for subsets of at most `rows` rows. */
EntropyTables *entropy_new(uint32_t rows, uint32_t classes);
void entropy_free(EntropyTables *entropy);

typedef struct {
    Impurity impurity;
    uint32_t majority; /* the most frequent class; the lowest on a tie */
    uint32_t errors;   /* rows of the other classes */
} ClassSummary;

ClassSummary entropy_summarise_classes(EntropyTables *entropy, const RowEntry *entries, uint32_t count);

/* Converts `impurity`, summed over `rows` rows, to an entropy in bits. */
double entropy_to_bits(const EntropyTables *entropy, Impurity impurity, uint32_t rows);

typedef struct {
    Impurity impurity;    /* summed over the branches */
    uint32_t below;       /* numeric: the number of rows at or below the threshold */
    uint32_t non_missing; /* numeric: the number of rows whose value is not missing */
} AttributeSplit;

/* Finds the best split of `list` on `attribute`; on a tie, the lowest threshold. Returns false if all rows
 * have the same value, or if no split has an impurity below `bound`. */
bool entropy_find_best_split(EntropyTables *entropy, const Attribute *attribute, const RowEntry *list,
                             uint32_t count, Impurity bound, AttributeSplit *split);

/* Sets the rows that the following calls of entropy_find_best_split refer to. */
void entropy_set_rows(EntropyTables *entropy, const RowEntry *entries, uint32_t count);

#endif
