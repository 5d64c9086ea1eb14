#include "ilp/model/pareto_front.h"

#include "support/util/bytes.h"

#include <assert.h>

static void clear_solution(gpointer solution) {
    g_bytes_unref(((Solution *)solution)->program);
}

GArray *solution_array_new(void) {
    GArray *solutions = g_array_new(false, false, sizeof(Solution));
    g_array_set_clear_func(solutions, clear_solution);
    return solutions;
}

static void insert_solution(GArray *solutions, guint index, Solution solution) {
    g_bytes_ref(solution.program);
    g_array_insert_val(solutions, index, solution);
}

void solution_array_append(GArray *solutions, Solution solution) {
    insert_solution(solutions, solutions->len, solution);
}

void solution_array_pack(const GArray *solutions, bool includes_programs, GByteArray *bytes) {
    g_autoptr(GBytes) empty = g_bytes_new_static("", 0);
    append_bytes(bytes, &solutions->len, sizeof solutions->len);
    for (guint index = 0; index < solutions->len; index++) {
        append_bytes(bytes, get_solution(solutions, index), sizeof(Solution));
        append_block(bytes, includes_programs ? get_solution(solutions, index)->program : empty);
    }
}

const char *solution_array_unpack(GArray *solutions, const char *bytes) {
    guint count;
    g_array_set_size(solutions, 0);
    for (bytes = unpack_bytes(bytes, &count, sizeof count); count > 0; count--) {
        Solution solution;
        bytes = unpack_bytes(bytes, &solution, sizeof solution);
        solution.program = unpack_block(&bytes);
        g_array_append_val(solutions, solution);
    }
    return bytes;
}

void pareto_front_init(ParetoFront *front, bool is_size_objective, size_t solution_count) {
    *front = (ParetoFront){is_size_objective, solution_count, solution_array_new(), solution_array_new()};
}

void pareto_front_clear(ParetoFront *front) {
    g_array_unref(front->solutions);
    g_array_unref(front->top_k);
}

void pareto_front_pack(const ParetoFront *front, bool includes_programs, GByteArray *bytes) {
    solution_array_pack(front->solutions, includes_programs, bytes);
    solution_array_pack(front->top_k, includes_programs, bytes);
}

const char *pareto_front_unpack(ParetoFront *front, const char *bytes) {
    return solution_array_unpack(front->top_k, solution_array_unpack(front->solutions, bytes));
}

const Solution *pareto_front_get_best(const ParetoFront *front) {
    return front->solutions->len ? get_solution(front->solutions, front->solutions->len - 1) : nullptr;
}

int pareto_front_get_min_size(const ParetoFront *front) {
    return front->solutions->len ? get_solution(front->solutions, 0)->size : INT_MAX;
}

static Score drop_tie_key(Score score) {
    return (Score){score.description_length, score.cost, 0};
}

/* A tabled program competes on size alone, so it bounds no other cost. */
static Score get_front_bound(const ParetoFront *front, int size) {
    Score bound = NO_BOUND;
    for (guint index = 0; index < front->solutions->len; index++) {
        const Solution *solution = get_solution(front->solutions, index);
        if (solution->size <= size &&
            (!solution->is_tabled || (front->is_size_objective && solution->size < size)))
            bound = solution->size == size ? solution->score : drop_tie_key(solution->score);
    }
    return bound;
}

Score pareto_front_get_bound(const ParetoFront *front, int size) {
    if (front->solution_count <= 1)
        return get_front_bound(front, size);
    guint count = front->top_k->len;
    return count < front->solution_count ? NO_BOUND
                                         : drop_tie_key(get_solution(front->top_k, count - 1)->score);
}

static void offer_to_top_k(ParetoFront *front, Solution solution) {
    GArray *top_k = front->top_k;
    guint rank = 0;
    for (; rank < top_k->len && compare_scores(get_solution(top_k, rank)->score, solution.score) <= 0; rank++)
        if (get_solution(top_k, rank)->behaviour == solution.behaviour)
            return;
    for (guint index = rank; index < top_k->len; index++)
        if (get_solution(top_k, index)->behaviour == solution.behaviour)
            g_array_remove_index(top_k, index);
    insert_solution(top_k, rank, solution);
    g_array_set_size(top_k, MIN(top_k->len, front->solution_count));
}

static bool dominates(const Solution *added, const Solution *old) {
    int sign = compare_scores(old->score, added->score);
    if (added->is_tabled)
        return old->size > added->size && (old->is_tabled || sign >= 0);
    return old->is_tabled ? old->size >= added->size || sign <= 0 : old->size >= added->size && sign >= 0;
}

bool pareto_front_offer(ParetoFront *front, Solution solution) {
    GArray *solutions = front->solutions;
    if (front->solution_count > 1)
        offer_to_top_k(front, solution);
    if (solution.is_tabled ? pareto_front_get_min_size(front) <= solution.size
                           : !score_beats(solution.score, get_front_bound(front, solution.size)))
        return false;
    for (guint index = solutions->len; index-- > 0;)
        if (dominates(&solution, get_solution(solutions, index)))
            g_array_remove_index(solutions, index);
    guint position = 0;
    while (position < solutions->len && get_solution(solutions, position)->size < solution.size)
        position++;
    assert(position == solutions->len || get_solution(solutions, position)->size > solution.size);
    insert_solution(solutions, position, solution);
    return true;
}

static void remove_larger(GArray *solutions, int max_size) {
    for (guint index = solutions->len; index-- > 0;)
        if (get_solution(solutions, index)->size > max_size)
            g_array_remove_index(solutions, index);
}

void pareto_front_trim(ParetoFront *front, int max_size) {
    remove_larger(front->solutions, max_size);
    remove_larger(front->top_k, max_size);
}
