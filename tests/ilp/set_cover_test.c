/* The clause pool and the whole set cover strategy, against an enumeration of all subsets of the clauses. */
#include "harness/suite.h"
#include "ilp/fact_backend.h"
#include "ilp/model/problem_analysis.h"
#include "ilp/solver/metaopt.h"
#include "ilp/strategy/set_cover/clause_pool.h"
#include "ilp/strategy/set_cover/set_cover.h"
#include "support/stats/random.h"

constexpr int SEED_COUNT = 200;
constexpr int PREDICATE_COUNT = 5;
constexpr int CLAUSE_COUNT = PREDICATE_COUNT * (PREDICATE_COUNT + 1) / 2; /* of one or two literals */
constexpr int64_t NO_TICK_LIMIT = INT64_MAX / 2;

typedef unsigned __int128 ExampleSet;

typedef struct {
    int size;
    ExampleSet positives, negatives; /* that it proves */
} Coverage;

typedef struct {
    int positive_count, negative_count;
    bool is_noisy;
    Coverage clauses[CLAUSE_COUNT];
} Instance;

static int count_members(ExampleSet examples) {
    return __builtin_popcountg(examples);
}

static Coverage merge_coverage(Coverage one, Coverage other) {
    return (Coverage){one.size + other.size, one.positives | other.positives,
                      one.negatives | other.negatives};
}

/* Returns the size plus the errors, or INT_MAX if there are errors and no noise. */
static int get_length(const Instance *instance, Coverage cover) {
    int error_count =
        instance->positive_count - count_members(cover.positives) + count_members(cover.negatives);
    return error_count && !instance->is_noisy ? INT_MAX : cover.size + error_count;
}

/* Returns the minimum length of `cover` with any subset of the clauses from `index` on. */
static int enumerate_subsets(const Instance *instance, int index, Coverage cover) {
    if (index == CLAUSE_COUNT)
        return get_length(instance, cover);
    int excluded = enumerate_subsets(instance, index + 1, cover);
    int included = enumerate_subsets(instance, index + 1, merge_coverage(cover, instance->clauses[index]));
    return MIN(excluded, included);
}

static int find_min_length(const Instance *instance) {
    return enumerate_subsets(instance, 0, (Coverage){});
}

static ExampleSet make_random_set(Random *random, int count, double probability) {
    ExampleSet examples = 0;
    for (int index = 0; index < count; index++)
        examples |= (ExampleSet)random_bernoulli(random, probability) << index;
    return examples;
}

/* Odd seeds have noise. The numbers of positives lie on both sides of the word size. */
static Instance make_random_instance(int seed) {
    static const int positive_counts[] = {6, 12, 20, 63, 64, 65, 100};
    Random random = random_stream(seed, 0);
    Instance instance = {positive_counts[seed % G_N_ELEMENTS(positive_counts)], 20, .is_noisy = seed % 2};
    for (int index = 0; index < CLAUSE_COUNT; index++) {
        Coverage *clause = &instance.clauses[index];
        clause->size = 2 + (int)random_below(&random, 4);
        clause->positives = make_random_set(&random, instance.positive_count, 0.09 * clause->size);
        clause->negatives = make_random_set(&random, instance.negative_count, instance.is_noisy ? 0.08 : 0);
    }
    return instance;
}

/* Offers each clause as the strategy does. A pool clause's `head` holds its index in the instance. */
static ClausePool make_pool(const Instance *instance, int64_t *tick_count) {
    ClausePool pool;
    pool_init(&pool, instance->positive_count, instance->negative_count, instance->is_noisy, tick_count);
    for (int index = 0; index < CLAUSE_COUNT; index++) {
        const Coverage *clause = &instance->clauses[index];
        uint64_t examples[3] = {(uint64_t)clause->positives, (uint64_t)(clause->positives >> 64)};
        examples[pool.positive_words] = (uint64_t)clause->negatives;
        if (!pool_dominates(&pool, examples, clause->size))
            pool_add(&pool, &(PartialClause){.head = index, .length = clause->size - 1}, examples);
    }
    return pool;
}

/* Returns the best cover that is shorter than `length_limit`, after checking its length. Its `clauses` are
 * invalid. */
static SetCover find_cover(const Instance *instance, int length_limit, int64_t tick_limit) {
    int64_t tick_count = 0;
    ClausePool pool = make_pool(instance, &tick_count);
    SetCover cover = pool_find_best_cover(&pool, length_limit, &tick_limit);
    Coverage merged = {};
    for (int index = 0; index < cover.count; index++)
        merged = merge_coverage(merged, instance->clauses[cover.clauses[index]->clause.head]);
    ck_assert_int_eq(cover.length, cover.found ? get_length(instance, merged) : length_limit);
    pool_clear(&pool);
    return cover;
}

START_TEST(the_best_cover_is_as_short_as_the_best_subset) {
    int feasible_count = 0;
    for (int seed = 0; seed < SEED_COUNT; seed++) {
        Instance instance = make_random_instance(seed);
        int expected = find_min_length(&instance);
        SetCover cover = find_cover(&instance, INT_MAX, NO_TICK_LIMIT);
        ck_assert_int_eq(cover.length, expected);
        ck_assert_int_eq(cover.lower_bound, expected);
        ck_assert(cover.found == (expected < INT_MAX));
        ck_assert(!find_cover(&instance, expected, NO_TICK_LIMIT).found);
        feasible_count += !instance.is_noisy && cover.found;
    }
    ck_assert(feasible_count > 0 && feasible_count < SEED_COUNT / 2);
}
END_TEST

START_TEST(the_bounds_enclose_the_optimum_when_the_ticks_run_out) {
    int suboptimal_count = 0;
    for (int seed = 0; seed < SEED_COUNT; seed++) {
        Instance instance = make_random_instance(seed);
        int expected = find_min_length(&instance);
        SetCover cover = find_cover(&instance, INT_MAX, 0);
        ck_assert_int_le(cover.lower_bound, expected);
        ck_assert_int_ge(cover.length, expected);
        suboptimal_count += cover.length > expected;
    }
    ck_assert_int_gt(suboptimal_count, 0);
}
END_TEST

/* A clause of size 0 that proves `proved` turns the question into one about a whole cover. */
START_TEST(a_clause_is_completed_within_the_size_of_the_best_subset) {
    for (int seed = 0; seed < SEED_COUNT; seed += 2) {
        Instance instance = make_random_instance(seed);
        Random random = random_stream(seed, 1);
        ExampleSet proved = make_random_set(&random, instance.positive_count, 0.7);
        int size = enumerate_subsets(&instance, 0, (Coverage){.positives = proved});
        uint64_t examples[] = {(uint64_t)proved, (uint64_t)(proved >> 64)};
        int64_t tick_count = 0;
        ClausePool pool = make_pool(&instance, &tick_count);
        ck_assert(pool_covers_complement(&pool, examples, instance.positive_count, size) == (size < INT_MAX));
        ck_assert(!pool_covers_complement(&pool, examples, instance.positive_count, size - 1));
        pool_clear(&pool);
    }
}
END_TEST

/* The examples are integers, the positives first. The body of a clause is one or two unary `predicates`. */
static Problem *make_problem(const Instance *instance, const Coverage *predicates) {
    Problem *problem = fact_problem_new(1, PREDICATE_COUNT, &size_objective);
    problem->is_noisy = instance->is_noisy;
    for (int number = 0; number < instance->positive_count + instance->negative_count; number++) {
        add_example(problem, number < instance->positive_count ? EXAMPLE_POSITIVE : EXAMPLE_NEGATIVE,
                    &number);
        for (int index = 0; index < PREDICATE_COUNT; index++)
            if ((predicates[index].positives | predicates[index].negatives << instance->positive_count) >>
                    number &
                1)
                add_fact(problem, (Fact){FIRST_BACKGROUND_SYMBOL + index, .arguments = {number}});
    }
    problem->modes = problem_allocate(problem, Modes, 1);
    *problem->modes =
        (Modes){.declarations = problem_allocate(problem, ModeDeclaration, problem->symbol_count),
                .max_variables = 1,
                .max_body = 2,
                .max_clauses = CLAUSE_COUNT,
                .max_literals = 3 * CLAUSE_COUNT};
    for (int symbol = 0; symbol < problem->symbol_count; symbol++)
        problem->modes->declarations[symbol] =
            (ModeDeclaration){.arity = 1, .types = {ANY_TYPE}, .max_uses = 2};
    derive_problem_properties(problem);
    return problem;
}

/* Returns the length of the solver's best program, or INT_MAX, after checking that the set cover found it. */
static int solve_problem(const Problem *problem) {
    Solver *solver = solver_new(problem, (Settings){.max_size = -1,
                                                    .inference_limit = 100'000,
                                                    .timeout_seconds = INFINITY,
                                                    .job_count = 1,
                                                    .memory_bytes = 1 << 30,
                                                    .solution_count = 1});
    ck_assert_ptr_nonnull(solver->strategies[STRATEGY_SET_COVER]);
    run_metaopt(solver);
    const Solution *best = pareto_front_get_best(&solver->context->front);
    int length = best ? (int)best->score.cost : INT_MAX;
    ck_assert_int_eq(set_cover_get_bounds(solver->strategies[STRATEGY_SET_COVER]).length, length);
    solver_free(solver);
    return length;
}

/* Sets the clauses of `instance` to the conjunctions of `predicates`, checks the solver's result against the
 * best subset of them, and returns its length. */
static int check_solver(Instance instance, const Coverage *predicates) {
    Coverage *clause = instance.clauses;
    for (int index = 0; index < PREDICATE_COUNT; index++)
        for (int other = 0; other <= index; other++)
            *clause++ =
                (Coverage){other == index ? 2 : 3, predicates[index].positives & predicates[other].positives,
                           predicates[index].negatives & predicates[other].negatives};
    Problem *problem = make_problem(&instance, predicates);
    int length = solve_problem(problem);
    ck_assert_int_eq(length, find_min_length(&instance));
    fact_problem_free(problem);
    return length;
}

START_TEST(the_solver_finds_the_shortest_union_of_conjunctions) {
    int union_count = 0;
    for (int seed = 0; seed < SEED_COUNT; seed++) {
        Random random = random_stream(seed, 0);
        Instance instance = {seed % 2 ? 24 : 6, seed % 2 ? 24 : 4, .is_noisy = seed % 2};
        Coverage predicates[PREDICATE_COUNT] = {};
        for (int index = 0; index < PREDICATE_COUNT; index++) {
            predicates[index].positives = make_random_set(&random, instance.positive_count, 0.55);
            predicates[index].negatives = make_random_set(&random, instance.negative_count, 0.25);
        }
        int length = check_solver(instance, predicates);
        union_count += !instance.is_noisy && length > 3 && length < INT_MAX;
    }
    ck_assert_int_gt(union_count, 0);
}
END_TEST

/* The union of the first two predicates has four literals, and the conjunction of the next two has three. */
START_TEST(a_larger_clause_replaces_a_cover_that_is_one_literal_longer) {
    Coverage predicates[PREDICATE_COUNT] = {{.positives = 0b01},
                                            {.positives = 0b10},
                                            {.positives = 0b11, .negatives = 0b01},
                                            {.positives = 0b11, .negatives = 0b10}};
    ck_assert_int_eq(check_solver((Instance){.positive_count = 2, .negative_count = 2}, predicates), 3);
}
END_TEST

SUITE(set_cover, the_best_cover_is_as_short_as_the_best_subset,
      the_bounds_enclose_the_optimum_when_the_ticks_run_out,
      a_clause_is_completed_within_the_size_of_the_best_subset,
      the_solver_finds_the_shortest_union_of_conjunctions,
      a_larger_clause_replaces_a_cover_that_is_one_literal_longer)
