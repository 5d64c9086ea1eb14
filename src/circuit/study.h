/* Repeated runs of the algorithms on the targets. A run's random stream depends only on the seed, its
 * algorithm and its number. */
#ifndef METAPHI_CIRCUIT_STUDY_H
#define METAPHI_CIRCUIT_STUDY_H

#include "circuit/evolution.h"
#include "circuit/netlist.h"

typedef struct {
    GPtrArray *targets; /* of TruthTable */
    bool uses_algorithm[ALGORITHM_COUNT];
    GenomeLayout layout; /* the gate count and functions; each target supplies the port counts */
    EvolutionParameters parameters;
    int runs, workers;
    uint64_t seed;
    void (*progress)(size_t finished_count, size_t total, const void *context); /* optional */
    const void *context;
} CircuitStudy;

typedef struct {
    int64_t evaluations; /* 0 if the run was never started */
    int64_t errors;
    int gates;
} CircuitRun;

/* Orders runs by error count and then by gate count; negative if `one` is better. */
int compare_runs(const CircuitRun *one, const CircuitRun *other);

/* The runs of one algorithm on one target. */
typedef struct {
    const TruthTable *target;
    const CircuitAlgorithm *algorithm;
    CircuitRun *runs;
    /* The index of the first best run, or -1 if none was started. */
    int best;
    Netlist *circuit;
    GArray *fitness_history;
} RunSeries;

/* Sets study->uses_algorithm from `names`, such as "eggp,cgp". */
bool study_parse_algorithms(CircuitStudy *study, const char *names, GError **error);

/* Returns an owning array of RunSeries, ordered by target and then algorithm. Each circuit has been
 * verified. */
GArray *study_run(const CircuitStudy *study, GError **error);

#endif
