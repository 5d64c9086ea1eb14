/* Reads and writes an experiment as a table with a row per run: the input of `rank` and its --csv output. The
 * columns are heuristic, subspace and value, and optionally `better` (lower or higher) and `reached` (yes or
 * no). */
#ifndef METAPHI_GRAPH_COMMANDS_RESULTS_TABLE_H
#define METAPHI_GRAPH_COMMANDS_RESULTS_TABLE_H

#include "graph/heuristics/experiment.h"
#include "support/report/rows.h"

/* Lower values are better, unless the table or `maximise` says otherwise. If `has_sizes` is set, each
 * subspace must be NUMBER or n=NUMBER. The caller owns the result. */
Experiment *results_table_read(const char *path, const char *encoding, bool maximise, bool has_sizes,
                               GError **error);

/* Adds the table of `experiment`, which must be complete, to `report`, which owns the result. */
Rows *results_table_write(Report *report, const Experiment *experiment);

#endif
