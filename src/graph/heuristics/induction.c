#include "graph/heuristics/induction.h"

#include "graph/heuristics/win_statistics.h"

/* P_suc is a sum of rounded terms, so equal heuristics may differ by this much. */
constexpr double P_SUC_EPSILON = 1e-12;

static bool wins_trial(const Experiment *experiment, size_t heuristic, size_t other, size_t subspace,
                       guint trial) {
    double first = g_array_index(experiment_get_sample(experiment, heuristic, subspace), double, trial);
    double second = g_array_index(experiment_get_sample(experiment, other, subspace), double, trial);
    return experiment->direction == LOWER_WINS ? first < second : first > second;
}

static void observe_wins(Theory *theory, const Experiment *experiment, size_t heuristic) {
    for (size_t subspace = 0; subspace < experiment->subspaces.names->len; subspace++)
        for (guint trial = 0; trial < experiment_get_sample(experiment, heuristic, subspace)->len; trial++) {
            bool wins = true;
            for (size_t competitor = 0; competitor < experiment->heuristics.names->len; competitor++)
                wins = wins && !wins_trial(experiment, competitor, heuristic, subspace, trial);
            theory_observe(theory, (TheorySentence){PREDICATE_WIN, wins,
                                                    experiment_get_heuristic_name(experiment, heuristic),
                                                    experiment_get_subspace_name(experiment, subspace),
                                                    (int)trial + 1});
        }
}

static bool is_better(const WinStatistics *statistics, size_t heuristic, size_t other) {
    return statistics->p_suc[heuristic] > statistics->p_suc[other] + P_SUC_EPSILON;
}

static void observe_better(Theory *theory, const Experiment *experiment, const WinStatistics *statistics,
                           size_t heuristic, size_t other) {
    theory_observe(theory, (TheorySentence){PREDICATE_BETTER, is_better(statistics, heuristic, other),
                                            experiment_get_heuristic_name(experiment, heuristic),
                                            .other = experiment_get_heuristic_name(experiment, other)});
}

size_t observe_new_heuristic(Theory *theory, const Experiment *experiment, double threshold) {
    size_t count = experiment->heuristics.names->len, best = 0;
    g_autoptr(WinStatistics) statistics =
        count > 1 ? win_statistics_new(experiment, nullptr, nullptr) : nullptr;
    for (size_t heuristic = count; heuristic-- > 0;)
        observe_wins(theory, experiment, heuristic);
    for (size_t heuristic = count; statistics && heuristic-- > 0;)
        for (size_t subspace = 0; subspace < statistics->subspace_count; subspace++)
            theory_observe(
                theory,
                (TheorySentence){PREDICATE_SUCCESS,
                                 statistics->p_win[subspace * count + heuristic] > threshold + P_SUC_EPSILON,
                                 experiment_get_heuristic_name(experiment, heuristic),
                                 .other = experiment_get_subspace_name(experiment, subspace)});
    for (size_t later = count; statistics && later-- > 0;)
        for (size_t earlier = 0; earlier < later; earlier++) {
            observe_better(theory, experiment, statistics, later, earlier);
            observe_better(theory, experiment, statistics, earlier, later);
        }
    for (size_t heuristic = count; heuristic-- > 0;) {
        bool is_leader = !statistics || !is_better(statistics, statistics->order[0], heuristic);
        theory_observe(theory,
                       (TheorySentence){PREDICATE_BEST, is_leader,
                                        .heuristic = experiment_get_heuristic_name(experiment, heuristic)});
        best = is_leader ? heuristic : best;
    }
    return best;
}

bool observe_addition(Theory *theory, const char *addition, const Experiment *experiment, double threshold) {
    g_autoptr(WinStatistics) statistics = win_statistics_new(experiment, nullptr, nullptr);
    theory_observe(theory, (TheorySentence){PREDICATE_ADD, true, .heuristic = addition});
    for (size_t subspace = 0; subspace < statistics->subspace_count; subspace++) {
        const char *name = experiment_get_subspace_name(experiment, subspace);
        for (guint trial = 0; trial < experiment_get_sample(experiment, 1, subspace)->len; trial++)
            theory_observe(theory,
                           (TheorySentence){PREDICATE_SPEEDUP, wins_trial(experiment, 1, 0, subspace, trial),
                                            addition, name, (int)trial + 1});
        theory_observe(theory,
                       (TheorySentence){PREDICATE_QUICKEN,
                                        statistics->p_win[2 * subspace + 1] > threshold + P_SUC_EPSILON,
                                        addition, .other = name});
    }
    bool improves = is_better(statistics, 1, 0);
    theory_observe(theory, (TheorySentence){PREDICATE_ACCELERATE, improves, .heuristic = addition});
    return improves;
}
