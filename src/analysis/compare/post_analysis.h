/* Post-analysis of a learning result: the complexity class, inputs on which the programs of the Pareto front
 * disagree, and proof trees. It queries the Prolog session that produced the result. */
#ifndef METAPHI_ANALYSIS_COMPARE_POST_ANALYSIS_H
#define METAPHI_ANALYSIS_COMPARE_POST_ANALYSIS_H

#include "support/util/error.h"

#include <jansson.h>
#include <stdint.h>

typedef struct {
    int64_t seed;
    bool all_solutions;   /* measure every program of the Pareto front, not only the cheapest */
    bool for_html_report; /* measure longer curves, and add proof trees */
    bool is_interactive;  /* an ambiguous row of a table also counts as a disagreement */
} PostAnalysisOptions;

/* Sets `disagreement` and `complexity` in `result`, and adds to its `iterations` what `options` selects.
 * Successive calls return different disagreements. */
bool run_post_analysis(json_t *result, PostAnalysisOptions options, GError **error);

/* Sets `complexity` in `object`, including `points` and `measure`. `program_text` is nullptr if the task has
 * no inputs of varying size. `budget` is in inferences; with 0, measurement stops once the class is
 * determined. */
void add_complexity(json_t *object, const char *program_text, int64_t seed, int64_t budget);

#endif
