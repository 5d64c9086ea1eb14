#include "analysis/complexity/growth.h"
#include "harness/suite.h"
#include "support/util/files.h"

#include <glib/gstdio.h>

static const char NAIVE_REVERSE[] = "f([], []). f([X|Xs], Zs) :- f(Xs, Ys), append(Ys, [X], Zs).";
static const char FAST_REVERSE[] = "f(Xs, Ys) :- reverse(Xs, Ys).";

static void load_task(const char *task) {
    g_autofree char *path = nullptr;
    g_close(g_file_open_tmp("XXXXXX.pl", &path, nullptr), nullptr);
    ck_assert(replace_file(path, task, strlen(task), nullptr));
    g_autoptr(GError) error = nullptr;
    ck_assert_msg(growth_load_task(json_pack("[s]", path), 1, &error), "%s", error ? error->message : "");
    g_unlink(path);
}

static void expect_class(const char *program, const char *class) {
    g_autoptr(Growth) growth = growth_estimate(program, 1);
    ck_assert_str_eq(growth->complexity.class, class);
}

START_TEST(programs_are_measured_one_after_another_on_samples) {
    load_task("sample(N, f(List, _)) :- numlist(1, N, List).");
    expect_class(NAIVE_REVERSE, "n^2");
    expect_class(FAST_REVERSE, "n");
    expect_class("f(_, _) :- throw(oops).", "unknown");
}
END_TEST

/* The cost is 200 n + n^2 / 4, which looks linear on the first sizes. */
START_TEST(estimate_detects_a_small_higher_order_term) {
    load_task("sample(N, f(N)). down(0) :- !. down(N) :- succ(M, N), down(M).");
    expect_class("f(0) :- !. f(N) :- down(100), K is N // 4, down(K), succ(M, N), f(M).", "n^2");
}
END_TEST

START_TEST(examples_replace_samples_if_their_size_range_is_wide) {
    load_task(
        "functional. pos(f(Xs, Ys)) :- member(N, [3, 5, 9, 14, 20, 31]), numlist(1, N, Xs), reverse(Xs, "
        "Ys).");
    expect_class(NAIVE_REVERSE, "n^2");
    expect_class(FAST_REVERSE, "n");
}
END_TEST

START_TEST(examples_of_similar_sizes_give_no_class) {
    load_task("pos(f(Xs, Ys)) :- between(5, 10, N), numlist(1, N, Xs), reverse(Xs, Ys).");
    expect_class(NAIVE_REVERSE, "unknown");
}
END_TEST

SUITE(growth, programs_are_measured_one_after_another_on_samples, estimate_detects_a_small_higher_order_term,
      examples_replace_samples_if_their_size_range_is_wide, examples_of_similar_sizes_give_no_class)
