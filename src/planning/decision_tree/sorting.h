/* Sorts rows by the values of one attribute, with counting sort or radix sort. */
#ifndef METAPHI_PLANNING_DECISION_TREE_SORTING_H
#define METAPHI_PLANNING_DECISION_TREE_SORTING_H

#include "planning/decision_tree/row_subset.h"

typedef struct {
    const uint32_t *rows;
    uint32_t count;
    const double *values;    /* by row */
    const uint16_t *classes; /* by row */
} UnsortedRows;

/* Fills `list` with the sorted entries. `scratch` must be as long as `list`, and is overwritten. */
void sort_rows(const UnsortedRows *unsorted, RowEntry *scratch, RowEntry *list);

#endif
