/* The Pareto front of random solutions, against the definition of dominance. */
#include "harness/suite.h"
#include "ilp/model/pareto_front.h"
#include "support/stats/random.h"

#include <stdlib.h>

constexpr int SEED_COUNT = 200;
constexpr int SOLUTION_COUNT = 30;
constexpr int MAX_SIZE = 8;
constexpr int BEHAVIOUR_COUNT = 10;

/* Larger programs tend to be cheaper, and ties are common. Odd seeds have description lengths too. Each tie
 * key is unique, and is also the content of the program. */
static GArray *make_random_solutions(uint64_t seed) {
    Random random = random_stream(seed, 0);
    GArray *solutions = solution_array_new();
    for (uint64_t tie_key = 1; tie_key <= SOLUTION_COUNT; tie_key++) {
        g_autoptr(GBytes) program = g_bytes_new(&tie_key, sizeof tie_key);
        Solution solution = {.score.tie_key = tie_key, .program = program};
        solution.size = 1 + (int)random_below(&random, MAX_SIZE);
        solution.score.cost = MAX_SIZE - solution.size + (double)random_below(&random, 6);
        solution.score.description_length = (int)random_below(&random, 1 + 2 * (seed % 2));
        solution.behaviour = random_below(&random, BEHAVIOUR_COUNT);
        solution_array_append(solutions, solution);
    }
    random_shuffle(&random, solutions->data, solutions->len, sizeof(Solution));
    return solutions;
}

/* Orders the random scores lexicographically, because each cost is below 100. */
static double get_rank(const Solution *solution) {
    return 100 * solution->score.description_length + solution->score.cost;
}

/* Returns true if one of the first `count` of `solutions` dominates `solution`. */
static bool is_dominated(const GArray *solutions, guint count, const Solution *solution) {
    for (guint index = 0; index < count; index++) {
        const Solution *other = get_solution(solutions, index);
        if (other->size <= solution->size && get_rank(other) <= get_rank(solution) &&
            (other->size < solution->size || get_rank(other) < get_rank(solution) ||
             other->score.tie_key < solution->score.tie_key))
            return true;
    }
    return false;
}

static ParetoFront make_front(const GArray *solutions, size_t solution_count) {
    ParetoFront front;
    pareto_front_init(&front, false, solution_count);
    for (guint index = 0; index < solutions->len; index++)
        pareto_front_offer(&front, *get_solution(solutions, index));
    return front;
}

/* Checks that `front` holds the non-dominated `solutions` of up to `max_size`, smallest first. */
static void check_front(const ParetoFront *front, const GArray *solutions, int max_size) {
    const Solution *last = nullptr;
    guint count = 0;
    int min_size = INT_MAX;
    for (int size = 1; size <= max_size; size++)
        for (guint index = 0; index < solutions->len; index++) {
            const Solution *expected = get_solution(solutions, index);
            if (expected->size != size || is_dominated(solutions, solutions->len, expected))
                continue;
            ck_assert_uint_lt(count, front->solutions->len);
            last = get_solution(front->solutions, count++);
            ck_assert(g_bytes_equal(last->program, expected->program));
            ck_assert_double_eq(get_rank(last), get_rank(expected));
            min_size = MIN(min_size, size);
        }
    ck_assert_uint_eq(front->solutions->len, count);
    ck_assert_ptr_eq(pareto_front_get_best(front), last);
    ck_assert_int_eq(pareto_front_get_min_size(front), min_size);
}

START_TEST(the_front_is_the_non_dominated_set_before_and_after_trimming) {
    for (int seed = 0; seed < SEED_COUNT; seed++) {
        g_autoptr(GArray) solutions = make_random_solutions(seed);
        ParetoFront front = make_front(solutions, 1);
        check_front(&front, solutions, MAX_SIZE);
        pareto_front_trim(&front, seed % MAX_SIZE);
        check_front(&front, solutions, seed % MAX_SIZE);
        pareto_front_clear(&front);
    }
}
END_TEST

START_TEST(a_solution_beats_the_bound_and_enters_unless_it_is_dominated) {
    for (int seed = 0; seed < SEED_COUNT; seed++) {
        g_autoptr(GArray) solutions = make_random_solutions(seed);
        ParetoFront front;
        pareto_front_init(&front, false, 1);
        for (guint index = 0; index < solutions->len; index++) {
            const Solution *solution = get_solution(solutions, index);
            bool expected = !is_dominated(solutions, index, solution);
            ck_assert(score_beats(solution->score, pareto_front_get_bound(&front, solution->size)) ==
                      expected);
            ck_assert(pareto_front_offer(&front, *solution) == expected);
        }
        pareto_front_clear(&front);
    }
}
END_TEST

static int compare_ranks(const void *one, const void *other) {
    double first = *(const double *)one, second = *(const double *)other;
    return (first > second) - (first < second);
}

/* Checks that `front->top_k` holds the best of each of the `expected_count` best behaviours in `solutions`.
 */
static void check_top_k(const ParetoFront *front, const GArray *solutions, guint expected_count) {
    double best_ranks[BEHAVIOUR_COUNT], sorted_ranks[BEHAVIOUR_COUNT];
    for (int behaviour = 0; behaviour < BEHAVIOUR_COUNT; behaviour++) {
        best_ranks[behaviour] = INFINITY;
        for (guint index = 0; index < solutions->len; index++)
            if (get_solution(solutions, index)->behaviour == (uint64_t)behaviour)
                best_ranks[behaviour] = MIN(best_ranks[behaviour], get_rank(get_solution(solutions, index)));
        sorted_ranks[behaviour] = best_ranks[behaviour];
    }
    qsort(sorted_ranks, BEHAVIOUR_COUNT, sizeof *sorted_ranks, compare_ranks);
    ck_assert_uint_eq(front->top_k->len, expected_count);
    for (guint index = 0; index < expected_count; index++) {
        const Solution *solution = get_solution(front->top_k, index);
        ck_assert_double_eq(get_rank(solution), sorted_ranks[index]);
        ck_assert_double_eq(get_rank(solution), best_ranks[solution->behaviour]);
        best_ranks[solution->behaviour] = INFINITY; /* so that a repeated behaviour fails */
    }
    Solution bound = {.score = pareto_front_get_bound(front, MAX_SIZE)};
    ck_assert_double_eq(get_rank(&bound), sorted_ranks[expected_count - 1]);
}

START_TEST(top_k_holds_the_cheapest_solutions_that_behave_differently) {
    for (int seed = 0; seed < SEED_COUNT; seed++) {
        g_autoptr(GArray) solutions = make_random_solutions(seed);
        guint solution_count = 2 + seed % 3;
        ParetoFront front = make_front(solutions, solution_count);
        check_top_k(&front, solutions, solution_count);
        check_front(&front, solutions, MAX_SIZE);
        pareto_front_clear(&front);
    }
}
END_TEST

START_TEST(unpacking_replaces_a_front_by_the_packed_one) {
    g_autoptr(GArray) solutions = make_random_solutions(1), others = make_random_solutions(2);
    ParetoFront front = make_front(solutions, 3), copy = make_front(others, 3);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    pareto_front_pack(&front, true, bytes);
    pareto_front_clear(&front);
    ck_assert_ptr_eq(pareto_front_unpack(&copy, (const char *)bytes->data), bytes->data + bytes->len);
    check_front(&copy, solutions, MAX_SIZE);
    check_top_k(&copy, solutions, 3);
    pareto_front_clear(&copy);
}
END_TEST

START_TEST(a_tabled_solution_competes_on_size_alone) {
    g_autoptr(GBytes) program = g_bytes_new_static("", 0);
    Solution plain = {.score.cost = 50, .size = 3, .program = program};
    Solution tabled = {.score.cost = 10, .size = 3, .is_tabled = true, .program = program};
    ParetoFront front;
    pareto_front_init(&front, false, 1);
    ck_assert(pareto_front_offer(&front, plain));
    ck_assert(!pareto_front_offer(&front, tabled));
    tabled.size = 2;
    tabled.score.cost = 90;
    ck_assert(pareto_front_offer(&front, tabled));
    ck_assert_uint_eq(front.solutions->len, 2);
    ck_assert_double_infinite(pareto_front_get_bound(&front, 2).cost);
    plain.size = 2;
    plain.score.cost = 100;
    ck_assert(pareto_front_offer(&front, plain));
    ck_assert_uint_eq(front.solutions->len, 2);
    ck_assert(!get_solution(front.solutions, 0)->is_tabled);
    pareto_front_clear(&front);
}
END_TEST

SUITE(pareto_front, the_front_is_the_non_dominated_set_before_and_after_trimming,
      a_solution_beats_the_bound_and_enters_unless_it_is_dominated,
      top_k_holds_the_cheapest_solutions_that_behave_differently,
      unpacking_replaces_a_front_by_the_packed_one, a_tabled_solution_competes_on_size_alone)
