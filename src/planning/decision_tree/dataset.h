/* Converts a table to attributes and classes. A numeric attribute is tested against a threshold; a
 * categorical one has a branch for each category. A dataset copies everything that it needs from its
 * table. */
#ifndef METAPHI_PLANNING_DECISION_TREE_DATASET_H
#define METAPHI_PLANNING_DECISION_TREE_DATASET_H

#include "support/table/table.h"

constexpr int CLASS_BITS = 12;
constexpr int ROW_BITS = 26;
constexpr int MAX_CLASSES = 1 << CLASS_BITS;
constexpr int MAX_DATASET_ROWS = 1 << ROW_BITS;

typedef struct {
    char *name;
    GPtrArray *categories; /* in order of first occurrence; nullptr if numeric */
    double *values;        /* by row: the number or the category index; NaN if missing */
} Attribute;

typedef struct {
    size_t rows, count;
    Attribute *attributes;
    Attribute target; /* categorical; NaN in a row that is to be classified */
    int marks;        /* the decimal marks of the source table */
    GPtrArray *notes; /* messages on how the table was interpreted */
} Dataset;

typedef struct {
    const char *target;      /* nullptr for the last column that is not a comment column */
    const char *ignored;     /* comma-separated column names, or nullptr */
    const char *categorical; /* likewise; their cells are categories, compared exactly */
} ColumnRoles;

Dataset *dataset_new(const Table *table, ColumnRoles roles, GError **error);

/* Encodes `table` with the attributes of `model`, matched by column name. A category that `model` lacks
 * becomes NaN and adds a note to model->notes. The result has no target. */
Dataset *dataset_new_from_model(const Dataset *model, Table *table, GError **error);

void dataset_free(Dataset *dataset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dataset, dataset_free)

static inline const char *attribute_get_category(const Attribute *attribute, size_t index) {
    return attribute->categories->pdata[index];
}

#endif
