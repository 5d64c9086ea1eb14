#include "circuit/evolution.h"

#include "support/process/interrupt.h"

constexpr int POLL_INTERVAL_OFFSPRING = 1024;
constexpr int PRUNE_INTERVAL_OFFSPRING = 32;

const CircuitAlgorithm circuit_algorithms[ALGORITHM_COUNT] = {
    [ALGORITHM_EGGP] = {"eggp", 0.01, mutate_eggp},
    [ALGORITHM_CGP] = {"cgp", 0.04, mutate_cgp},
};

static void swap_genomes(Genome *one, Genome *other) {
    Genome temporary = *one;
    *one = *other;
    *other = temporary;
}

static void initialise_parent(const EvolutionParameters *parameters, const GenomeLayout *layout,
                              FitnessEvaluator *fitness, Random *random, Genome *parent) {
    g_autoptr(Genome) candidate = genome_new(layout);
    parent->errors = INT64_MAX;
    for (int count = 0; count <= parameters->offspring; count++) {
        genome_randomise(candidate, layout, random);
        fitness_evaluate(fitness, candidate, parent->errors);
        if (candidate->errors < parent->errors)
            swap_genomes(parent, candidate);
    }
}

static void record_fitness(GArray *fitness_history, int64_t evaluations, const Genome *parent) {
    FitnessSample sample = {evaluations, parent->errors};
    g_array_append_val(fitness_history, sample);
}

static bool should_stop(const EvolutionParameters *parameters, int64_t evaluations) {
    return is_interrupt_pending() || (evaluations % POLL_INTERVAL_OFFSPRING < parameters->offspring &&
                                      get_monotonic_seconds() > parameters->deadline);
}

void evolve_circuit(const CircuitAlgorithm *algorithm, const EvolutionParameters *parameters,
                    const GenomeLayout *layout, FitnessEvaluator *fitness, Random *random, Genome *parent,
                    GArray *fitness_history) {
    g_autoptr(Mutator) mutator =
        mutator_new(layout, parameters->rate > 0 ? parameters->rate : algorithm->default_rate);
    g_autoptr(Genome) child = genome_new(layout);
    g_autoptr(Genome) best_child = genome_new(layout);
    int64_t evaluations = parameters->offspring,
            max_evaluations = parameters->max_generations * parameters->offspring;
    initialise_parent(parameters, layout, fitness, random, parent);
    record_fitness(fitness_history, evaluations, parent);
    while (parent->errors > 0 && evaluations < max_evaluations && !should_stop(parameters, evaluations)) {
        best_child->errors = parent->errors + 1;
        for (int count = 0; count < parameters->offspring; count++) {
            genome_assign(child, parent);
            algorithm->mutate(mutator, child, random);
            if (child->changed)
                fitness_evaluate(fitness, child, best_child->errors - 1);
            if (child->errors < best_child->errors)
                swap_genomes(best_child, child);
        }
        evaluations += parameters->offspring;
        if (best_child->errors < parent->errors)
            record_fitness(fitness_history, evaluations, best_child);
        if (best_child->errors <= parent->errors)
            swap_genomes(parent, best_child);
        if (evaluations % PRUNE_INTERVAL_OFFSPRING < parameters->offspring)
            genome_prune(parent, layout);
    }
    genome_prune(parent, layout);
    if (parent->errors > 0)
        record_fitness(fitness_history, evaluations, parent);
}
