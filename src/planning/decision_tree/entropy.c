#include "planning/decision_tree/entropy.h"

#include "support/util/target_clones.h"

#include <math.h>

constexpr int BLOCK_ROWS = 16;
constexpr int LARGE_BLOCK_ROWS = 128;
constexpr int MIN_ROWS_FOR_LARGE_BLOCKS = 4096;

struct EntropyTables {
    Impurity *n_log_n; /* n·log2 n for each n */
    double fixed_point_scale;
    uint32_t *counts;  /* for each class; zero between calls */
    uint32_t *totals;  /* for each class, in the current subset */
    uint32_t *above;   /* for each class, the rows above the current threshold */
    uint32_t *present; /* the classes that occur in the current subset */
    uint32_t present_count, classes;
};

/* Only the logarithms of primes are rounded, so that log ab = log a + log b holds exactly. */
static void tabulate_n_log_n(EntropyTables *entropy, uint32_t rows) {
    Impurity *n_log_n = entropy->n_log_n = g_new0(Impurity, rows + 2);
    entropy->fixed_point_scale = ldexp(1, 56 - (int)g_bit_storage(rows));
    for (size_t prime = 2; prime <= rows; prime++) {
        if (n_log_n[prime])
            continue;
        Impurity logarithm = llround(log2((double)prime) * entropy->fixed_point_scale);
        for (size_t power = prime; power <= rows; power *= prime)
            for (size_t multiple = power; multiple <= rows; multiple += power)
                n_log_n[multiple] += logarithm;
    }
    for (uint32_t count = 2; count <= rows; count++)
        n_log_n[count] *= count;
}

EntropyTables *entropy_new(uint32_t rows, uint32_t classes) {
    EntropyTables *entropy = g_new0(EntropyTables, 1);
    entropy->counts = g_new0(uint32_t, 4 * classes);
    entropy->totals = entropy->counts + classes;
    entropy->above = entropy->totals + classes;
    entropy->present = entropy->above + classes;
    entropy->classes = classes;
    tabulate_n_log_n(entropy, rows);
    return entropy;
}

void entropy_free(EntropyTables *entropy) {
    g_free(entropy->n_log_n);
    g_free(entropy->counts);
    g_free(entropy);
}

double entropy_to_bits(const EntropyTables *entropy, Impurity impurity, uint32_t rows) {
    return (double)impurity / entropy->fixed_point_scale / rows;
}

static inline uint32_t count_with_bit(const RowEntry *entries, uint32_t count, int bit) {
    RowEntry sum = 0;
    uint32_t index = 0;
    for (; index + BLOCK_ROWS <= count; index += BLOCK_ROWS)
        for (size_t step = 0; step < BLOCK_ROWS; step++)
            sum += (entries + index)[step] & (RowEntry)1 << bit;
    for (; index < count; index++)
        sum += entries[index] & (RowEntry)1 << bit;
    return (uint32_t)(sum >> bit);
}

ClassSummary entropy_summarise_classes(EntropyTables *entropy, const RowEntry *entries, uint32_t count) {
    ClassSummary summary = {entropy->n_log_n[count], 0, count};
    if (entropy->classes == 2) {
        uint32_t seconds = count_with_bit(entries, count, 0), firsts = count - seconds;
        return (ClassSummary){summary.impurity - entropy->n_log_n[firsts] - entropy->n_log_n[seconds],
                              seconds > firsts, MIN(firsts, seconds)};
    }
    for (uint32_t index = 0; index < count; index++)
        entropy->counts[entry_get_class(entries[index])]++;
    for (uint32_t index = 0, remaining = count; remaining; index++) {
        uint32_t class = entry_get_class(entries[index]), rows = entropy->counts[class];
        entropy->counts[class] = 0;
        remaining -= rows;
        summary.impurity -= entropy->n_log_n[rows];
        if (count - rows < summary.errors || (count - rows == summary.errors && class < summary.majority)) {
            summary.errors = count - rows;
            summary.majority = class;
        }
    }
    return summary;
}

void entropy_set_rows(EntropyTables *entropy, const RowEntry *entries, uint32_t count) {
    while (entropy->present_count)
        entropy->totals[entropy->present[--entropy->present_count]] = 0;
    if (entropy->classes == 2) {
        entropy->totals[1] = count_with_bit(entries, count, 0);
        entropy->totals[0] = count - entropy->totals[1];
        entropy->present[0] = 0;
        entropy->present[1] = 1;
        entropy->present_count = 2;
        return;
    }
    for (uint32_t index = 0; index < count; index++)
        if (!entropy->totals[entry_get_class(entries[index])]++)
            entropy->present[entropy->present_count++] = entry_get_class(entries[index]);
}

static Impurity compute_categorical_impurity(EntropyTables *entropy, const RowEntry *list, uint32_t count) {
    Impurity impurity = 0;
    for (uint32_t start = 0, end; start < count; start = end) {
        end = find_run_end(list, start, count);
        impurity += entropy_summarise_classes(entropy, list + start, end - start).impurity;
    }
    return impurity;
}

/* Moves the rows below the threshold one at a time, updating the sum of n·log2 n over the class counts of
 * both sides. */
static void find_threshold(EntropyTables *entropy, const RowEntry *list, AttributeSplit *split) {
    const Impurity *n_log_n = entropy->n_log_n;
    uint32_t *below = entropy->counts, *above = entropy->above, non_missing = split->non_missing,
             best = split->below;
    Impurity class_terms = 0, min_impurity = split->impurity;
    for (uint32_t index = 0; index < entropy->present_count; index++)
        class_terms += n_log_n[above[entropy->present[index]]];
    for (uint32_t moved = 1; moved < non_missing; moved++) {
        uint32_t class = entry_get_class(list[moved - 1]), lower = below[class]++, upper = above[class]--;
        class_terms += n_log_n[lower + 1] - n_log_n[lower] + n_log_n[upper - 1] - n_log_n[upper];
        Impurity impurity = n_log_n[moved] + n_log_n[non_missing - moved] - class_terms;
        if (G_UNLIKELY(impurity < min_impurity) && !have_same_value(list[moved - 1], list[moved])) {
            min_impurity = impurity;
            best = moved;
        }
    }
    for (uint32_t index = 0; index < entropy->present_count; index++)
        below[entropy->present[index]] = 0;
    split->impurity = min_impurity;
    split->below = best;
}

/* The row counts of a subset with two classes. */
typedef struct {
    const Impurity *n_log_n;
    uint32_t firsts, seconds;
} BinaryClassCounts;

static inline Impurity compute_binary_impurity(const BinaryClassCounts *totals, uint32_t firsts,
                                               uint32_t seconds) {
    const Impurity *n_log_n = totals->n_log_n;
    uint32_t other_firsts = totals->firsts - firsts, other_seconds = totals->seconds - seconds;
    return n_log_n[firsts + seconds] - n_log_n[firsts] - n_log_n[seconds] +
           n_log_n[other_firsts + other_seconds] - n_log_n[other_firsts] - n_log_n[other_seconds];
}

/* Impurity is concave in the class counts, so within a block of rows its minimum is at a corner of the box
 * that the counts span. Most blocks are skipped by this bound, or because all their values are equal. */
G_ALWAYS_INLINE static inline bool may_improve(const BinaryClassCounts *totals, uint32_t firsts,
                                               uint32_t seconds, uint32_t block_firsts,
                                               uint32_t block_seconds, Impurity min_impurity) {
    return compute_binary_impurity(totals, firsts + block_firsts, seconds) < min_impurity ||
           compute_binary_impurity(totals, firsts, seconds + block_seconds) < min_impurity ||
           compute_binary_impurity(totals, firsts + block_firsts, seconds + block_seconds) < min_impurity ||
           compute_binary_impurity(totals, firsts, seconds) < min_impurity;
}

/* The state of a threshold scan over rows of two classes. The first class is the one that has `bit` set. */
typedef struct {
    BinaryClassCounts totals;
    const RowEntry *list;
    int bit;
    uint32_t firsts; /* rows of the first class before the current block */
    uint32_t best;
    Impurity min_impurity;
} ThresholdScan;

G_ALWAYS_INLINE static inline bool try_skip_block(ThresholdScan *scan, uint32_t start, uint32_t length) {
    uint32_t block_firsts = count_with_bit(scan->list + start, length, scan->bit);
    bool can_skip = have_same_value(scan->list[start], scan->list[start + length]) ||
                    !may_improve(&scan->totals, scan->firsts, start - scan->firsts, block_firsts,
                                 length - block_firsts, scan->min_impurity);
    scan->firsts += can_skip ? block_firsts : 0;
    return can_skip;
}

static inline void try_thresholds(ThresholdScan *scan, uint32_t start, uint32_t end) {
    const RowEntry *list = scan->list;
    for (uint32_t moved = start + 1; moved <= end; moved++) {
        scan->firsts += list[moved - 1] >> scan->bit & 1;
        Impurity impurity = compute_binary_impurity(&scan->totals, scan->firsts, moved - scan->firsts);
        bool better = (impurity < scan->min_impurity) & !have_same_value(list[moved - 1], list[moved]);
        scan->min_impurity = better ? impurity : scan->min_impurity;
        scan->best = better ? moved : scan->best;
    }
}

CLONED_FOR("arch=x86-64-v3")
static void find_binary_threshold(const EntropyTables *entropy, const RowEntry *list, AttributeSplit *split) {
    const uint32_t *classes = entropy->present;
    int bit = g_bit_nth_lsf(classes[0] ^ classes[1], -1);
    uint32_t first = classes[1] >> bit & 1, last = split->non_missing - 1, start = 0;
    ThresholdScan scan = {{entropy->n_log_n, entropy->above[classes[first]], entropy->above[classes[!first]]},
                          list,
                          bit,
                          .best = split->below,
                          .min_impurity = split->impurity};
    while (start + BLOCK_ROWS <= last) {
        if (last >= MIN_ROWS_FOR_LARGE_BLOCKS && start % LARGE_BLOCK_ROWS == 0 &&
            start + LARGE_BLOCK_ROWS <= last && try_skip_block(&scan, start, LARGE_BLOCK_ROWS)) {
            start += LARGE_BLOCK_ROWS;
            continue;
        }
        if (!try_skip_block(&scan, start, BLOCK_ROWS))
            try_thresholds(&scan, start, start + BLOCK_ROWS);
        start += BLOCK_ROWS;
    }
    try_thresholds(&scan, start, last);
    split->impurity = scan.min_impurity;
    split->below = scan.best;
}

bool entropy_find_best_split(EntropyTables *entropy, const Attribute *attribute, const RowEntry *list,
                             uint32_t count, Impurity bound, AttributeSplit *split) {
    if (have_same_value(list[0], list[count - 1]))
        return false;
    if (attribute->categories) {
        *split = (AttributeSplit){compute_categorical_impurity(entropy, list, count), count, count};
        return split->impurity < bound;
    }
    *split = (AttributeSplit){bound, count, count};
    for (uint32_t index = 0; index < entropy->present_count; index++)
        entropy->above[entropy->present[index]] = entropy->totals[entropy->present[index]];
    /* Rows with a missing value get their own branch, which may be the only gain of the split. */
    Impurity missing_impurity = 0;
    if (entry_is_missing(list[count - 1])) {
        while (entry_is_missing(list[split->non_missing - 1]))
            entropy->above[entry_get_class(list[--split->non_missing])]--;
        missing_impurity =
            entropy_summarise_classes(entropy, list + split->non_missing, count - split->non_missing)
                .impurity;
        split->below = split->non_missing;
        split->impurity = MIN(bound - missing_impurity,
                              entropy_summarise_classes(entropy, list, split->non_missing).impurity);
    }
    if (entropy->present_count == 2)
        find_binary_threshold(entropy, list, split);
    else
        find_threshold(entropy, list, split);
    split->impurity += missing_impurity;
    return split->impurity < bound;
}
