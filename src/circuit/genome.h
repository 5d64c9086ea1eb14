/* An individual of EGGP or CGP: an acyclic graph of two-input gates. Signals are numbered with the inputs
 * first, then the gates. CGP keeps that order topological; EGGP maintains a separate topological order. */
#ifndef METAPHI_CIRCUIT_GENOME_H
#define METAPHI_CIRCUIT_GENOME_H

#include "support/stats/random.h"
#include "support/util/error.h"

#include <string.h>

constexpr int MAX_GATE_COUNT = 10000;

typedef uint16_t Gene;

/* The genes of a gate. */
enum { GENE_FIRST, GENE_SECOND, GENE_FUNCTION, GENES_PER_GATE };

typedef struct {
    const char *name;
    const char *verilog; /* the operator */
    bool inverted;
    uint8_t truth; /* bit 2b + a is the value for the inputs a and b */
} GateFunction;

constexpr int GATE_FUNCTION_COUNT = 6;

typedef struct {
    int inputs, gates, outputs;
    int function_count;
    const GateFunction *functions[GATE_FUNCTION_COUNT];
} GenomeLayout;

/* Sets layout->functions from `names`, such as "and,or,nand,nor". */
bool layout_parse_functions(GenomeLayout *layout, const char *names, GError **error);

/* The first four arrays share one allocation, so that an offspring is created by one memcpy(). Finding the
 * active gates costs more than evaluating them, so an offspring only extends its parent's active set, which
 * is pruned periodically. */
typedef struct {
    Gene *genes;            /* those of each gate, then the signal of each output */
    Gene *order, *position; /* the signals in topological order, and each signal's index in it */
    Gene *active;           /* by signal: true for inputs and for gates that an output may depend on */
    Gene *frontier;         /* the active gates whose arguments may not be active yet */
    int frontier_count;
    bool changed; /* an active gene has changed since genome_assign() */
    size_t bytes;
    int64_t errors;
} Genome;

Genome *genome_new(const GenomeLayout *layout);
void genome_free(Genome *genome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Genome, genome_free)

/* Gives every gene a uniformly random value; arguments are inputs or earlier gates. The result is pruned. */
void genome_randomise(Genome *genome, const GenomeLayout *layout, Random *random);

/* Activates the arguments of active gates transitively, which empties the frontier. */
void genome_propagate_activity(Genome *genome, const GenomeLayout *layout);

/* Deactivates every gate on which no output depends. */
void genome_prune(Genome *genome, const GenomeLayout *layout);

/* Branch-free, because the test is unpredictable: `signal` is always written, and kept only if it was
 * inactive. */
static inline void genome_activate(Genome *genome, Gene signal) {
    genome->frontier[genome->frontier_count] = signal;
    genome->frontier_count += !genome->active[signal];
    genome->active[signal] = true;
}

/* `from` must have an empty frontier. */
static inline void genome_assign(Genome *to, const Genome *from) {
    memcpy(to->genes, from->genes, from->bytes);
    to->errors = from->errors;
    to->changed = false;
}

static inline int count_signals(const GenomeLayout *layout) {
    return layout->inputs + layout->gates;
}

static inline int count_genes(const GenomeLayout *layout) {
    return GENES_PER_GATE * layout->gates + layout->outputs;
}

static inline Gene *get_gate_genes(const Genome *genome, const GenomeLayout *layout, size_t signal) {
    return genome->genes + GENES_PER_GATE * (signal - layout->inputs);
}

static inline Gene *get_output_genes(const Genome *genome, const GenomeLayout *layout) {
    return genome->genes + GENES_PER_GATE * layout->gates;
}

/* Returns the number of values that `gene` can take with the gates in index order. */
static inline int get_gene_range(const GenomeLayout *layout, int gene) {
    if (gene >= GENES_PER_GATE * layout->gates)
        return count_signals(layout);
    return gene % GENES_PER_GATE == GENE_FUNCTION ? layout->function_count
                                                  : layout->inputs + gene / GENES_PER_GATE;
}

#endif
