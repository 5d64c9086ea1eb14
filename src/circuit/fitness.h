/* The fitness function of EGGP and CGP. It evaluates only the active gates, on 256 rows at a time. */
#ifndef METAPHI_CIRCUIT_FITNESS_H
#define METAPHI_CIRCUIT_FITNESS_H

#include "circuit/genome.h"
#include "circuit/truth_table.h"

typedef struct FitnessEvaluator FitnessEvaluator;

/* `layout` must have the input and output counts of `table`. Neither is referenced after the call. */
FitnessEvaluator *fitness_new(const TruthTable *table, const GenomeLayout *layout);
void fitness_free(FitnessEvaluator *fitness);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FitnessEvaluator, fitness_free)

/* Sets genome->errors to the number of wrong output bits. Counting may stop once it exceeds `max_errors`. */
void fitness_evaluate(FitnessEvaluator *fitness, Genome *genome, int64_t max_errors);

#endif
