/* The select phase with gp = 1: it expands the calls of a population of b complete plans. A child follows one
 * parent's choices up to a random crossover point and the other's after it, and mutation occasionally picks a
 * random alternative. In a state that neither parent reaches, the child prefers the actions that the parents
 * use. */
#include "planning/calculus/search_internal.h"

#include <math.h>

constexpr int DEFAULT_POPULATION_SIZE = 20;
constexpr int MAX_CALLS_PER_PLAN = 10000;

typedef struct {
    GHashTable *genes; /* its chosen operands and their first actions */
    guint choice_count;
    double cost;
} PlanIndividual;

typedef struct {
    PlanSearch *search;
    const PlanIndividual *donor, *other; /* nullptr in the first generation */
    uint32_t epoch;
    GPtrArray *calls;
} PlanCrossover;

static Process *get_first_action(Process *process) {
    while (process->kind == PROCESS_SEQUENCE && process->count)
        process = process->operands[0].process;
    return process;
}

static bool has_gene(const PlanIndividual *individual, const Process *gene) {
    return individual && g_hash_table_contains(individual->genes, gene);
}

static bool has_only_visited_calls(const PlanCrossover *crossover, Process *process) {
    g_ptr_array_set_size(crossover->calls, 0);
    collect_calls(crossover->search, process, crossover->calls);
    for (guint index = 0; index < crossover->calls->len; index++)
        if (((ProcessCall *)crossover->calls->pdata[index])->visited_epoch != crossover->epoch)
            return false;
    return crossover->calls->len > 0;
}

/* A lexicographic score: finite cost, then an unvisited call, then inherited genes. */
static int score_operand(const PlanCrossover *crossover, const ProcessOperand *operand, bool mutate) {
    Process *action = get_first_action(operand->process);
    int inherited = 4 * has_gene(crossover->donor, operand->process) +
                    2 * has_gene(crossover->donor, action) + has_gene(crossover->other, action);
    return 16 * (operand->cost < INFINITY) + 8 * !has_only_visited_calls(crossover, operand->process) +
           (mutate ? 0 : inherited);
}

/* Draws two of the operands with the highest score, and returns the index of the one with the lower
 * estimate. */
static uint32_t choose_operand(const PlanCrossover *crossover, Process *min, bool mutate) {
    Random *random = &crossover->search->random;
    uint32_t drawn[2] = {0, 0}, tie_count = 0;
    int best_score = -1;
    estimate_without_expansion(crossover->search, min);
    for (uint32_t index = 0; index < min->count; index++) {
        int score = score_operand(crossover, &min->operands[index], mutate);
        if (score < best_score)
            continue;
        tie_count = score > best_score ? 1 : tie_count + 1;
        best_score = score;
        for (int draw = 0; draw < 2; draw++)
            drawn[draw] = random_below(random, tie_count) ? drawn[draw] : index;
    }
    return drawn[min->operands[drawn[1]].cost < min->operands[drawn[0]].cost];
}

static Process *make_choice(PlanCrossover *crossover, PlanIndividual *child, Process *min) {
    Random *random = &crossover->search->random;
    double rate = crossover->donor ? 1.0 / (crossover->donor->choice_count + 1) : 0;
    if (random_bernoulli(random, rate)) {
        const PlanIndividual *donor = crossover->donor;
        crossover->donor = crossover->other;
        crossover->other = donor;
    }
    min->best = choose_operand(crossover, min, random_bernoulli(random, rate));
    Process *taken = min->operands[min->best].process;
    g_hash_table_add(child->genes, taken);
    g_hash_table_add(child->genes, get_first_action(taken));
    child->choice_count++;
    return taken;
}

static PlanIndividual create_offspring(PlanSearch *search, const PlanIndividual *first_parent,
                                       const PlanIndividual *second_parent) {
    g_autoptr(GPtrArray) calls = g_ptr_array_new();
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    PlanCrossover crossover = {search, first_parent, second_parent, new_epoch(search), calls};
    PlanIndividual child = {g_hash_table_new(nullptr, nullptr), 0, INFINITY};
    set_evaluation_mode(search, EVALUATE_OPTIMISTIC);
    g_ptr_array_add(pending, search->root);
    for (guint length = 0; pending->len;) {
        Process *process = g_ptr_array_steal_index(pending, pending->len - 1);
        ProcessCall *call = as_call(process);
        if (call && call->visited_epoch != crossover.epoch) {
            call->visited_epoch = crossover.epoch;
            select_calls(search, &process, 1, search->settings.depth, 0);
            if (should_stop(search) || ++length > MAX_CALLS_PER_PLAN)
                return child;
            g_ptr_array_add(pending, call->body);
        } else if (process->kind == PROCESS_MIN && process->count) {
            g_ptr_array_add(pending, make_choice(&crossover, &child, process));
        } else {
            for (uint32_t index = process->count; index-- > 0;)
                g_ptr_array_add(pending, process->operands[index].process);
        }
    }
    set_evaluation_mode(search, EVALUATE_POLICY);
    child.cost = examine_process(search, search->root);
    return child;
}

static const PlanIndividual *select_by_tournament(PlanSearch *search, const GArray *population) {
    const PlanIndividual *all = (PlanIndividual *)population->data;
    const PlanIndividual *one = &all[random_below(&search->random, population->len)];
    const PlanIndividual *other = &all[random_below(&search->random, population->len)];
    return other->cost < one->cost ? other : one;
}

static void clear_individual(void *individual) {
    g_hash_table_unref(((PlanIndividual *)individual)->genes);
}

static GArray *population_new(void) {
    GArray *population = g_array_new(false, false, sizeof(PlanIndividual));
    g_array_set_clear_func(population, clear_individual);
    return population;
}

/* Elitism: the best individual of a generation is at index 0 and survives into the next. */
static GArray *create_next_generation(PlanSearch *search, const GArray *parents, uint32_t size) {
    GArray *children = population_new();
    if (parents->len) {
        g_array_append_vals(children, parents->data, 1);
        g_hash_table_ref(g_array_index(parents, PlanIndividual, 0).genes);
    }
    for (uint32_t child_count = 0; child_count < size && !check_budget(search); child_count++) {
        const PlanIndividual *first_parent = parents->len ? select_by_tournament(search, parents) : nullptr;
        const PlanIndividual *second_parent = parents->len ? select_by_tournament(search, parents) : nullptr;
        PlanIndividual child = create_offspring(search, first_parent, second_parent);
        bool best = children->len && child.cost < g_array_index(children, PlanIndividual, 0).cost;
        g_array_insert_vals(children, best ? 0 : children->len, &child, 1);
    }
    return children;
}

void evolve_plans(PlanSearch *search) {
    const PlanSettings *settings = &search->settings;
    uint32_t size = settings->beam_width == UNBOUNDED ? DEFAULT_POPULATION_SIZE : settings->beam_width;
    GArray *population = population_new();
    for (uint32_t generation = 0; generation < settings->generations && !should_stop(search); generation++) {
        GArray *children = create_next_generation(search, population, size);
        g_array_unref(population);
        population = children;
        if (population->len && settings->episodes <= 1)
            g_array_append_val(search->plan->history, g_array_index(population, PlanIndividual, 0).cost);
        set_evaluation_mode(search, EVALUATE_OPTIMISTIC);
        end_round(search);
    }
    g_array_unref(population);
}
