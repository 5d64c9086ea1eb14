#include "circuit/mutation.h"

#include <gsl/gsl_randist.h>

typedef struct {
    uint32_t last_drawn; /* the offspring in which the gene was last resampled */
    Gene range;
    Gene signal_mask; /* all ones if the value is a signal, else 0 */
    Gene owner;       /* the gate's signal; for an output gene, input 0, which is always active */
} GeneInfo;

struct Mutator {
    GenomeLayout layout;
    gsl_ran_discrete_t *count_distribution; /* Binomial(gene count, rate), for both algorithms */
    GeneInfo *gene_info;
    uint32_t offspring_id;
    Gene *depends, *old_order; /* scratch, by topological position */
};

Mutator *mutator_new(const GenomeLayout *layout, double rate) {
    int genes = count_genes(layout);
    g_autofree double *probabilities = g_new(double, genes + 1);
    for (int count = 0; count <= genes; count++)
        probabilities[count] = gsl_ran_binomial_pdf(count, rate, genes);
    Mutator *mutator = g_new(Mutator, 1);
    *mutator = (Mutator){*layout,
                         gsl_ran_discrete_preproc(genes + 1, probabilities),
                         g_new(GeneInfo, genes),
                         0,
                         g_new0(Gene, count_signals(layout)),
                         g_new(Gene, count_signals(layout))};
    for (int gene = 0; gene < genes; gene++) {
        int gate = gene / GENES_PER_GATE;
        mutator->gene_info[gene] =
            (GeneInfo){0, get_gene_range(layout, gene),
                       gate < layout->gates && gene % GENES_PER_GATE == GENE_FUNCTION ? 0 : UINT16_MAX,
                       gate < layout->gates ? layout->inputs + gate : 0};
    }
    return mutator;
}

void mutator_free(Mutator *mutator) {
    gsl_ran_discrete_free(mutator->count_distribution);
    g_free(mutator->gene_info);
    g_free(mutator->depends);
    g_free(mutator->old_order);
    g_free(mutator);
}

static size_t draw_count(const Mutator *mutator, Random *random) {
    gsl_rng gsl_random = random_as_gsl(random);
    return gsl_ran_discrete(&gsl_random, mutator->count_distribution);
}

/* If there is nothing to activate, activates input 0 instead, which avoids a branch. */
static inline void set_gene(const Mutator *mutator, Genome *genome, size_t gene, Gene value) {
    const GeneInfo *gene_info = &mutator->gene_info[gene];
    Gene is_active_change = genome->active[gene_info->owner] & (genome->genes[gene] != value);
    genome->genes[gene] = value;
    genome->changed |= is_active_change;
    genome_activate(genome, value & gene_info->signal_mask & -is_active_change);
}

/* Choosing a binomial number of distinct genes is equivalent to one Bernoulli trial per gene, and much
 * cheaper. */
void mutate_cgp(Mutator *mutator, Genome *genome, Random *random) {
    size_t genes = count_genes(&mutator->layout), count = draw_count(mutator, random);
    if (++mutator->offspring_id == 0) {
        for (size_t gene = 0; gene < genes; gene++)
            mutator->gene_info[gene].last_drawn = 0;
        mutator->offspring_id = 1;
    }
    Random local = *random; /* stays in registers */
    while (count > 0) {
        size_t gene = random_below(&local, genes);
        GeneInfo *gene_info = &mutator->gene_info[gene];
        count -= gene_info->last_drawn != mutator->offspring_id;
        gene_info->last_drawn = mutator->offspring_id;
        set_gene(mutator, genome, gene, random_below(&local, gene_info->range));
    }
    *random = local;
}

/* Returns a uniform value below `count`, other than `old`. */
static inline Gene draw_other(Random *random, int count, Gene old) {
    Gene value = random_below(random, count - 1);
    return value + (value >= old);
}

/* Extends `depends` over the positions in (marked_end, last]. Returns the number of new dependents. */
static size_t mark_dependents(Mutator *mutator, const Genome *genome, size_t marked_end, size_t last) {
    const GenomeLayout layout = mutator->layout;
    const Gene *positions = genome->position;
    Gene *depends = mutator->depends;
    size_t count = 0;
    for (size_t position = marked_end + 1; position <= last; position++) {
        const Gene *gate = get_gate_genes(genome, &layout, genome->order[position]);
        count += depends[position] =
            depends[positions[gate[GENE_FIRST]]] | depends[positions[gate[GENE_SECOND]]];
    }
    return count;
}

/* Stably partitions the positions [first, last] so that the dependents come last. */
static void move_dependents_last(Mutator *mutator, Genome *genome, size_t first, size_t last,
                                 size_t dependents) {
    size_t front = first, back = last + 1 - dependents;
    memcpy(mutator->old_order, genome->order, count_signals(&mutator->layout) * sizeof(Gene));
    for (size_t position = first; position <= last; position++) {
        size_t depends = mutator->depends[position], to = front ^ ((front ^ back) & -depends);
        Gene signal = mutator->old_order[position];
        genome->order[to] = signal;
        genome->position[signal] = to;
        front += depends ^ 1;
        back += depends;
    }
}

/* Samples until the target does not depend on `source`. Only later signals in topological order can, so
 * dependents are marked lazily, up to the sampled position. Returns `old` if there is no valid target. */
static inline Gene draw_argument(Mutator *mutator, Genome *genome, Random *random, Gene source, Gene old) {
    size_t signals = count_signals(&mutator->layout), first = genome->position[source], marked_end = first,
           dependents = 1;
    while (dependents < signals - 1) {
        Gene target = draw_other(random, signals, old);
        size_t position = genome->position[target];
        if (position < first)
            return target;
        if (marked_end == first) {
            memset(mutator->depends, 0, signals * sizeof(Gene));
            mutator->depends[first] = true;
        }
        dependents += mark_dependents(mutator, genome, marked_end, position);
        marked_end = MAX(marked_end, position);
        if (!mutator->depends[position]) {
            move_dependents_last(mutator, genome, first, marked_end, dependents);
            return target;
        }
    }
    return old;
}

static inline void mutate_edge(Mutator *mutator, Genome *genome, Random *random, size_t gene) {
    Gene source = mutator->gene_info[gene].owner, old = genome->genes[gene];
    Gene target = source == 0 ? draw_other(random, count_signals(&mutator->layout), old)
                              : draw_argument(mutator, genome, random, source, old);
    set_gene(mutator, genome, gene, target);
}

/* A uniform gene is a uniform edge with probability E / (V + E), and otherwise the function of a uniform
 * gate. */
__attribute__((flatten)) void mutate_eggp(Mutator *mutator, Genome *genome, Random *random) {
    size_t count = draw_count(mutator, random);
    for (count = MAX(count, 1); count > 0; count--) {
        size_t gene = random_below(random, count_genes(&mutator->layout));
        const GeneInfo *gene_info = &mutator->gene_info[gene];
        if (gene_info->signal_mask)
            mutate_edge(mutator, genome, random, gene);
        else if (gene_info->range > 1)
            set_gene(mutator, genome, gene, draw_other(random, gene_info->range, genome->genes[gene]));
    }
}
