#include "graph/rewriting/support.h"
#include "harness/suite.h"

typedef struct {
    const char *program, *host, *expected; /* a host, or a part of the message */
} ProgramCase;

/* A rule that relabels one node. */
#define RELABEL(variables, left, right, where)                                                               \
    "Main = r! r(" variables ") [(a, " left ")|] => [(a, " right " # red)|] interface = {a} " where

/* Rules on a node that holds a number. */
#define COUNTER                                                                                              \
    " inc(n:int) [(a, n)|] => [(a, n + 1)|] interface = {a}"                                                 \
    " small(n:int) [(a, n)|] => [(a, n)|] interface = {a} where n < 3"                                       \
    " double(n:int) [(a, n)|] => [(a, 2 * n)|] interface = {a}"

static RewriteResult run_program(const GraphProgram *program, Host *host, RewriteLimits limits) {
    g_autoptr(Gp2Interpreter) interpreter = interpreter_new(program, limits);
    Random random = random_stream(1, 0);
    return interpreter_run(interpreter, host, &random);
}

static void check_cases(const ProgramCase *cases, size_t count) {
    const RewriteLimits limits = {100000, .bytes = 1 << 20};
    for (const ProgramCase *test_case = cases; test_case < cases + count; test_case++) {
        g_autoptr(GraphProgram) program = load_test_program(test_case->program);
        g_autoptr(Host) host = load_test_host(test_case->host);
        RewriteResult result = run_program(program, host, limits);
        g_autofree char *reason = format_failure_reason(program, limits, &result);
        g_autoptr(GString) text = g_string_new(nullptr);
        append_host_text(text, host, nullptr);
        g_autoptr(Host) expected =
            *test_case->expected == '[' ? load_test_host(test_case->expected) : nullptr;
        ck_assert_msg(expected ? result.succeeded && is_isomorphic_to(host, expected)
                               : !result.succeeded && strstr(reason, test_case->expected),
                      "%s gives %s", test_case->program, result.succeeded ? text->str : reason);
    }
}

START_TEST(labels_are_matched_and_computed) {
    static const ProgramCase cases[] = {
        {RELABEL("x:list; i:int; t:atom", "t:x:i", "i:x:t:length(x)", ""),
         "[(0, \"a\":1:2:3) (1, 7:8) (2, 9)|]", "[(0, 3:1:2:\"a\":2 # red) (1, 8:7:0 # red) (2, 9)|]"},
        {RELABEL("s:string; c,d:char", "c.\"-\".s.d", "d.s.c:length(s)", ""),
         "[(0, \"a-bcd\") (1, \"a-b\") (2, \"a-\")|]",
         "[(0, \"dbca\":2 # red) (1, \"ba\":0 # red) (2, \"a-\")|]"},
        {RELABEL("i:int", "i:-2", "i/2 : -i/2 : 1+2*3-4-1 : -(1+i)", ""), "[(0, -7:-2)|]",
         "[(0, -3:3:2:6 # red)|]"},
        {RELABEL("t:atom", "t", "length(t)", ""), "[(0, 345) (1, \"abcd\")|]",
         "[(0, 1 # red) (1, 4 # red)|]"},
        {RELABEL("i:int", "i", "bound(i, 0, 5):rand_int(i, i)", ""), "[(0, -3) (1, 9)|]",
         "[(0, 0:-3 # red) (1, 5:9 # red)|]"},
        {RELABEL("x:list", "x", "x", "where char(x) or int(x) and not x = 1"),
         "[(0, \"a\") (1, \"ab\") (2, 1) (3, 2) (4, 2:2) (5, empty)|]",
         "[(0, \"a\" # red) (1, \"ab\") (2, 1) (3, 2 # red) (4, 2:2) (5, empty)|]"},
        {RELABEL("i,j:int", "i:j", "i", "where j != 0 and (i + 1) / j >= 2"), "[(0, 1:0) (1, 3:2)|]",
         "[(0, 1:0) (1, 3 # red)|]"},
        /* The encodings of these integers contain the bytes of the tag and of a quote. */
        {RELABEL("x:list; t:atom", "x:t", "t:x", ""), "[(0, \"i\":34:105:572662306) (1, -2147483648:\"\")|]",
         "[(0, 572662306:\"i\":34:105 # red) (1, \"\":-2147483648 # red)|]"},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}
END_TEST

START_TEST(rules_change_marks_roots_and_edges) {
    static const ProgramCase cases[] = {
        {"Main = r! r() [(a, empty # any)|] => [(a, 1 # any)|] interface = {a}",
         "[(0, empty) (1, empty # blue)|]", "[(0, empty) (1, 1 # blue)|]"},
        {"Main = r r() [(a(R), 1) (b, 2) (c, 3)|] => [(a, 1) (b(R), 2) (c, 3)|] interface = {a, b, c}",
         "[(0(R), 1) (1, 2) (2(R), 3) (3, 1)|]", "[(0, 1) (1(R), 2) (2(R), 3) (3, 1)|]"},
        {"Main = r r() [(a, 1) (b, 2)|(e(B), a, b, empty)] => [(a, 1) (b, 2)|(f(B), b, a, 5)] interface = "
         "{a, b}",
         "[(0, 1) (1, 2)|(0, 1, 0, empty)]", "[(0, 1) (1, 2)|(0, 1, 0, 5)]"},
        {"Main = r r() [(a, 1) (b, 2)|(e, a, b, 0 # any)] => [(a, 1) (b, 2)|(e, b, a, 0 # any)] interface = "
         "{a, b}",
         "[(0, 1) (1, 2)|(0, 0, 1, 0 # dashed)]", "[(0, 1) (1, 2)|(0, 1, 0, 0 # dashed)]"},
        {"Main = r! r(x:list) [(a, x)|] => [|] interface = {}", "[(0, 1) (1, 2) (2, 3)|(0, 1, 2, empty)]",
         "[(1, 2) (2, 3)|(0, 1, 2, empty)]"},
        {"Main = r r() [(a, 0)|(e, a, a, 0)] => [(a, indeg(a):outdeg(a))|] interface = {a}",
         "[(0, 0) (1, 1)|(0, 0, 0, 0) (1, 0, 1, 0)]", "[(0, 1:2) (1, 1)|(1, 0, 1, 0)]"},
        {"Main = r! r(n:int) [(a, 1) (b, 2)|(e0, a, b, n) (e0, b, a, n)] => [(a, 1) (b, 2)|] interface = {a, "
         "b}",
         "[(0, 1) (1, 2)|(0, 0, 1, 7) (0, 1, 0, 7) (1, 0, 1, 8)]", "[(0, 1) (1, 2)|(1, 0, 1, 8)]"},
        {"Main = r r() [(a, 1) (b, 2)|] => [(a, 3) (b, 2)|] interface = {a, b} where edge(a, b, 7 # any) and "
         "not edge(a, b, 7 # red)",
         "[(0, 1) (1, 2)|(0, 0, 1, 7)]", "[(0, 3) (1, 2)|(0, 0, 1, 7)]"},
        {"Main = path; path path(bound:int) [<1, -2> | |] => [(1(R), \"new\" <0.5, -1.0e3>)|] interface = {}",
         "[<1.0, 2.0> | |]", "[(0(R), \"new\") (1(R), \"new\")|]"},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}
END_TEST

START_TEST(commands_commit_or_roll_back_their_changes) {
    static const ProgramCase cases[] = {
        {"Main = if (inc; inc) then double else fail" COUNTER, "[(0, 5)|]", "[(0, 10)|]"},
        {"Main = if (inc; small) else double" COUNTER, "[(0, 5)|]", "[(0, 10)|]"},
        {"Main = try inc then double" COUNTER, "[(0, 5)|]", "[(0, 12)|]"},
        {"Main = try (inc; small) then inc else double" COUNTER, "[(0, 5)|]", "[(0, 10)|]"},
        {"Main = (inc; small)!" COUNTER, "[(0, 0)|]", "[(0, 2)|]"},
        {"Main = (inc; try small else break)!" COUNTER, "[(0, 0)|]", "[(0, 3)|]"},
        {"Main = (small; (inc; break; inc)!)!" COUNTER, "[(0, 0)|]", "[(0, 3)|]"},
        {"Main = (inc; Stop)! Stop = if small then skip else break" COUNTER, "[(0, 0)|]", "[(0, 3)|]"},
        {"Main = try ((small; inc)!; try double; fail)" COUNTER, "[(0, 0)|]", "[(0, 0)|]"},
        {"Main = {small, inc}; {small, double}" COUNTER, "[(0, 3)|]", "[(0, 8)|]"},
        {"Main = P; inc P = [inc() [|] => [(a, \"local\")|] interface = {} Q = inc] Q" COUNTER, "[(0, 0)|]",
         "[(0, 1) (1, \"local\")|]"},
        {"Main = P P = [inc]; [small, small]; [[inc]]; g_uniform: [double]" COUNTER, "[(0, 0)|]",
         "[(0, 4)|]"},
        {"Main = inc;\n  small" COUNTER, "[(0, 5)|]", "p:2:3: this command failed"},
        {"Main = if (cut!; drop!; make) then skip cut(x,y,e:list) [(a, x # any) (b, y)|(e(B), a, b, e # "
         "any)] => [(a(R), y) (b, x # red)|] interface = {a, b}"
         " drop(x:list) [(a(R), x)|] => [|] interface = {} make() [|] => [(a, 1:2:3)|(e, a, a, 1:2:3)] "
         "interface = {}",
         "[(0, 1:2:3 # blue) (1(R), \"a long string\") (2, 0)|(0, 1, 0, 4:5:6 # dashed) (1, 1, 2, 0)]",
         "[(0, 1:2:3 # blue) (1(R), \"a long string\") (2, 0)|(0, 1, 0, 4:5:6 # dashed) (1, 1, 2, 0)]"},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}
END_TEST

START_TEST(runtime_errors_and_limits_stop_the_run) {
    static const ProgramCase cases[] = {
        {RELABEL("i:int", "i", "1 / i", ""), "[(0, 0)|]", "p:1:40: division by zero"},
        {RELABEL("i:int", "i", "rand_int(1, i)", ""), "[(0, 0)|]", "rand_int is empty"},
        {RELABEL("i:int", "i", "i * i * i * i", ""), "[(0, 2000000000)|]", "overflows"},
        {"Main = double!" COUNTER, "[(0, 1)|]", "overflows the 32 bits"},
        {"Main = r! r(s:string) [(a, s)|] => [(a, s.s)|] interface = {a}", "[(0, \"a\")|]", "limit of 1 MiB"},
        {"Main = inc!" COUNTER, "[(0, 1)|]", "limit of 100000 steps"},
        {"Main = (skip)!", "[|]", "limit of 100000 steps"},
        {"Main = r! r() [|] => [(a, empty)|] interface = {}", "[|]", "grown by 1 MiB"},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}
END_TEST

#define RULE(text) "Main = r\nr" text

START_TEST(static_errors_give_line_column_and_cause) {
    static const char *const cases[][2] = {
        {"Main = r", "p:1:8: the rule r is not declared"},
        {"Main = Q\nP = [Q = skip] Q", "p:1:8: the procedure Q is not declared"},
        {"Main = skip\nMain = fail", "p:2:1: Main is declared twice"},
        {"P = skip", "p:1:1: the program has no Main"},
        {"Main = P\nP = skip; Q\nQ = P", "p:3:5: P calls itself"},
        {"Main = P\nP = break", "p:2:5: this break is outside any loop"},
        {"Main = (if break then skip)!", "p:1:12: this break is in the test"},
        {"Main = skip;", "p:1:13: unexpected end of file"},
        {"Main = skip\r\n  skip", "p:2:3: unexpected `skip`"},
        {"// old Mac\rMain = skip\r  skip", "p:3:3: unexpected `skip`"},
        {"Main = $", "p:1:8: $ is not valid"},
        {RULE("() [(a, \"x)|]\n"), "p:2:10: this string does not end"},
        {RULE("() [(a, 1)|] => [|] interface = {a}"),
         "p:2:35: the interface node a is missing from the right"},
        {RULE("() [(a, 1)|(e, a, b, 1)] => [|] interface = {}"),
         "p:2:20: this side of the rule has no node b"},
        {RULE("() [(a, 1)|] => [|] interface = {} where indeg(a) = 0"),
         "p:2:49: the node a is not in the interface"},
        {RULE("() [(a, x)|] => [|] interface = {}"), "p:2:10: the variable x is not declared"},
        {RULE("(x:int) [|] => [(a, x)|] interface = {}"), "p:2:22: x is not in the left graph"},
        {RULE("(x:list) [(a, x)|] => [(a, x + 1)|] interface = {}"),
         "p:2:29: x is a list, but an int is needed"},
        {RULE("(x:int) [(a, x + 1)|] => [|] interface = {}"),
         "p:2:17: a left label cannot contain an operator"},
        {RULE("(x,y:list) [(a, x:y)|] => [|] interface = {}"), "p:2:20: a second list variable"},
        {RULE("(x,y:string) [(a, x.y)|] => [|] interface = {}"), "p:2:22: a second string variable"},
        {RULE("() [(a, 1 # dashed)|] => [|] interface = {}"), "p:2:10: only an edge can be dashed"},
        {RULE("() [(a, 1)|] => [(a, 1 # any)|] interface = {a}"), "p:2:20: `any` on the right"},
        {RULE("() [(a, 1)|] => [(a, 1)|(e(B), a, a, 1)] interface = {a}"), "p:2:27: (B) on the right"},
        {RULE("() [(a, 1) (b, 1)|(e(B), a, b, 1) (f(B), b, a, 1)] => [|] interface = {}"),
         "p:2:37: two bidirectional"},
        {RULE("() [-0.5] [|] => [|] interface = {}"), "p:2:6: a weight must be"},
        {RULE("() [(a, 2147483648)|] => [|] interface = {}"), "p:2:10: 2147483648 does not fit"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        g_autoptr(GError) error = nullptr;
        ck_assert_msg(!graph_program_parse("p", cases[index][0], strlen(cases[index][0]), &error), "%s",
                      cases[index][0]);
        ck_assert_msg(g_str_has_prefix(error->message, cases[index][1]), "%s: %s", cases[index][1],
                      error->message);
    }
}
END_TEST

START_TEST(deep_nesting_is_rejected) {
    static const char *const cases[][4] = {
        {"Main = ", "(", "skip", ")"},
        {"Main = skip ", "P = [", "Q = skip", "] skip "},
        {RULE("() [|] => [|] interface = {} where 0 = "), "1 + ", "1", ""},
        {RULE("() [|] => [|] interface = {} where "), "not ", "0 = 0", ""},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        g_autoptr(GString) text = g_string_new(nullptr);
        for (int part = 0; part < 4; part++)
            for (int count = part % 2 ? 20000 : 1; count > 0; count--)
                g_string_append(text, cases[index][part]);
        g_autoptr(GError) error = nullptr;
        ck_assert_ptr_null(graph_program_parse("p", text->str, text->len, &error));
        ck_assert_ptr_nonnull(strstr(error->message, "more than 1000 deep"));
    }
}
END_TEST

START_TEST(invalid_hosts_are_rejected_with_their_location) {
    static const char *const cases[][2] = {
        {"[(9, 1) (3, 1)\n(3, 1)|]", "h:2:2: there is a node 3 already"},
        {"[(0, 1)|(0, 0, 4, 1)]", "h:1:16: there is no node 4"},
        {"[(0, 1 # any)|]", "h:1:8: `any` is for rules"},
        {"[(0, x)|]", "h:1:6: unexpected `x`"},
        {"[(0, \"caf\xC3\xA9\")|]", "h:1:6: this string contains a character"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        g_autoptr(GError) error = nullptr;
        ck_assert_ptr_null(host_parse("h", cases[index][0], strlen(cases[index][0]), &error));
        ck_assert_msg(g_str_has_prefix(error->message, cases[index][1]), "%s", error->message);
    }
}
END_TEST

static uint64_t count_steps(const char *name, const char *generator, int32_t edges) {
    g_autoptr(GraphProgram) program = load_test_program(name);
    g_autoptr(Host) host = load_test_host(generator);
    RewriteResult result = run_program(program, host, (RewriteLimits){10000000, .bytes = 1 << 30});
    ck_assert(result.succeeded);
    ck_assert_int_eq(host->count[ITEM_EDGE], edges);
    return result.steps;
}

START_TEST(rooted_program_takes_linear_steps) {
    ck_assert_uint_le(count_steps("two-colouring", "grid:100,100", 19800),
                      17 * count_steps("two-colouring", "grid:25,25", 1200));
}
END_TEST

START_TEST(transitive_closure_takes_at_most_cubic_steps) {
    ck_assert_uint_le(count_steps("transitive-closure", "path:160", 160 * 159 / 2),
                      64 * count_steps("transitive-closure", "path:40", 40 * 39 / 2));
}
END_TEST

SUITE(gp2, labels_are_matched_and_computed, rules_change_marks_roots_and_edges,
      commands_commit_or_roll_back_their_changes, runtime_errors_and_limits_stop_the_run,
      static_errors_give_line_column_and_cause, deep_nesting_is_rejected,
      invalid_hosts_are_rejected_with_their_location, rooted_program_takes_linear_steps,
      transitive_closure_takes_at_most_cubic_steps)
