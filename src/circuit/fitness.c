#include "circuit/fitness.h"

#include "support/util/target_clones.h"

#include <stdlib.h>

constexpr int WORDS_PER_BLOCK = 4;
constexpr int ROWS_PER_BLOCK = 64 * WORDS_PER_BLOCK;

/* A signal's value in each row of a block. */
typedef struct {
    alignas(8 * WORDS_PER_BLOCK) uint64_t word[WORDS_PER_BLOCK];
} SignalBlock;

/* Any gate is constant ^ (first & a) ^ (second & b) ^ (both & a & b), so evaluating one needs no branch. */
typedef struct {
    SignalBlock constant, first, second, both;
} GateCoefficients;

struct FitnessEvaluator {
    GateCoefficients functions[GATE_FUNCTION_COUNT];
    GenomeLayout layout;
    size_t row_count, block_count;
    SignalBlock *blocks; /* each holds the inputs, then each output's masks of required ones and zeros */
    SignalBlock *values; /* by signal */
    size_t loaded_block;
    Gene *active_gates; /* the active gates in topological order */
};

static void *allocate_aligned(size_t bytes) {
    void *memory = aligned_alloc(sizeof(SignalBlock), bytes);
    if (!memory)
        g_error("out of memory");
    return memset(memory, 0, bytes);
}

static size_t get_block_width(const GenomeLayout *layout) {
    return layout->inputs + 2 * layout->outputs;
}

static void set_coefficients(GateCoefficients *coefficients, unsigned truth) {
    for (int word = 0; word < WORDS_PER_BLOCK; word++) {
        coefficients->constant.word[word] = -(uint64_t)__builtin_parity(truth & 0x1);
        coefficients->first.word[word] = -(uint64_t)__builtin_parity(truth & 0x3);
        coefficients->second.word[word] = -(uint64_t)__builtin_parity(truth & 0x5);
        coefficients->both.word[word] = -(uint64_t)__builtin_parity(truth & 0xF);
    }
}

static void pack_row(FitnessEvaluator *fitness, size_t index, const TruthRow *row) {
    SignalBlock *column = fitness->blocks + index / ROWS_PER_BLOCK * get_block_width(&fitness->layout);
    size_t word = index % ROWS_PER_BLOCK / 64, bit = index % 64;
    for (int input = 0; input < fitness->layout.inputs; input++)
        column[input].word[word] |= (row->inputs >> input & 1) << bit;
    column += fitness->layout.inputs;
    for (int output = 0; output < fitness->layout.outputs; output++, column += 2) {
        column[0].word[word] |= (row->ones >> output & 1) << bit;
        column[1].word[word] |= (row->zeros >> output & 1) << bit;
    }
}

FitnessEvaluator *fitness_new(const TruthTable *table, const GenomeLayout *layout) {
    FitnessEvaluator *fitness = allocate_aligned(sizeof(FitnessEvaluator));
    fitness->layout = *layout;
    for (int function = 0; function < layout->function_count; function++)
        set_coefficients(&fitness->functions[function], layout->functions[function]->truth);
    fitness->row_count = table->rows->len;
    fitness->block_count = (table->rows->len + ROWS_PER_BLOCK - 1) / ROWS_PER_BLOCK;
    fitness->blocks = allocate_aligned(fitness->block_count * get_block_width(layout) * sizeof(SignalBlock));
    for (guint index = 0; index < table->rows->len; index++)
        pack_row(fitness, index, &g_array_index(table->rows, TruthRow, index));
    fitness->values = allocate_aligned(count_signals(layout) * sizeof(SignalBlock));
    fitness->loaded_block = SIZE_MAX;
    fitness->active_gates = g_new(Gene, layout->gates + 1);
    return fitness;
}

void fitness_free(FitnessEvaluator *fitness) {
    free(fitness->blocks);
    free(fitness->values);
    g_free(fitness->active_gates);
    free(fitness);
}

static int list_active_gates(FitnessEvaluator *fitness, Genome *genome) {
    genome_propagate_activity(genome, &fitness->layout);
    size_t count = 0;
#pragma GCC unroll 4
    for (int position = fitness->layout.inputs; position < count_signals(&fitness->layout); position++) {
        Gene signal = fitness->active_gates[count] = genome->order[position];
        count += genome->active[signal];
    }
    return (int)count;
}

/* `word_count` is a constant at each inlined call, so the loops over it become single instructions. */
__attribute__((always_inline)) static inline int64_t count_block_errors(FitnessEvaluator *fitness,
                                                                        const Genome *genome, int gate_count,
                                                                        size_t index, const int word_count) {
    const GenomeLayout layout = fitness->layout;
    const SignalBlock *block = fitness->blocks + index * get_block_width(&layout),
                      *expected = block + layout.inputs;
    SignalBlock *values = fitness->values;
    if (fitness->loaded_block != index)
        memcpy(values, block, layout.inputs * sizeof(SignalBlock));
    fitness->loaded_block = index;
    for (const Gene *signal = fitness->active_gates; gate_count-- > 0; signal++) {
        const Gene *gate = get_gate_genes(genome, &layout, *signal);
        const GateCoefficients *function = &fitness->functions[gate[GENE_FUNCTION]];
        const uint64_t *a = values[gate[GENE_FIRST]].word, *b = values[gate[GENE_SECOND]].word;
#pragma GCC ivdep
        for (int word = 0; word < word_count; word++)
            values[*signal].word[word] =
                function->constant.word[word] ^ (function->second.word[word] & b[word]) ^
                (a[word] & (function->first.word[word] ^ (function->both.word[word] & b[word])));
    }
    int64_t errors = 0;
    for (int output = 0; output < layout.outputs; output++, expected += 2) {
        const uint64_t *value = values[get_output_genes(genome, &layout)[output]].word;
        for (int word = 0; word < word_count; word++)
            errors += __builtin_popcountll((expected[0].word[word] & ~value[word]) |
                                           (expected[1].word[word] & value[word]));
    }
    return errors;
}

/* A chain of gates has lower latency on one word than on a vector, so a table of up to 64 rows uses one
 * word. */
CLONED_FOR("avx2") static void count_errors(FitnessEvaluator *fitness, Genome *genome, int64_t max_errors) {
    int gate_count = list_active_gates(fitness, genome);
    genome->errors = 0;
    for (size_t block = 0; block < fitness->block_count && genome->errors <= max_errors; block++)
        genome->errors += fitness->row_count <= 64
                              ? count_block_errors(fitness, genome, gate_count, block, 1)
                              : count_block_errors(fitness, genome, gate_count, block, WORDS_PER_BLOCK);
}

void fitness_evaluate(FitnessEvaluator *fitness, Genome *genome, int64_t max_errors) {
    count_errors(fitness, genome, max_errors);
}
