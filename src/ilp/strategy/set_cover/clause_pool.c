#include "ilp/strategy/set_cover/clause_pool.h"

#include "support/util/target_clones.h"

#include <assert.h>
#include <stdlib.h>

constexpr int MIN_CLAUSE_SIZE = 2; /* a head and one body literal */

void pool_init(ClausePool *pool, int positive_count, int negative_count, bool is_noisy, int64_t *tick_count) {
    int words = positive_count / 64 + 1;
    *pool = (ClausePool){positive_count, words, words + (is_noisy ? negative_count / 64 + 1 : 0),
                         .is_noisy = is_noisy, .tick_count = tick_count};
}

void pool_clear(ClausePool *pool) {
    for (size_t index = 0; index < pool->clauses.count; index++)
        g_free(pool->clauses.items[index]);
    g_free(pool->clauses.items);
}

/* Returns the size of the set difference `one` - `other`. Stops counting once it exceeds `limit`. */
CLONED_FOR("popcnt")
static int count_difference(const uint64_t *one, const uint64_t *other, int words, int limit) {
    int count = 0;
    for (int word = 0; word < words && count <= limit; word++)
        count += __builtin_popcountll(one[word] & ~other[word]);
    return count;
}

static bool has_example(const uint64_t *examples, int example) {
    return examples[example / 64] >> example % 64 & 1;
}

/* Returns true if the positives that a cover could lose with `one` instead of `other`, plus the negatives
 * that it could gain, are at most `saved_size` (0 without noise). */
static bool dominates(const ClausePool *pool, const uint64_t *one, const uint64_t *other, int saved_size) {
    int words = pool->positive_words, slack = pool->is_noisy ? saved_size : 0;
    slack -= count_difference(other, one, words, slack);
    return saved_size >= 0 && slack >= 0 &&
           count_difference(one + words, other + words, pool->words - words, slack) <= slack;
}

static bool can_cover(ClausePool *pool, const uint64_t *uncovered, int max_size) {
    int words = pool->positive_words, word = 0;
    while (word < words && !uncovered[word])
        word++;
    if (word == words || max_size < MIN_CLAUSE_SIZE)
        return word == words && max_size >= 0;
    int example = 64 * word + __builtin_ctzll(uncovered[word]);
    g_autofree uint64_t *rest = g_new0(uint64_t, words);
    for (size_t index = 0; index < pool->clauses.count && pool->clauses.items[index]->size <= max_size;
         index++) {
        const ClauseCoverage *coverage = pool->clauses.items[index];
        if (!has_example(coverage->examples, example))
            continue;
        for (word = 0; word < words; word++)
            rest[word] = uncovered[word] & ~coverage->examples[word];
        ++*pool->tick_count;
        if (can_cover(pool, rest, max_size - coverage->size))
            return true;
    }
    return false;
}

bool pool_dominates(ClausePool *pool, const uint64_t *examples, int size) {
    if (!pool->is_noisy)
        return can_cover(pool, examples, size);
    *pool->tick_count += (int64_t)pool->clauses.count / BITSET_WORDS_PER_TICK;
    for (size_t index = 0; index < pool->clauses.count; index++)
        if (dominates(pool, pool->clauses.items[index]->examples, examples,
                      size - pool->clauses.items[index]->size))
            return true;
    return false;
}

bool pool_covers_complement(ClausePool *pool, const uint64_t *examples, int example_count, int size) {
    assert(!pool->is_noisy);
    g_autofree uint64_t *rest = g_new0(uint64_t, pool->positive_words);
    for (int word = 0; word <= example_count / 64; word++)
        rest[word] = ~examples[word];
    rest[example_count / 64] &= (UINT64_C(1) << example_count % 64) - 1;
    return can_cover(pool, rest, size);
}

void pool_add(ClausePool *pool, const PartialClause *clause, const uint64_t *examples) {
    int size = clause->length + 1;
    size_t kept_count = 0, position = 0;
    for (size_t index = 0; index < pool->clauses.count; index++) {
        ClauseCoverage *old = pool->clauses.items[index];
        if (old->size >= size && dominates(pool, examples, old->examples, old->size - size)) {
            g_free(old);
        } else {
            pool->clauses.items[kept_count++] = old;
            position += old->size <= size;
        }
    }
    pool->clauses.count = kept_count;
    ClauseCoverage *coverage = g_malloc(sizeof *coverage + pool->words * sizeof(uint64_t));
    coverage->clause = *clause;
    coverage->size = size;
    memcpy(coverage->examples, examples, pool->words * sizeof(uint64_t));
    stack_push(pool->clauses, coverage);
    memmove(pool->clauses.items + position + 1, pool->clauses.items + position,
            (kept_count - position) * sizeof(ClauseCoverage *));
    pool->clauses.items[position] = coverage;
}

/* Branch and bound over the `width` best branches at each node, with iterative broadening. */

typedef struct {
    const ClauseCoverage *coverage; /* nullptr once every cover with it has been searched */
    int gain, cost;                 /* the positives that it adds; its size plus the negatives that it adds */
    double priority;
    size_t index; /* in the parent's array; breaks ties */
} Branch;

typedef struct {
    ClausePool *pool;
    SetCover best, current;
    size_t width;
    int64_t tick_count, tick_limit;
    double root_lower_bound;
    bool is_complete;
} CoverSearch;

static int compare_branches(const void *one, const void *other) {
    const Branch *first = one, *second = other;
    return first->priority != second->priority ? (first->priority < second->priority ? 1 : -1)
                                               : (first->index > second->index ? 1 : -1);
}

/* Copies the `parent_branches` that could be in a better cover, best first. Returns their number. */
static size_t list_branches(CoverSearch *search, const uint64_t *covered, const Branch *parent_branches,
                            size_t count, Branch *branches) {
    ClausePool *pool = search->pool;
    int words = pool->positive_words;
    size_t kept_count = 0;
    for (size_t index = 0; index < count; index++) {
        const ClauseCoverage *coverage = parent_branches[index].coverage;
        if (!coverage)
            continue;
        int gain = count_difference(coverage->examples, covered, words, INT_MAX);
        int cost = coverage->size + count_difference(coverage->examples + words, covered + words,
                                                     pool->words - words, INT_MAX);
        if (gain > (pool->is_noisy ? coverage->size : 0) &&
            search->current.length + cost < search->best.length)
            branches[kept_count++] =
                (Branch){coverage, gain, cost, pool->is_noisy ? gain - cost : (double)gain / cost, index};
    }
    search->tick_count += (int64_t)count * (pool->words / BITSET_WORDS_PER_TICK + 1);
    qsort(branches, kept_count, sizeof *branches, compare_branches);
    return kept_count;
}

/* Returns a lower bound on the length still to be added. An uncovered positive costs the lowest size per gain
 * of a branch that covers it, or at most 1 with noise. Sets *rarest to the one in the fewest branches. */
static double compute_lower_bound(CoverSearch *search, const uint64_t *covered, const Branch *branches,
                                  size_t count, int *rarest) {
    const ClausePool *pool = search->pool;
    g_autofree float *max_rates = g_new0(float, pool->positive_count);
    g_autofree int *cover_counts = g_new0(int, pool->positive_count);
    for (size_t index = 0; index < count; index++) {
        float rate = (float)branches[index].gain / (float)branches[index].coverage->size;
        for (int word = 0; word < pool->positive_words; word++)
            for (uint64_t bits = branches[index].coverage->examples[word] & ~covered[word]; bits;
                 bits &= bits - 1) {
                int example = 64 * word + __builtin_ctzll(bits);
                max_rates[example] = MAX(max_rates[example], rate);
                cover_counts[example]++;
            }
        search->tick_count += branches[index].gain / BITSET_WORDS_PER_TICK;
    }
    double sum = 0;
    *rarest = -1;
    for (int example = 0; example < pool->positive_count; example++)
        if (!has_example(covered, example)) {
            sum += pool->is_noisy          ? 1 / MAX(max_rates[example], 1)
                   : cover_counts[example] ? 1 / max_rates[example]
                                           : INT_MAX;
            if (*rarest < 0 || cover_counts[example] < cover_counts[*rarest])
                *rarest = example;
        }
    return sum * (1 - 1e-6);
}

static void search_covers(CoverSearch *search, const uint64_t *covered, int uncovered_count,
                          const Branch *parent_branches, size_t count) {
    ClausePool *pool = search->pool;
    SetCover *current = &search->current;
    if ((pool->is_noisy || !uncovered_count) && current->length + uncovered_count < search->best.length) {
        search->best = *current;
        search->best.length += uncovered_count;
    }
    g_autofree Branch *branches = g_new(Branch, count + 1);
    g_autofree uint64_t *next_covered = g_new(uint64_t, pool->words);
    int rarest;
    count = list_branches(search, covered, parent_branches, count, branches);
    double lower_bound = current->length + compute_lower_bound(search, covered, branches, count, &rarest);
    if (!current->count)
        search->root_lower_bound = lower_bound;
    for (size_t index = 0, tried_count = 0; index < count && lower_bound <= search->best.length - 1;
         index++) {
        Branch branch = branches[index];
        if (!pool->is_noisy && !has_example(branch.coverage->examples, rarest))
            continue;
        if (tried_count++ == search->width || current->count == MAX_CLAUSES ||
            (tried_count > 1 && search->tick_count > search->tick_limit)) {
            search->is_complete = false;
            return;
        }
        for (int word = 0; word < pool->words; word++)
            next_covered[word] = covered[word] | branch.coverage->examples[word];
        branches[index].coverage = nullptr;
        current->clauses[current->count++] = branch.coverage;
        current->length += branch.cost;
        search_covers(search, next_covered, uncovered_count - branch.gain, branches, count);
        current->length -= branch.cost;
        current->count--;
    }
}

SetCover pool_find_best_cover(ClausePool *pool, int length, int64_t *tick_count) {
    CoverSearch search = {pool, {.length = length}, {.found = true}, 1, .tick_limit = *tick_count};
    g_autofree uint64_t *empty_set = g_new0(uint64_t, pool->words);
    g_autofree Branch *branches = g_new0(Branch, pool->clauses.count + 1);
    for (size_t index = 0; index < pool->clauses.count; index++)
        branches[index].coverage = pool->clauses.items[index];
    do {
        search.is_complete = true;
        search_covers(&search, empty_set, pool->positive_count, branches, pool->clauses.count);
        search.width *= 2;
    } while (!search.is_complete && search.tick_count <= search.tick_limit &&
             search.width / 2 <= pool->clauses.count);
    search.best.lower_bound =
        search.is_complete ? search.best.length : (int)MIN(search.root_lower_bound, search.best.length);
    *tick_count = search.tick_count;
    return search.best;
}
