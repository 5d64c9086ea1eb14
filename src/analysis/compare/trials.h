/* Medians, quartiles and rank tests over repeated trials, and over the tasks of a directory. Reads and
 * extends the JSON of comparison.h.
 *
 * A measure is {name, learners, rank_tests}. Each learner has the count, median, quartiles, mean and
 * deviation of its values, and its p_win. Each pair has a Mann-Whitney test: {learners, p, a}. Runs without a
 * program are left out. */
#ifndef METAPHI_ANALYSIS_COMPARE_TRIALS_H
#define METAPHI_ANALYSIS_COMPARE_TRIALS_H

#include <glib.h>
#include <jansson.h>

/* Sets `trials` in `task`: [{examples, source, trials, measures, classes}] for each number of examples in its
 * `runs`. The measures are clauses, seconds, accuracy, test_cost, and one cost with a `size` for each
 * requested size. `classes` maps a learner to the complexity class of its mean costs at those sizes, if the
 * fit is conclusive. */
void summarise_trials(json_t *task);

/* Sets `measures` in the `comparison` of a directory, and `learners`: [{name, tasks, solved, p_suc}] with the
 * tasks as the subspaces. */
void summarise_directory(json_t *comparison);

/* Returns a new array of each learner's run on each task's own examples. */
json_t *collect_directory_runs(const json_t *comparison);

/* Returns a new array of doubles: the values of `measure` in the runs of `learner`. */
GArray *collect_measure_values(const json_t *runs, const char *learner, const json_t *measure);

/* Returns the `at_sizes` points of the run with the largest number of them, or nullptr. */
const json_t *get_measured_sizes(const json_t *runs);

/* Returns the fraction of held-out examples that the program of `run` classifies correctly, or NaN. */
double get_accuracy(const json_t *run);

/* Returns the cost of `run` at the size of `size_point`, or NaN. */
double get_cost_at_size(const json_t *run, const json_t *size_point);

#endif
