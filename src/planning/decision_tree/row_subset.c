#include "planning/decision_tree/row_subset.h"

#include "planning/decision_tree/sorting.h"

#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

struct EntryBuffer {
    size_t references, bytes;
    RowEntry entries[];
};

static RowSubset *make_view(EntryBuffer *buffer, RowEntry *entries, size_t stride, uint32_t count) {
    RowSubset *subset = g_new(RowSubset, 1);
    *subset = (RowSubset){buffer, entries, stride, count, 1};
    buffer->references++;
    return subset;
}

static RowSubset *allocate_subset(RowPartitioner *partitioner, uint32_t count) {
    size_t bytes = partitioner->dataset->count * count * sizeof(RowEntry);
    EntryBuffer *buffer = g_malloc(sizeof(EntryBuffer) + bytes);
    *buffer = (EntryBuffer){0, bytes};
    partitioner->bytes += bytes;
    return make_view(buffer, buffer->entries, count, count);
}

void subset_unref(RowPartitioner *partitioner, RowSubset *subset) {
    if (--subset->references)
        return;
    if (!--subset->buffer->references) {
        partitioner->bytes -= subset->buffer->bytes;
        g_free(subset->buffer);
    }
    g_free(subset);
}

void partitioner_clear(RowPartitioner *partitioner) {
    g_free(partitioner->row_branches);
    g_free(partitioner->sides);
    g_free(partitioner->scratch);
}

RowSubset *subset_new(RowPartitioner *partitioner, const uint32_t *rows, uint32_t count) {
    const Dataset *dataset = partitioner->dataset;
    partitioner->row_branches = g_new(uint32_t, dataset->rows);
    partitioner->sides = g_new0(uint32_t, dataset->rows / 32 + 1);
    partitioner->scratch = g_new(RowEntry, count + 1);
    g_autofree uint16_t *classes = g_new(uint16_t, dataset->rows);
    for (uint32_t index = 0; index < count; index++)
        classes[rows[index]] = (uint16_t)dataset->target.values[rows[index]];
    RowSubset *subset = allocate_subset(partitioner, count);
    for (size_t attribute = 0; attribute < dataset->count; attribute++)
        sort_rows(&(UnsortedRows){rows, count, dataset->attributes[attribute].values, classes},
                  partitioner->scratch, subset_get_list(subset, attribute));
    return subset;
}

static inline uint32_t get_side(const uint32_t *sides, RowEntry entry) {
    return sides[entry_get_row(entry) / 32] >> entry_get_row(entry) % 32 & 1;
}

/* Progress of a binary partition: the entries processed, and how many of them went to the second part. */
typedef struct {
    size_t done, second_count;
} PartitionProgress;

#ifdef __x86_64__
__attribute__((target("avx512f"))) static PartitionProgress
partition_avx512(const RowPartitioner *partitioner, const RowEntry *from, size_t count, RowEntry *to) {
    constexpr int PREFETCH_DISTANCE = 256;
    const uint32_t *sides = partitioner->sides;
    RowEntry *scratch = partitioner->scratch;
    size_t done = 0, second_count = 0;
    for (; done + 8 <= count; done += 8) {
        __builtin_prefetch(from + MIN(done + PREFETCH_DISTANCE, count));
        __m512i entries = _mm512_loadu_si512(from + done);
        /* Eight loads are quicker than a gather. */
#define WORD(index) (int)sides[entry_get_row(from[done + (index)]) / 32]
        __m512i side_words = _mm512_cvtepu32_epi64(
            _mm256_setr_epi32(WORD(0), WORD(1), WORD(2), WORD(3), WORD(4), WORD(5), WORD(6), WORD(7)));
#undef WORD
        __m512i rotated = _mm512_rorv_epi32(side_words, _mm512_srli_epi64(entries, CLASS_BITS));
        __mmask8 second = _mm512_test_epi64_mask(rotated, _mm512_set1_epi64(1));
        _mm512_storeu_si512(to + done - second_count, _mm512_maskz_compress_epi64(~second, entries));
        _mm512_storeu_si512(scratch + second_count, _mm512_maskz_compress_epi64(second, entries));
        second_count += __builtin_popcount(second);
    }
    return (PartitionProgress){done, second_count};
}
#endif

/* Most splits are binary and an entry's side is unpredictable, so this stable partition is branch-free. */
static void partition_binary(const RowPartitioner *partitioner, const RowEntry *from, size_t count,
                             RowEntry *to) {
    const uint32_t *sides = partitioner->sides;
    RowEntry *scratch = partitioner->scratch;
    PartitionProgress progress = {0};
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f"))
        progress = partition_avx512(partitioner, from, count, to);
#endif
    for (; progress.done < count; progress.done++) {
        RowEntry entry = to[progress.done - progress.second_count] = scratch[progress.second_count] =
            from[progress.done];
        progress.second_count += get_side(sides, entry);
    }
    memcpy(to + count - progress.second_count, scratch, progress.second_count * sizeof(RowEntry));
}

static void assign_row_branch(RowPartitioner *partitioner, uint32_t row, uint32_t part, uint32_t count) {
    if (count == 2)
        partitioner->sides[row / 32] = (partitioner->sides[row / 32] & ~(1U << row % 32)) | part << row % 32;
    else
        partitioner->row_branches[row] = part;
}

static void partition_list(const RowPartitioner *partitioner, const RowEntry *from, const uint32_t *ends,
                           uint32_t count, uint32_t *offsets, RowEntry *to) {
    uint32_t total = ends[count - 1];
    if (count == 2) {
        partition_binary(partitioner, from, total, to);
        return;
    }
    offsets[0] = 0;
    memcpy(offsets + 1, ends, (count - 1) * sizeof *offsets);
    for (uint32_t index = 0; index < total; index++)
        partitioner->scratch[offsets[partitioner->row_branches[entry_get_row(from[index])]]++] = from[index];
    memcpy(to, partitioner->scratch, total * sizeof(RowEntry));
}

/* The last reference to a subset is partitioned in place; a lookahead, which shares the subset, partitions a
 * copy. */
void subset_split(RowPartitioner *partitioner, RowSubset *subset, size_t attribute, const uint32_t *ends,
                  const bool *needed, uint32_t count, RowSubset **parts) {
    memset(parts, 0, count * sizeof *parts);
    if (memchr(needed, 1, count)) {
        RowSubset *result = subset->references > 1 ? allocate_subset(partitioner, subset->count) : subset;
        g_autofree uint32_t *offsets = g_new(uint32_t, count);
        const RowEntry *list = subset_get_list(subset, attribute);
        for (uint32_t part = 0, index = 0; part < count; part++) {
            if (needed[part])
                parts[part] =
                    make_view(result->buffer, result->entries + index, result->stride, ends[part] - index);
            for (; index < ends[part]; index++)
                assign_row_branch(partitioner, entry_get_row(list[index]), part, count);
        }
        for (size_t other = 0; other < partitioner->dataset->count; other++)
            if (result != subset || (other != attribute && count > 1))
                partition_list(partitioner, subset_get_list(subset, other), ends, count, offsets,
                               subset_get_list(result, other));
        if (result != subset)
            subset_unref(partitioner, result);
    }
    subset_unref(partitioner, subset);
}
