/* The mutation operators of EGGP and CGP. genome->errors remains valid unless they set genome->changed. */
#ifndef METAPHI_CIRCUIT_MUTATION_H
#define METAPHI_CIRCUIT_MUTATION_H

#include "circuit/genome.h"

typedef struct Mutator Mutator;

/* `rate` is the probability that a gene mutates. */
Mutator *mutator_new(const GenomeLayout *layout, double rate);
void mutator_free(Mutator *mutator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mutator, mutator_free)

/* Resamples each gene independently with probability `rate`, possibly to the same value. */
void mutate_cgp(Mutator *mutator, Genome *genome, Random *random);

/* Applies a binomial number of mutations, but at least one. Each changes a gate's function or, like
 * tasks/graph-programs/eggp-edge-mutation.gp2, redirects a uniformly chosen edge to a uniformly chosen other
 * signal that does not depend on the edge's source, if one exists. */
void mutate_eggp(Mutator *mutator, Genome *genome, Random *random);

#endif
