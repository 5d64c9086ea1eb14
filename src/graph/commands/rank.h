/* `metaphi rank`: computes P_win and P_suc from a tournament or from a table of results. */
#ifndef METAPHI_GRAPH_COMMANDS_RANK_H
#define METAPHI_GRAPH_COMMANDS_RANK_H

#include "graph/commands/ranking_report.h"
#include "graph/heuristics/tournament.h"

typedef struct {
    BenchmarkOptions benchmark;
    const char *candidates; /* nullptr for the problem's defaults */
    TrialSettings settings;
    bool until_best; /* searches run until they match the strongest built-in */
} TournamentOptions;

/* Sets *ranked to false if SIGINT arrived before there were enough results. */
bool rank_tournament(const TournamentOptions *options, RankingCriteria criteria, Report *report, bool *ranked,
                     GError **error);

/* If `fits_complexity` is set, the subspaces are sizes and a complexity class is fitted to the values.
 * criteria.bound requires this. */
bool rank_results(const char *path, const char *encoding, bool maximise, bool fits_complexity,
                  RankingCriteria criteria, Report *report, GError **error);

#endif
