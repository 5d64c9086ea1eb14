#include "graph/commands/evolve.h"
#include "support/report/plot.h"
#include "support/report/rows.h"

#include <math.h>

static void report_versions(Report *report, const Evolution *evolution) {
    HeuristicCandidate *const *versions = (HeuristicCandidate **)evolution->versions->pdata;
    size_t count = evolution->versions->len;
    g_autoptr(Experiment) experiment = tabulate_candidates(evolution->benchmark, versions, count);
    g_autoptr(WinStatistics) statistics = win_statistics_new(experiment, nullptr, nullptr);
    g_autofree char *measure = g_strdup_printf("mean %s", evolution->benchmark->problem->value_key);
    json_t *list = json_array();
    Rows *rows = report_add_rows(report, "Versions, with P_suc among themselves");
    Plot *plot = report_add_plot(report, (PlotAxes){.title = "Evolution", "version", measure});
    ROWS_COLUMNS(rows, "version", "heuristic", "P_suc", measure);
    plot_add_series(plot, nullptr, SERIES_LINE);
    for (size_t i = 0; i < count; i++) {
        /* A single version ties with itself. */
        double p_suc = statistics ? statistics->p_suc[i] : 0.5;
        double mean = summarise_sample(versions[i]->scores, evolution->benchmark->trials->len).mean;
        g_autofree char *number = g_strdup_printf("A%zu", i + 1);
        rows_add_text(rows, number);
        rows_add_text(rows, versions[i]->label);
        rows_add_shaded_number(rows, p_suc, 4, p_suc);
        rows_add_number(rows, mean, 2);
        plot_add_point(plot, (double)i + 1, mean);
        json_array_append_new(list, json_pack("{ss ss so so}", "heuristic", versions[i]->name, "label",
                                              versions[i]->label, "p_suc", number_to_json(p_suc), "mean",
                                              number_to_json(mean)));
    }
    report_set(report, "versions", list);
}

static void report_ties(Report *report, const Evolution *evolution) {
    const HeuristicCandidate *last = evolution->versions->pdata[evolution->versions->len - 1];
    json_t *tied = json_array();
    for (guint i = 0; is_best_candidate(evolution, last) && i < evolution->members->len; i++) {
        const HeuristicCandidate *member = evolution->members->pdata[i];
        if (is_best_candidate(evolution, member) && !g_str_equal(member->label, last->label)) {
            report_add_field(report, "tied", "%s, which ties with %s", member->label, last->label);
            json_array_append_new(tied, json_string(member->name));
        }
    }
    report_set(report, "tied", tied);
}

static void report_last_version(Report *report, const Evolution *evolution) {
    const ComposedHeuristic *composed = &evolution->composed;
    const char *baselines[] = {"first", "greedy"};
    json_t *held_out = json_object();
    report_ties(report, evolution);
    for (int i = 0; i < 2; i++)
        if (!isnan(evolution->held_out_p_suc[i])) {
            report_add_field(report, i ? "against greedy" : "against A1", "P_suc %.4f on held-out trials",
                             evolution->held_out_p_suc[i]);
            json_object_set_new(held_out, baselines[i], number_to_json(evolution->held_out_p_suc[i]));
        }
    report_set(report, "unseen", held_out);
    if (composed->evaluated_count) {
        report_add_field(report, "learner", "%ld programs evaluated, of which %ld were eliminated by racing",
                         composed->evaluated_count, composed->eliminated_count);
        report_set(report, "learner",
                   json_pack("{sI sI}", "priced", (json_int_t)composed->evaluated_count, "raced_out",
                             (json_int_t)composed->eliminated_count));
    }
    if (!evolution->program) {
        report_add_paragraph(report, "The last version is your own heuristic, so no file is written for it.");
        return;
    }
    report_add_heading(report, "The last version");
    report_add_code(report, evolution->program);
    report_set(report, "program", json_string(evolution->program));
}

static json_t *strings_to_json(const GPtrArray *strings) {
    json_t *list = json_array();
    for (guint i = 0; i < strings->len; i++)
        json_array_append_new(list, json_string(strings->pdata[i]));
    return list;
}

static void report_revision(Report *report, const TheoryRevision *revision) {
    static const char *const remarks[] = {[2] = "; conjectured: no heuristic, tried or not, is better",
                                          [4] = "; this refutes the conjecture",
                                          [5] = "; conjectured: it accelerates",
                                          [7] =
                                              "; this refutes the conjecture, and the current version stays"};
    g_autofree char *rule = g_strdup_printf("rule %d", revision->rule);
    report_add_field(report, rule, "%s%s%s%s", revision->observation,
                     remarks[revision->rule] ? remarks[revision->rule] : "",
                     revision->removed->len ? "; retracted: " : "",
                     revision->removed->len ? (char *)revision->removed->pdata[0] : "");
}

/* Reports stage `index` and appends its revisions to `steps`. Observations on single instances are numerous,
 * so the text only counts them. */
static void report_stage(Report *report, const Evolution *evolution, guint index, json_t *steps) {
    const GPtrArray *history = evolution->theory->history;
    const EvolutionStage *stage = &g_array_index(evolution->stages, EvolutionStage, index);
    guint end = index + 1 < evolution->stages->len ? stage[1].first_revision : history->len;
    report_add_heading(report, "%s", stage->title);
    for (guint i = stage->first_revision, run_length = 0; i < end; i++) {
        const TheoryRevision *revision = history->pdata[i];
        json_array_append_new(steps, json_pack("{ss si so so}", "observation", revision->observation, "rule",
                                               revision->rule, "added", strings_to_json(revision->added),
                                               "removed", strings_to_json(revision->removed)));
        if (revision->predicate != PREDICATE_WIN && revision->predicate != PREDICATE_SPEEDUP) {
            report_revision(report, revision);
            continue;
        }
        run_length++;
        if (i + 1 == end || ((TheoryRevision *)history->pdata[i + 1])->predicate != revision->predicate) {
            report_add_field(report, revision->predicate == PREDICATE_WIN ? "rule 1" : "rule 6",
                             "%s or its negation, %u times",
                             revision->predicate == PREDICATE_WIN ? "win/2" : "speedup/2", run_length);
            run_length = 0;
        }
    }
}

void report_evolution(Report *report, const Evolution *evolution) {
    g_autofree char *theory = theory_format(evolution->theory);
    json_t *steps = json_array();
    report_set_comment_prefix(report, "% ");
    for (guint i = 0; i < evolution->stages->len; i++)
        report_stage(report, evolution, i, steps);
    report_set(report, "steps", steps);
    report_add_heading(report, "The theory");
    report_add_code(report, theory);
    report_set(report, "theory", json_string(theory));
    report_versions(report, evolution);
    if (evolution->versions->len)
        report_last_version(report, evolution);
}
