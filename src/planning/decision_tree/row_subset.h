/* The rows that reach a tree node, listed once per attribute in the order of that attribute's values. The
 * lists are sorted once, and every split preserves their order. A subset is a reference-counted view into a
 * shared buffer. */
#ifndef METAPHI_PLANNING_DECISION_TREE_ROW_SUBSET_H
#define METAPHI_PLANNING_DECISION_TREE_ROW_SUBSET_H

#include "planning/decision_tree/dataset.h"

/* From the high bits down: the rank of the attribute value, the row index and the class. */
typedef uint64_t RowEntry;

/* A missing value has the highest possible rank. */
constexpr int RANK_SHIFT = ROW_BITS + CLASS_BITS;
constexpr int MISSING_RANK = MAX_DATASET_ROWS - 1;

static inline uint32_t entry_get_class(RowEntry entry) {
    return entry & (MAX_CLASSES - 1);
}

static inline uint32_t entry_get_row(RowEntry entry) {
    return entry >> CLASS_BITS & (MAX_DATASET_ROWS - 1);
}

static inline bool entry_is_missing(RowEntry entry) {
    return entry >> RANK_SHIFT == MISSING_RANK;
}

static inline bool have_same_value(RowEntry one, RowEntry other) {
    return (one ^ other) >> RANK_SHIFT == 0;
}

/* Returns the end of the run of entries whose value equals that of list[start], by exponential search. */
static inline uint32_t find_run_end(const RowEntry *list, uint32_t start, uint32_t count) {
    uint32_t end = start + 1;
    for (uint32_t stride = 1; stride;) {
        bool inside = stride <= count - end && have_same_value(list[start], list[end + stride - 1]);
        end += inside ? stride : 0;
        stride = inside ? 2 * stride : stride / 2;
    }
    return end;
}

/* State shared by the subsets of one tree. Zero-initialise every field except `dataset`, and clear it after
 * the last subset is freed. */
typedef struct {
    const Dataset *dataset;
    uint32_t *row_branches; /* by row: its branch in the current split */
    uint32_t *sides;        /* the same for a binary split, as a bit set that fits in the cache */
    RowEntry *scratch;
    size_t bytes; /* in all buffers */
} RowPartitioner;

typedef struct EntryBuffer EntryBuffer;

typedef struct {
    EntryBuffer *buffer;
    RowEntry *entries; /* of the first attribute */
    size_t stride;     /* from one attribute's list to the next */
    uint32_t count, references;
} RowSubset;

/* Creates the subset of `rows`. Missing values come last in each list. The dataset must have at least one
 * attribute. */
RowSubset *subset_new(RowPartitioner *partitioner, const uint32_t *rows, uint32_t count);
void subset_unref(RowPartitioner *partitioner, RowSubset *subset);
void partitioner_clear(RowPartitioner *partitioner);

static inline RowEntry *subset_get_list(const RowSubset *subset, size_t attribute) {
    return subset->entries + attribute * subset->stride;
}

/* Splits `subset` into `count` parts, where part i ends at index ends[i] of the list of `attribute`, and
 * releases the caller's reference. Sets parts[i] to part i if needed[i], and otherwise to nullptr. */
void subset_split(RowPartitioner *partitioner, RowSubset *subset, size_t attribute, const uint32_t *ends,
                  const bool *needed, uint32_t count, RowSubset **parts);

#endif
