/* One run of the 1 + lambda algorithm with neutral drift, which EGGP and CGP share. */
#ifndef METAPHI_CIRCUIT_EVOLUTION_H
#define METAPHI_CIRCUIT_EVOLUTION_H

#include "circuit/fitness.h"
#include "circuit/mutation.h"

typedef struct {
    const char *name;
    double default_rate;
    void (*mutate)(Mutator *mutator, Genome *genome, Random *random);
} CircuitAlgorithm;

enum { ALGORITHM_EGGP, ALGORITHM_CGP, ALGORITHM_COUNT };
extern const CircuitAlgorithm circuit_algorithms[ALGORITHM_COUNT];

typedef struct {
    double rate; /* 0 for the algorithm's default */
    int offspring;
    int64_t max_generations;
    double deadline; /* on get_monotonic_seconds() */
} EvolutionParameters;

/* The parent's error count from evaluation `evaluations` on. */
typedef struct {
    int64_t evaluations, errors;
} FitnessSample;

/* Leaves the final parent in `parent`, and appends a sample to `fitness_history` for each improvement and at
 * the end. Every generation counts as lambda evaluations, including the initial random one. */
void evolve_circuit(const CircuitAlgorithm *algorithm, const EvolutionParameters *parameters,
                    const GenomeLayout *layout, FitnessEvaluator *fitness, Random *random, Genome *parent,
                    GArray *fitness_history);

#endif
