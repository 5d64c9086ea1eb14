#include "planning/decision_tree/sorting.h"

#include "support/util/hash_table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

constexpr int DIGIT_BITS = 11;
constexpr int DIGITS = 3;
constexpr int RADIX = 1 << DIGIT_BITS;

/* Counting sort is used if there are this many rows per distinct value, and not too many distinct values. */
constexpr int MIN_ROWS_PER_VALUE = 8;
constexpr int MAX_COUNTING_SORT_VALUES = 1 << 15;

static inline RowEntry make_entry(RowEntry rank, uint32_t row, const uint16_t *classes) {
    return rank << RANK_SHIFT | (RowEntry)row << CLASS_BITS | classes[row];
}

/* Returns a monotone 32-bit key of `value`. Close values may share a key. */
static inline uint32_t compute_approximate_key(double value) {
    union {
        float number;
        uint32_t bits;
    } rounded = {(float)CLAMP(value, -G_MAXFLOAT, G_MAXFLOAT) + 0.0F};
    return isnan(value) ? UINT32_MAX : rounded.bits ^ (-(rounded.bits >> 31) | 1U << 31);
}

/* Sorts by the upper 32 bits, and returns whichever of the two arrays holds the result. */
static uint64_t *radix_sort(uint64_t *items, uint64_t *scratch, uint32_t count) {
    uint32_t starts[DIGITS][RADIX] = {0};
    for (uint32_t index = 0; index < count; index++)
        for (int digit = 0; digit < DIGITS; digit++)
            starts[digit][items[index] >> (32 + digit * DIGIT_BITS) & (RADIX - 1)]++;
    for (int digit = 0; digit < DIGITS; digit++) {
        int shift = 32 + digit * DIGIT_BITS;
        uint32_t *start = starts[digit];
        if (start[items[0] >> shift & (RADIX - 1)] == count)
            continue;
        for (uint32_t value = 0, total = 0; value < RADIX; value++) {
            total += start[value];
            start[value] = total - start[value];
        }
        for (uint32_t index = 0; index < count; index++)
            scratch[start[items[index] >> shift & (RADIX - 1)]++] = items[index];
        uint64_t *sorted = scratch;
        scratch = items;
        items = sorted;
    }
    return items;
}

static int compare_exact_values(const void *one, const void *other, void *values) {
    double first = ((double *)values)[*(const uint64_t *)one & UINT32_MAX];
    double second = ((double *)values)[*(const uint64_t *)other & UINT32_MAX];
    return (first > second) - (first < second);
}

/* Converts sorted `items`, each an approximate key and a row, to `entries`. The two arrays may be the
 * same. */
static void rank_items(uint64_t *items, uint32_t count, const double *values, const uint16_t *classes,
                       RowEntry *entries) {
    constexpr int PREFETCH_DISTANCE = 32;
    RowEntry rank = 0;
    for (uint32_t start = 0, end; start < count; start = end) {
        bool mixed = false;
        for (end = start + 1; end < count && (items[end] ^ items[start]) >> 32 == 0; end++) {
            __builtin_prefetch(&values[(uint32_t)items[MIN(end + PREFETCH_DISTANCE, count - 1)]]);
            mixed |= islessgreater(values[(uint32_t)items[end]], values[(uint32_t)items[start]]);
        }
        if (mixed)
            qsort_r(items + start, end - start, sizeof *items, compare_exact_values, (void *)values);
        if (items[start] >> 32 == UINT32_MAX)
            rank = MISSING_RANK;
        for (uint32_t index = start; index < end; index++) {
            uint32_t row = (uint32_t)items[index];
            bool last = index + 1 == end || (mixed && values[row] != values[(uint32_t)items[index + 1]]);
            entries[index] = make_entry(rank, row, classes);
            rank += last;
        }
    }
}

typedef struct {
    double value;  /* ∞ for a missing value */
    uint32_t rows; /* the count of rows with this value; later, their next output index */
    uint32_t rank;
} ValueBin;

static int compare_bin_values(const void *one, const void *other) {
    double first = (*(ValueBin *const *)one)->value, second = (*(ValueBin *const *)other)->value;
    return (first > second) - (first < second);
}

typedef HASH_TABLE_OF(ValueBin) ValueBinTable;

static inline ValueBin *find_bin(ValueBinTable bins, int bits, double value) {
    uint64_t key;
    memcpy(&key, &value, sizeof key);
    ValueBin *bin;
    hash_table_probe(bins, bin, (key ^ key >> 32) * 0x9E3779B97F4A7C15U >> (64 - bits),
                     !bin->rows || bin->value == value);
    return bin;
}

static bool sort_by_counting(const UnsortedRows *unsorted, RowEntry *row_bins, RowEntry *list) {
    uint32_t max_bins = MIN(unsorted->count / MIN_ROWS_PER_VALUE, MAX_COUNTING_SORT_VALUES - 1), used = 0;
    int bits = (int)g_bit_storage(max_bins) + 1;
    g_autofree ValueBin *bins = g_new0(ValueBin, 1U << bits);
    g_autofree ValueBin **order = g_new(ValueBin *, max_bins + 1);
    for (uint32_t index = 0; index < unsorted->count; index++) {
        double value = unsorted->values[unsorted->rows[index]];
        value = isnan(value) ? INFINITY : value + 0.0;
        ValueBin *bin = find_bin((ValueBinTable){bins, (1U << bits) - 1}, bits, value);
        if (!bin->rows++) {
            if (used == max_bins)
                return false;
            bin->value = value;
            order[used++] = bin;
        }
        row_bins[index] = bin - bins;
    }
    qsort(order, used, sizeof(ValueBin *), compare_bin_values);
    for (uint32_t rank = 0, start = 0; rank < used; rank++) {
        ValueBin *bin = order[rank];
        start += bin->rows;
        bin->rows = start - bin->rows;
        bin->rank = bin->value == INFINITY ? MISSING_RANK : rank;
    }
    for (uint32_t index = 0; index < unsorted->count; index++) {
        ValueBin *bin = &bins[row_bins[index]];
        list[bin->rows++] = make_entry(bin->rank, unsorted->rows[index], unsorted->classes);
    }
    return true;
}

void sort_rows(const UnsortedRows *unsorted, RowEntry *scratch, RowEntry *list) {
    if (sort_by_counting(unsorted, scratch, list))
        return;
    for (uint32_t index = 0; index < unsorted->count; index++)
        list[index] = (uint64_t)compute_approximate_key(unsorted->values[unsorted->rows[index]]) << 32 |
                      unsorted->rows[index];
    rank_items(radix_sort(list, scratch, unsorted->count), unsorted->count, unsorted->values,
               unsorted->classes, list);
}
