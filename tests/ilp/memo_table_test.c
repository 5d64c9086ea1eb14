/* The memo table over two arithmetic relations, whose answers follow from their definitions. */
#include "harness/suite.h"
#include "ilp/background/memo_table.h"
#include "ilp/fact_backend.h"
#include "ilp/model/problem_analysis.h"

/* The ground calls over 1 .. MAX_NUMBER are enough to make the hash table grow. */
constexpr int MAX_NUMBER = 24;
constexpr int64_t INFERENCE_LIMIT = 100'000;

enum { DIVIDES = FIRST_BACKGROUND_SYMBOL, SUCCESSOR };

/* An argument is a positive integer or one of these variables. */
enum { SECOND_VARIABLE = -1, FIRST_VARIABLE };

typedef struct {
    Problem *problem;
    FactBackend *backend;
    Counters counters;
    MemoTable memo;
} Fixture;

static bool is_related(int symbol, int first, int second) {
    return symbol == DIVIDES ? second % first == 0 : second == first + 1;
}

/* With `declares_facts`, the memo table knows that the predicates have only facts. */
static Fixture *fixture_new(bool declares_facts) {
    Fixture *fixture = g_new0(Fixture, 1);
    Problem *problem = fixture->problem = fact_problem_new(2, 2, &tree_objective);
    fixture->backend = get_fact_backend(problem);
    for (int symbol = DIVIDES; symbol <= SUCCESSOR; symbol++)
        for (int first = 1; first <= MAX_NUMBER; first++)
            for (int second = 1; second <= MAX_NUMBER; second++)
                if (is_related(symbol, first, second)) {
                    add_fact(problem, (Fact){symbol, .arguments = {first, second}});
                    problem->symbols[symbol].fact_count += declares_facts;
                }
    derive_problem_properties(problem);
    memo_init(&fixture->memo, problem, &fixture->counters);
    return fixture;
}

static void fixture_free(Fixture *fixture) {
    memo_clear(&fixture->memo);
    fact_problem_free(fixture->problem);
    g_free(fixture);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fixture, fixture_free)

static Term make_argument(int argument) {
    return argument > 0 ? make_integer(argument) : term_make_variable(-argument);
}

static MemoEntry *find_entry(Fixture *fixture, int symbol, int first, int second) {
    Term arguments[] = {make_argument(first), make_argument(second)};
    uint32_t variable_count =
        second == SECOND_VARIABLE ? 2 : first == FIRST_VARIABLE || second == FIRST_VARIABLE;
    return memo_find(&fixture->memo, symbol, hash_arguments(2, arguments), 2, arguments, variable_count);
}

/* Returns the value of `argument` in `answer`. */
static int get_value(const Answer *answer, int argument) {
    return argument > 0 ? argument : term_get_integer(answer->values[-argument]);
}

/* Completes the call, and checks that its answers are the matching pairs in lexicographic order. */
static void check_answers(Fixture *fixture, int symbol, int first, int second) {
    MemoEntry *entry = find_entry(fixture, symbol, first, second);
    memo_complete(&fixture->memo, entry, INFERENCE_LIMIT);
    ck_assert_int_eq(entry->status, CALL_EXHAUSTED);
    uint32_t answer_count = 0;
    for (int left = 1; left <= MAX_NUMBER; left++)
        for (int right = 1; right <= MAX_NUMBER; right++) {
            if (!is_related(symbol, left, right) || (first > 0 && left != first) ||
                (second > 0 && right != second) || (first == second && left != right))
                continue;
            ck_assert_uint_lt(answer_count, entry->count);
            const Answer *answer = memo_entry_get_answer(entry, answer_count++);
            ck_assert_int_eq(get_value(answer, first), left);
            ck_assert_int_eq(get_value(answer, second), right);
        }
    ck_assert_uint_eq(entry->count, answer_count);
}

/* Each argument is a number or a variable, and two variables are equal or distinct. */
constexpr int VARIANT_COUNT = 2 * ((MAX_NUMBER + 1) * (MAX_NUMBER + 1) + 1);

static void check_every_variant(Fixture *fixture) {
    for (int symbol = DIVIDES; symbol <= SUCCESSOR; symbol++) {
        check_answers(fixture, symbol, FIRST_VARIABLE, SECOND_VARIABLE);
        for (int first = FIRST_VARIABLE; first <= MAX_NUMBER; first++)
            for (int second = FIRST_VARIABLE; second <= MAX_NUMBER; second++)
                check_answers(fixture, symbol, first, second);
    }
}

START_TEST(calls_the_backend_once_for_each_variant_until_eviction) {
    g_autoptr(Fixture) fixture = fixture_new(false);
    check_every_variant(fixture);
    check_every_variant(fixture);
    ck_assert_int_eq(fixture->backend->call_count, VARIANT_COUNT);
    ck_assert_int_eq(fixture->counters.memo_hits, VARIANT_COUNT);
    size_t byte_count = memo_count_bytes(&fixture->memo);
    memo_evict(&fixture->memo);
    ck_assert_uint_lt(memo_count_bytes(&fixture->memo), byte_count);
    check_every_variant(fixture);
    ck_assert_int_eq(fixture->backend->call_count - VARIANT_COUNT, VARIANT_COUNT);
}
END_TEST

/* For each predicate, one call lists the facts, and one has a repeated variable, which no index handles. */
START_TEST(a_copy_of_the_facts_answers_without_the_backend) {
    g_autoptr(Fixture) fixture = fixture_new(true);
    check_every_variant(fixture);
    ck_assert_int_eq(fixture->backend->call_count, 4);
}
END_TEST

START_TEST(calls_with_equal_hashes_get_separate_entries) {
    g_autoptr(Fixture) fixture = fixture_new(false);
    Term arguments[][2] = {{make_integer(2), make_integer(4)}, {make_integer(2), make_integer(5)}};
    MemoEntry *entries[2];
    for (int index = 0; index < 2; index++)
        entries[index] = memo_find(&fixture->memo, DIVIDES, 0, 2, arguments[index], 0);
    ck_assert_ptr_ne(entries[0], entries[1]);
    for (int index = 0; index < 2; index++)
        ck_assert_ptr_eq(memo_find(&fixture->memo, DIVIDES, 0, 2, arguments[index], 0), entries[index]);
}
END_TEST

START_TEST(a_predicate_that_is_not_memoised_is_called_each_time) {
    g_autoptr(Fixture) fixture = fixture_new(false);
    fixture->problem->symbols[DIVIDES].is_memoised = false;
    for (int call_count = 1; call_count <= 3; call_count++) {
        check_answers(fixture, DIVIDES, FIRST_VARIABLE, 12);
        ck_assert_int_eq(fixture->backend->call_count, call_count);
    }
}
END_TEST

/* Fact n of SUCCESSOR is reached after 1 + 100 n inferences. */
START_TEST(a_call_that_hit_the_limit_continues_under_a_higher_one) {
    g_autoptr(Fixture) fixture = fixture_new(false);
    fixture->backend->inferences_per_fact = 100;
    MemoEntry *entry = find_entry(fixture, SUCCESSOR, FIRST_VARIABLE, SECOND_VARIABLE);
    memo_complete(&fixture->memo, entry, 550);
    ck_assert_int_eq(entry->status, CALL_LIMIT_REACHED);
    ck_assert_uint_eq(entry->count, 5);
    check_answers(fixture, SUCCESSOR, FIRST_VARIABLE, SECOND_VARIABLE);
    for (uint32_t index = 0; index < entry->count; index++)
        ck_assert_int_eq(memo_entry_get_answer(entry, index)->header.inference_count, 1 + 100 * (index + 1));
}
END_TEST

START_TEST(only_the_first_cut_off_call_of_a_predicate_is_reported) {
    g_autoptr(Fixture) fixture = fixture_new(false);
    fixture->backend->inferences_per_fact = 100;
    for (int index = 0; index < 6; index++) {
        MemoEntry *entry = find_entry(fixture, DIVIDES, 1 + index % 3, FIRST_VARIABLE);
        memo_complete(&fixture->memo, entry, 550);
        memo_report_cut_off(&fixture->memo, entry);
    }
    ck_assert_int_eq(fixture->memo.usage[DIVIDES].cut_off_count, 3);
    ck_assert_int_eq(fixture->backend->cut_off_count, 1);
}
END_TEST

START_TEST(prefetching_answers_new_calls_in_one_batch) {
    g_autoptr(Fixture) fixture = fixture_new(false);
    /* Only a predicate that has been called before is batched. */
    check_answers(fixture, DIVIDES, 1, 1);
    check_answers(fixture, SUCCESSOR, 1, 1);
    MemoEntry *entries[] = {find_entry(fixture, DIVIDES, 5, FIRST_VARIABLE),
                            find_entry(fixture, DIVIDES, 5, 7),
                            find_entry(fixture, SUCCESSOR, 5, FIRST_VARIABLE)};
    for (int repetition = 0; repetition < 2; repetition++)
        memo_prefetch(&fixture->memo, entries, G_N_ELEMENTS(entries), INFERENCE_LIMIT);
    check_answers(fixture, DIVIDES, 5, FIRST_VARIABLE);
    check_answers(fixture, DIVIDES, 5, 7);
    check_answers(fixture, SUCCESSOR, 5, FIRST_VARIABLE);
    ck_assert_int_eq(fixture->backend->batch_count, 1);
    ck_assert_int_eq(fixture->backend->call_count, 2 + G_N_ELEMENTS(entries));
}
END_TEST

START_TEST(a_second_answer_invalidates_the_assumptions_once) {
    g_autoptr(Fixture) fixture = fixture_new(false);
    check_answers(fixture, DIVIDES, MAX_NUMBER, FIRST_VARIABLE);
    ck_assert_uint_eq(memo_update_assumptions(&fixture->memo), 0);
    check_answers(fixture, DIVIDES, MAX_NUMBER / 2, FIRST_VARIABLE);
    ck_assert_uint_eq(memo_update_assumptions(&fixture->memo), OBSERVED_MULTIPLE_ANSWERS);
    check_answers(fixture, DIVIDES, 1, FIRST_VARIABLE);
    ck_assert_uint_eq(memo_update_assumptions(&fixture->memo), 0);
}
END_TEST

SUITE(memo_table, calls_the_backend_once_for_each_variant_until_eviction,
      a_copy_of_the_facts_answers_without_the_backend, calls_with_equal_hashes_get_separate_entries,
      a_predicate_that_is_not_memoised_is_called_each_time,
      a_call_that_hit_the_limit_continues_under_a_higher_one,
      only_the_first_cut_off_call_of_a_predicate_is_reported, prefetching_answers_new_calls_in_one_batch,
      a_second_answer_invalidates_the_assumptions_once)
