/* Reports the ranking of an experiment and the observations behind it. */
#ifndef METAPHI_GRAPH_COMMANDS_RANKING_REPORT_H
#define METAPHI_GRAPH_COMMANDS_RANKING_REPORT_H

#include "analysis/complexity/complexity.h"
#include "graph/heuristics/experiment.h"
#include "support/report/report.h"

typedef struct {
    const char *bound; /* a formula in n, or nullptr for relative P_win */
    double tolerance;  /* a P_suc within this distance of the best is also acceptable */
} RankingCriteria;

/* `classes` is indexed by heuristic, or nullptr. Fails if win_statistics_new() fails. */
bool report_ranking(Report *report, const Experiment *experiment, const Complexity *classes,
                    RankingCriteria criteria, GError **error);

#endif
