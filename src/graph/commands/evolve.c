#include "graph/commands/evolve.h"

#include "graph/heuristics/induction.h"
#include "graph/heuristics/vertex_cover/rules.h"
#include "support/process/interrupt.h"
#include "support/util/atoms.h"
#include "support/util/files.h"

#include <math.h>

static void free_candidate(void *data) {
    HeuristicCandidate *candidate = data;
    g_free(candidate->name);
    g_free(candidate->label);
    g_free(candidate->scores);
    g_free(candidate);
}

static void clear_stage(void *stage) {
    g_free(((EvolutionStage *)stage)->title);
}

static HeuristicCandidate *get_current_version(const Evolution *evolution) {
    return evolution->versions->pdata[evolution->versions->len - 1];
}

Experiment *tabulate_candidates(const BenchmarkSet *benchmark, HeuristicCandidate *const *candidates,
                                size_t count) {
    g_autofree const char **labels = g_new(const char *, count);
    g_autofree const double **scores = g_new(const double *, count);
    for (size_t i = 0; i < count; i++) {
        labels[i] = candidates[i]->label;
        scores[i] = candidates[i]->scores;
    }
    return tabulate_scores(benchmark, benchmark->trials->len, labels, scores, count, MEASURE_VALUE);
}

/* Runs heuristic `name` on every trial of `benchmark`. Returns nullptr on error, and after SIGINT without
 * setting `error`. */
static HeuristicCandidate *evaluate_heuristic(Evolution *evolution, const BenchmarkSet *benchmark,
                                              const char *name, GError **error) {
    g_autoptr(Heuristic) heuristic = heuristic_open(benchmark->problem, name, error);
    if (!heuristic)
        return nullptr;
    HeuristicCandidate *candidate = g_new(HeuristicCandidate, 1);
    *candidate = (HeuristicCandidate){g_utf8_make_valid(name, -1), g_utf8_make_valid(name, -1),
                                      g_new(double, benchmark->trials->len)};
    g_ptr_array_add(evolution->candidates, candidate);
    bool succeeded = run_trials(benchmark, 0, benchmark->trials->len, (const Heuristic *[]){heuristic}, 1,
                                evolution->options->settings, &candidate->scores, error);
    return succeeded && !is_interrupt_pending() ? candidate : nullptr;
}

static void begin_stage(Evolution *evolution, char *title) {
    EvolutionStage stage = {evolution->theory->history->len, title};
    g_array_append_val(evolution->stages, stage);
}

static bool has_reached_target_mean(const Evolution *evolution) {
    double mean =
        summarise_sample(get_current_version(evolution)->scores, evolution->benchmark->trials->len).mean;
    return evolution->benchmark->problem->direction == LOWER_WINS ? mean <= evolution->options->target_mean
                                                                  : mean >= evolution->options->target_mean;
}

static bool is_member(const Evolution *evolution, const char *name) {
    for (guint i = 0; i < evolution->members->len; i++)
        if (g_str_equal(((HeuristicCandidate *)evolution->members->pdata[i])->name, name))
            return true;
    return false;
}

/* Makes `candidate` the current version. If it is an earlier version, the later ones are dropped. */
static void set_current_version(Evolution *evolution, HeuristicCandidate *candidate) {
    GPtrArray *versions = evolution->versions;
    guint kept_count = 0;
    while (kept_count < versions->len &&
           !g_str_equal(((HeuristicCandidate *)versions->pdata[kept_count])->label, candidate->label))
        kept_count++;
    g_ptr_array_set_size(versions, (int)kept_count);
    g_ptr_array_add(versions, candidate);
}

bool is_best_candidate(const Evolution *evolution, const HeuristicCandidate *candidate) {
    return theory_entails(evolution->theory,
                          (TheorySentence){PREDICATE_BEST, true, .heuristic = candidate->label});
}

/* Aim 1: adds `new_member` to the set F. The current version is kept while it is among the best. A new member
 * changes every P_suc, so the successor may be an older member. */
static void add_member(Evolution *evolution, HeuristicCandidate *new_member) {
    GPtrArray *members = evolution->members;
    g_ptr_array_add(members, new_member);
    begin_stage(evolution, g_strdup_printf("Aim 1: is %s the best so far?", new_member->label));
    g_autoptr(Experiment) experiment =
        tabulate_candidates(evolution->benchmark, (HeuristicCandidate **)members->pdata, members->len);
    size_t best = observe_new_heuristic(evolution->theory, experiment, evolution->options->threshold);
    if (!is_best_candidate(evolution, get_current_version(evolution)))
        set_current_version(evolution, members->pdata[best]);
    if (is_best_candidate(evolution, new_member) && new_member != get_current_version(evolution))
        begin_stage(evolution,
                    g_strdup_printf("Aim 1: %s only ties with %s: both are best, and the earlier is kept.",
                                    new_member->label, get_current_version(evolution)->label));
}

static bool select_best_competitor(Evolution *evolution, const char *competitors, GError **error) {
    g_auto(GStrv) names = split_heuristic_names(competitors);
    for (char **name = names; *name && !has_reached_target_mean(evolution); name++) {
        if (is_member(evolution, *name))
            continue;
        HeuristicCandidate *competitor = evaluate_heuristic(evolution, evolution->benchmark, *name, error);
        if (!competitor)
            return false;
        add_member(evolution, competitor);
    }
    return true;
}

/* Returns the name of c+f, for c = `name` and f = `addition`. A pick rule replaces the existing pick rule. */
static char *combine_names(const GraphProblem *problem, const char *name, const char *addition) {
    const CoverRule *added = problem->has_cover_rules ? find_cover_rule(addition) : nullptr;
    g_auto(GStrv) parts = g_strsplit(name, "+", -1);
    for (char **part = parts; added && added->kind == RULE_PICK && *part; part++)
        if (find_cover_rule(*part) && find_cover_rule(*part)->kind == RULE_PICK) {
            g_free(*part);
            *part = g_strdup(addition);
            return g_strjoinv("+", parts);
        }
    return g_strconcat(name, "+", addition, nullptr);
}

static bool is_valid_composition(const GraphProblem *problem, const char *name, GError **error) {
    g_autoptr(Heuristic) heuristic = g_new(Heuristic, 1);
    *heuristic = (Heuristic){.name = g_strdup(name), .problem = problem};
    return open_composition(heuristic, error);
}

/* Aim 2: keeps each of `additions` that improves the current version. */
static bool select_additions(Evolution *evolution, const char *additions, GError **error) {
    const GraphProblem *problem = evolution->benchmark->problem;
    g_auto(GStrv) names = split_heuristic_names(additions);
    for (char **name = names; *name && !has_reached_target_mean(evolution); name++) {
        HeuristicCandidate *pair[] = {get_current_version(evolution), nullptr};
        g_autofree char *combined = combine_names(problem, pair[0]->name, *name);
        if (!is_valid_composition(problem, *name, error))
            return false;
        if (g_str_equal(combined, pair[0]->name) || !is_valid_composition(problem, combined, nullptr)) {
            begin_stage(evolution,
                        g_strdup_printf("Aim 2: %s cannot be added to %s.", *name, pair[0]->label));
            continue;
        }
        if (!(pair[1] = evaluate_heuristic(evolution, evolution->benchmark, combined, error)))
            return false;
        begin_stage(evolution, g_strdup_printf("Aim 2: does %s improve %s?", *name, pair[0]->label));
        g_autoptr(Experiment) experiment = tabulate_candidates(evolution->benchmark, pair, 2);
        if (observe_addition(evolution->theory, *name, experiment, evolution->options->threshold))
            set_current_version(evolution, pair[1]);
    }
    if (evolution->options->aim == AIM_ALL && !is_member(evolution, get_current_version(evolution)->name))
        add_member(evolution, get_current_version(evolution));
    return true;
}

static bool run_composition_stage(Evolution *evolution, GError **error) {
    const EvolutionOptions *options = evolution->options;
    if (!compose_heuristic(evolution->benchmark, get_current_version(evolution)->scores, options->max_clauses,
                           &evolution->composed, error))
        return false;
    if (!evolution->composed.program)
        return true;
    g_autofree char *line = g_strchomp(g_strdelimit(g_strdup(evolution->composed.program), "\n", ' '));
    HeuristicCandidate *composed = g_new(HeuristicCandidate, 1);
    *composed = (HeuristicCandidate){g_strdup_printf("prolog(%s)", line), g_strdup("composed"),
                                     g_steal_pointer(&evolution->composed.scores)};
    g_ptr_array_add(evolution->candidates, composed);
    add_member(evolution, composed);
    if (get_current_version(evolution) != composed)
        g_clear_pointer(&evolution->composed.program, g_free);
    return true;
}

static bool run_stages(Evolution *evolution, GError **error) {
    const EvolutionOptions *options = evolution->options;
    const GraphProblem *problem = options->benchmark.problem;
    g_auto(GStrv) default_names = split_heuristic_names(problem->competitors);
    const char *additions = options->additions ? options->additions : problem->additions;
    HeuristicCandidate *first = evaluate_heuristic(evolution, evolution->benchmark,
                                                   options->start ? options->start : default_names[0], error);
    if (!first)
        return false;
    g_ptr_array_add(evolution->versions, first);
    if (options->aim != AIM_IMPROVE)
        add_member(evolution, first);
    if ((options->aim == AIM_ALL || options->aim == AIM_BEST) &&
        !select_best_competitor(evolution, options->competitors ? options->competitors : problem->competitors,
                                error))
        return false;
    if ((options->aim == AIM_ALL || options->aim == AIM_IMPROVE) && additions &&
        !select_additions(evolution, additions, error))
        return false;
    return (options->aim != AIM_ALL && options->aim != AIM_COMPOSE) || !problem->has_cover_rules ||
           has_reached_target_mean(evolution) || run_composition_stage(evolution, error);
}

/* Evaluates the last version on held-out trials. A derived seed gives new graphs or, for graph files, new
 * random numbers. */
static bool evaluate_held_out(Evolution *evolution, GError **error) {
    BenchmarkOptions options = evolution->options->benchmark;
    options.seed = random_derive(options.seed, UINT64_MAX);
    g_autoptr(BenchmarkSet) benchmark = benchmark_set_new(&options, error);
    const char *baselines[] = {((HeuristicCandidate *)evolution->versions->pdata[0])->name, "greedy"};
    HeuristicCandidate *last =
        benchmark ? evaluate_heuristic(evolution, benchmark, get_current_version(evolution)->name, error)
                  : nullptr;
    for (int i = 0; last && i < 2 && (i == 0 || is_valid_composition(options.problem, baselines[i], nullptr));
         i++) {
        HeuristicCandidate *baseline = evaluate_heuristic(evolution, benchmark, baselines[i], error);
        if (!baseline)
            return false;
        evolution->held_out_p_suc[i] =
            compute_pairwise_p_suc(benchmark, benchmark->trials->len, last->scores, baseline->scores);
    }
    return last != nullptr;
}

/* Writes the learned program, or a composition/1 fact. Nothing is written for a user's own file or
 * command. */
static bool write_last_version(Evolution *evolution, GError **error) {
    const EvolutionOptions *options = evolution->options;
    HeuristicCandidate *last = get_current_version(evolution);
    g_autofree char *atom = quote_prolog_atom(last->name);
    if (evolution->composed.program)
        evolution->program = g_strdup_printf("%s%s", composed_file_header, evolution->composed.program);
    else if (is_valid_composition(options->benchmark.problem, last->name, nullptr))
        evolution->program = g_strdup_printf("composition(%s).\n", atom);
    if (!options->output || !evolution->program)
        return true;
    if (evolution->composed.program) {
        g_free(last->name);
        last->name = g_utf8_make_valid(options->output, -1);
    }
    return replace_file(options->output, evolution->program, strlen(evolution->program), error);
}

Evolution *evolve_heuristics(const EvolutionOptions *options, GError **error) {
    const GraphProblem *problem = options->benchmark.problem;
    if (!problem->competitors || (options->aim == AIM_COMPOSE && !problem->has_cover_rules)) {
        fail(error, "%s has nothing to %s; use `metaphi rank`", problem->name,
             problem->competitors ? "compose heuristics from" : "evolve");
        return nullptr;
    }
    BenchmarkSet *benchmark = benchmark_set_new(&options->benchmark, error);
    if (!benchmark)
        return nullptr;
    g_autoptr(GError) cause = nullptr;
    g_autoptr(Evolution) evolution = g_new(Evolution, 1);
    *evolution = (Evolution){options,
                             benchmark,
                             theory_new(),
                             g_ptr_array_new_with_free_func(free_candidate),
                             g_ptr_array_new(),
                             g_ptr_array_new(),
                             g_array_new(false, false, sizeof(EvolutionStage)),
                             .held_out_p_suc = {NAN, NAN}};
    g_array_set_clear_func(evolution->stages, clear_stage);
    if (run_stages(evolution, &cause))
        evaluate_held_out(evolution, &cause);
    if (!cause && evolution->versions->len)
        write_last_version(evolution, &cause);
    if (!cause)
        return g_steal_pointer(&evolution);
    g_propagate_error(error, g_steal_pointer(&cause));
    return nullptr;
}

void evolution_free(Evolution *evolution) {
    benchmark_set_free(evolution->benchmark);
    theory_free(evolution->theory);
    g_ptr_array_unref(evolution->members);
    g_ptr_array_unref(evolution->versions);
    g_ptr_array_unref(evolution->candidates);
    g_array_unref(evolution->stages);
    g_free(evolution->composed.program);
    g_free(evolution->composed.scores);
    g_free(evolution->program);
    g_free(evolution);
}
