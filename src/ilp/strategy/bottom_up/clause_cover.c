#include "ilp/strategy/bottom_up/clause_cover.h"

#include "ilp/strategy/bottom_up/clause_guards.h"

#include <math.h>

/* The penalties are in literals: for a clause, for doubling the cost on all inputs, and for recursing twice
 * on all inputs. */
typedef struct {
    double clause_penalty, cost_penalty, overlap_penalty, repetition_discount;
} Preference;

/* Each leading clause is completed for size alone, for size and cost, for cost, and for few clauses and the
 * cost as it would be if recursion were nearly free, which favours divide and conquer on small inputs. */
static const Preference PREFERENCES[] = {{0, 0, 8, 0}, {0, 4, 8, 0}, {0, 16, 80, 0}, {12, 16, 80, 0.7}};

typedef struct {
    const CoverProblem *problem;
    const ClauseList *clauses;
    InputSet required_inputs;
    int inputs_by_rarity[MAX_COVER_INPUTS]; /* those that few clauses cover come first */
    int clause_counts[MAX_COVER_INPUTS];
    Preference preference;
    ClauseCover best;
} CoverSearch;

/* The rows on which `clause` makes a recursive call. */
static RowSet get_recursing_rows(const GuardedClause *clause) {
    return clause->body.recursing_rows & clause->guard.rows;
}

static double get_added_penalty(const CoverSearch *search, const GuardedClause *clause, InputSet new_inputs,
                                RowSet recursing_rows) {
    double log_cost = clause->log_cost - search->preference.repetition_discount * clause->log_repetitions;
    return search->preference.clause_penalty + get_clause_size(clause) +
           search->preference.cost_penalty * log_cost * count_inputs(new_inputs) /
               count_inputs(search->required_inputs) +
           search->preference.overlap_penalty *
               __builtin_popcountll(recursing_rows & get_recursing_rows(clause)) / search->problem->row_count;
}

static void extend_cover(CoverSearch *search, ClauseCover cover, const GuardedClause *clause,
                         InputSet uncovered, RowSet recursing_rows);

/* Branches on the rarest uncovered input, over the clauses that cover it at the least penalty per input. */
static void branch_on_input(CoverSearch *search, const ClauseCover *cover, InputSet uncovered,
                            RowSet recursing_rows) {
    const int *input = search->inputs_by_rarity;
    while (!(uncovered >> *input & 1))
        input++;
    InputSet input_bit = (InputSet)1 << *input;
    struct {
        const GuardedClause *clause;
        double ratio;
    } options[BRANCH_WIDTH + 1] = {};
    int count = 0;
    for (const GuardedClause *clause = search->clauses->items;
         clause < search->clauses->items + search->clauses->count; clause++) {
        /* A clause that covers everything makes the leading one needless. */
        if (!(clause->covered_inputs & input_bit) || !(search->required_inputs & ~clause->covered_inputs))
            continue;
        InputSet new_inputs = clause->covered_inputs & uncovered;
        double ratio =
            get_added_penalty(search, clause, new_inputs, recursing_rows) / count_inputs(new_inputs);
        int position = count;
        for (; position > 0 && options[position - 1].ratio > ratio; position--)
            options[position] = options[position - 1];
        options[position].clause = clause;
        options[position].ratio = ratio;
        count = MIN(count + 1, BRANCH_WIDTH);
        search->problem->language->tick_count += 5;
    }
    for (int index = 0; index < count; index++)
        extend_cover(search, *cover, options[index].clause, uncovered, recursing_rows);
}

static void extend_cover(CoverSearch *search, ClauseCover cover, const GuardedClause *clause,
                         InputSet uncovered, RowSet recursing_rows) {
    cover.penalty += get_added_penalty(search, clause, clause->covered_inputs & uncovered, recursing_rows);
    cover.clauses[cover.count++] = clause;
    uncovered &= ~clause->covered_inputs;
    if (cover.penalty >= search->best.penalty)
        return;
    if (!uncovered)
        search->best = cover;
    else if (cover.count < MAX_COVER_CLAUSES)
        branch_on_input(search, &cover, uncovered, recursing_rows | get_recursing_rows(clause));
}

static InputSet get_inputs_of_others(const ClauseCover *cover, int skipped_index) {
    InputSet inputs = 0;
    for (int index = 0; index < cover->count; index++)
        inputs |= index == skipped_index ? 0 : cover->clauses[index]->covered_inputs;
    return inputs;
}

static int compare_addresses(const void *left, const void *right) {
    const GuardedClause *first = *(const GuardedClause *const *)left,
                        *second = *(const GuardedClause *const *)right;
    return (first > second) - (first < second);
}

static int compare_log_costs(const void *left, const void *right, void *) {
    double difference =
        (*(const GuardedClause *const *)left)->log_cost - (*(const GuardedClause *const *)right)->log_cost;
    return (difference > 0) - (difference < 0);
}

/* Drops the clauses after the leading one that add nothing, sorts the rest by cost, and sets the penalty that
 * they have in that order. */
static void normalise_cover(CoverSearch *search, ClauseCover *cover) {
    for (int index = cover->count - 1; index > 0; index--)
        if (!(search->required_inputs & ~get_inputs_of_others(cover, index)))
            cover->clauses[index] = cover->clauses[--cover->count];
    qsort(cover->clauses, cover->count, sizeof *cover->clauses, compare_addresses);
    g_qsort_with_data(cover->clauses, cover->count, sizeof *cover->clauses, compare_log_costs, nullptr);
    search->preference = PREFERENCES[3];
    cover->penalty = 0;
    InputSet uncovered = search->required_inputs;
    for (int index = 0; index < cover->count; index++) {
        cover->penalty += get_added_penalty(search, cover->clauses[index],
                                            cover->clauses[index]->covered_inputs & uncovered, 0);
        uncovered &= ~cover->clauses[index]->covered_inputs;
    }
}

static void add_distinct_cover(CoverList *covers, const ClauseCover *cover) {
    for (const ClauseCover *other = covers->items; other < covers->items + covers->count; other++)
        if (other->count == cover->count &&
            !memcmp(other->clauses, cover->clauses, cover->count * sizeof *cover->clauses))
            return;
    stack_push(*covers, *cover);
}

static int compare_rarities(const void *left, const void *right, void *clause_counts) {
    return ((const int *)clause_counts)[*(const int *)left] -
           ((const int *)clause_counts)[*(const int *)right];
}

static int compare_penalties(const void *left, const void *right, void *) {
    const ClauseCover *first = left, *second = right;
    return (first->penalty > second->penalty) - (first->penalty < second->penalty);
}

CoverList find_covers(const CoverProblem *problem, const ClauseList *clauses) {
    CoverSearch search = {.problem = problem, .clauses = clauses};
    for (int input = 0; input < problem->input_count; input++) {
        search.inputs_by_rarity[input] = input;
        for (size_t index = 0; index < clauses->count; index++)
            search.clause_counts[input] += (int)(clauses->items[index].covered_inputs >> input & 1);
        if (search.clause_counts[input] || !(problem->optional_inputs >> input & 1))
            search.required_inputs |= problem->positive_inputs & (InputSet)1 << input;
    }
    g_qsort_with_data(search.inputs_by_rarity, problem->input_count, sizeof(int), compare_rarities,
                      search.clause_counts);
    CoverList covers = {};
    for (size_t leader = 0; leader < MIN(clauses->count, MAX_LEADING_CLAUSES) && search.required_inputs;
         leader++)
        for (size_t index = 0; index < G_N_ELEMENTS(PREFERENCES) && !is_out_of_time(problem->language);
             index++) {
            search.preference = PREFERENCES[index];
            search.best = (ClauseCover){.penalty = INFINITY};
            extend_cover(&search, (ClauseCover){}, &clauses->items[leader], search.required_inputs, 0);
            if (search.best.count) {
                normalise_cover(&search, &search.best);
                add_distinct_cover(&covers, &search.best);
            }
        }
    g_qsort_with_data(covers.items, (int)covers.count, sizeof(ClauseCover), compare_penalties, nullptr);
    return covers;
}

static void separate_clause(GuardedClause *program, int count, int index, const GuardList *guards) {
    GuardedClause *clause = &program[index];
    RowSet other_rows = 0;
    for (int other = 0; other < count; other++)
        other_rows |= other == index ? 0 : (RowSet)program[other].covered_inputs;
    RowSet own_rows = (RowSet)clause->covered_inputs & ~other_rows;
    RowSet shared_rows = (RowSet)clause->covered_inputs & other_rows & clause->body.recursing_rows;
    if (!own_rows)
        return;
    const Guard *best = nullptr;
    int least_count = (__builtin_popcountll(shared_rows) + 3) / 4;
    for (const Guard *guard = guards->items;
         guard < guards->items + MIN(guards->count, MAX_SEPARATING_GUARDS); guard++) {
        int remaining_count = __builtin_popcountll(guard->rows & shared_rows);
        if (!(own_rows & ~guard->rows) && remaining_count < least_count &&
            clause->guard.count + guard->count <= MAX_CLAUSE_GUARDS) {
            best = guard;
            least_count = remaining_count;
        }
    }
    if (best) {
        clause->guard = join_guards(clause->guard, best);
        clause->covered_inputs = (RowSet)clause->covered_inputs & best->rows;
    }
}

void arrange_clauses(const ClauseCover *cover, const GuardList *guards, GuardedClause *program) {
    int count = 0;
    for (int is_recursive = 0; is_recursive <= 1; is_recursive++)
        for (int index = 0; index < cover->count; index++)
            if ((cover->clauses[index]->body.call_count > 0) == is_recursive)
                program[count++] = *cover->clauses[index];
    for (int index = count - 1; index >= 0; index--)
        separate_clause(program, count, index, guards);
}
