/* The prover on path/2 over small graphs, against Floyd-Warshall and a direct count of Prolog's inferences.
 */
#include "harness/suite.h"
#include "ilp/fact_backend.h"
#include "ilp/model/problem_analysis.h"
#include "ilp/prover/prover.h"
#include "support/stats/random.h"

#include <math.h>

constexpr int NODE_COUNT = 8;
constexpr int SEED_COUNT = 40;
constexpr int RELATION_COUNT = 3;
constexpr int EDGE = FIRST_BACKGROUND_SYMBOL;
constexpr int64_t DEFAULT_INFERENCE_LIMIT = 100'000;

enum {
    IDENTITY,        /* P(A,B) :- Q(A,B) */
    CHAIN,           /* P(A,B) :- Q(A,C), R(C,B) */
    RIGHT_RECURSION, /* P(A,B) :- Q(A,C), P(C,B) */
    LEFT_RECURSION,  /* P(A,B) :- P(A,C), Q(C,B) */
    TEMPLATE_COUNT
};

/* INFINITY stands for no edge. */
typedef struct {
    double weights[NODE_COUNT][NODE_COUNT];
} Graph;

typedef struct {
    Problem *problem;
    Program program;
    Counters counters;
    MemoTable memo;
    Arena arena;
    Prover *prover;
    PollResult poll_result;
} Fixture;

#define FOR_EACH_PAIR(source, target)                                                                        \
    for (int(source) = 0; (source) < NODE_COUNT; (source)++)                                                 \
        for (int(target) = 0; (target) < NODE_COUNT; (target)++)

static Graph make_random_graph(uint64_t seed, bool is_acyclic) {
    Random random = random_stream(seed, 0);
    Graph graph;
    FOR_EACH_PAIR(source, target) {
        bool has_edge = random_bernoulli(&random, is_acyclic ? 0.4 * (source < target) : 0.15);
        graph.weights[source][target] = has_edge ? (double)(1 + random_below(&random, 9)) : INFINITY;
    }
    return graph;
}

/* 0 -> 1 -> 2 ..., where the edge from node n has the weight n + 1. */
static Graph make_path_graph(void) {
    Graph graph;
    FOR_EACH_PAIR(source, target) {
        graph.weights[source][target] = target == source + 1 ? (double)target : INFINITY;
    }
    return graph;
}

static bool has_edge(const Graph *graph, int source, int target) {
    return isfinite(graph->weights[source][target]);
}

/* Floyd-Warshall, over the paths of at least one edge. */
static Graph compute_closure(Graph graph) {
    for (int middle = 0; middle < NODE_COUNT; middle++)
        FOR_EACH_PAIR(source, target) {
            graph.weights[source][target] = MIN(
                graph.weights[source][target], graph.weights[source][middle] + graph.weights[middle][target]);
        }
    return graph;
}

/* Runs path(source, target) as Prolog does with the base clause first, and adds each call to
 * *inference_count.
 */
static bool interpret_path(const Graph *graph, int source, int target, int *inference_count) {
    *inference_count += 2; /* path/2, and edge/2 in the base clause */
    if (has_edge(graph, source, target))
        return true;
    ++*inference_count; /* edge/2 in the recursive clause */
    for (int next = 0; next < NODE_COUNT; next++)
        if (has_edge(graph, source, next) && interpret_path(graph, next, target, inference_count))
            return true;
    return false;
}

static Term *make_variable_pair(Problem *problem, uint32_t first, uint32_t second) {
    Term *arguments = problem_allocate(problem, Term, 2);
    arguments[0] = term_make_variable(first);
    arguments[1] = term_make_variable(second);
    return arguments;
}

/* `callees` has the metavariable of each body literal: 0 for P, 1 for Q and 2 for R. */
static Template make_template(Problem *problem, int literal_count, const int *callees) {
    Template template = {.head = NO_SYMBOL,
                         .arity = 2,
                         .variables = literal_count + 1,
                         .literal_count = literal_count,
                         .arguments = make_variable_pair(problem, 0, 1),
                         .metavariables = {{METAVARIABLE_OWN_HEAD, -1, -1},
                                           {METAVARIABLE_PREDICATE, -1, -1},
                                           {METAVARIABLE_PREDICATE, -1, -1}},
                         .literals = problem_allocate(problem, Literal, literal_count)};
    for (int index = 0; index < literal_count; index++) {
        template.metavariable_count = MAX(template.metavariable_count, callees[index] + 1);
        template.literals[index] = (Literal){
            CALLEE_METAVARIABLE, callees[index], 2,
            .arguments = make_variable_pair(problem, index ? 2 : 0, index + 1 < literal_count ? 2 : 1)};
    }
    return template;
}

static PollResult get_poll_result(void *fixture) {
    return ((Fixture *)fixture)->poll_result;
}

/* The program is empty, with a budget of two clauses. Each pair of nodes is a positive and a negative. */
static Fixture *fixture_new(const Objective *objective) {
    Fixture *fixture = g_new0(Fixture, 1);
    Problem *problem = fixture->problem = fact_problem_new(2, RELATION_COUNT, objective);
    problem->template_count = TEMPLATE_COUNT;
    problem->templates = problem_allocate(problem, Template, TEMPLATE_COUNT);
    problem->templates[IDENTITY] = make_template(problem, 1, (int[]){1});
    problem->templates[CHAIN] = make_template(problem, 2, (int[]){1, 2});
    problem->templates[RIGHT_RECURSION] = make_template(problem, 2, (int[]){1, 0});
    problem->templates[LEFT_RECURSION] = make_template(problem, 2, (int[]){0, 1});
    for (int is_negative = 0; is_negative < 2; is_negative++)
        FOR_EACH_PAIR(source, target) {
            add_example(problem, is_negative ? EXAMPLE_NEGATIVE : EXAMPLE_POSITIVE, (int[]){source, target});
        }
    derive_problem_properties(problem);
    program_init(&fixture->program, problem);
    program_reset(&fixture->program, 2);
    memo_init(&fixture->memo, problem, &fixture->counters);
    fixture->prover =
        prover_new(&fixture->program, &fixture->memo, &fixture->arena, get_poll_result, fixture);
    return fixture;
}

static void fixture_free(Fixture *fixture) {
    prover_free(fixture->prover);
    arena_clear(&fixture->arena);
    memo_clear(&fixture->memo);
    program_clear(&fixture->program);
    fact_problem_free(fixture->problem);
    g_free(fixture);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fixture, fixture_free)

static void add_edges(Fixture *fixture, int symbol, const Graph *graph) {
    FOR_EACH_PAIR(source, target) {
        if (has_edge(graph, source, target))
            add_fact(fixture->problem, (Fact){symbol, {source, target}, graph->weights[source][target]});
    }
}

/* Adds an instance of `template` in which Q is EDGE. */
static void add_edge_clause(Program *program, int template) {
    program_refine(program, (Refinement){REFINE_ADD_CLAUSE, TARGET_SYMBOL, 2, template});
    int index = get_metavariable_index(&program->clauses[program->clause_count - 1], 1);
    program_refine(program, (Refinement){REFINE_BIND_PREDICATE, (int16_t)index, 2, EDGE});
}

/* The program is path/2 over `graph`: the base clause, and then the clause of the template `recursion`. */
static Fixture *path_fixture_new(const Objective *objective, const Graph *graph, int recursion) {
    Fixture *fixture = fixture_new(objective);
    add_edges(fixture, EDGE, graph);
    add_edge_clause(&fixture->program, IDENTITY);
    add_edge_clause(&fixture->program, recursion);
    fixture->program.definitions[TARGET_SYMBOL].ordered_count = 2;
    return fixture;
}

static const Example *get_positive(const Fixture *fixture, int source, int target) {
    return &fixture->problem->examples[source * NODE_COUNT + target];
}

static const Example *get_negative(const Fixture *fixture, int source, int target) {
    return get_positive(fixture, source, target) + fixture->problem->positive_count;
}

/* A limit of 0 in `request` stands for the default. */
static ProofResult run_proof(Fixture *fixture, ProofRequest request) {
    request.cost_limit = request.cost_limit ? request.cost_limit : INFINITY;
    request.inference_limit = request.inference_limit ? request.inference_limit : DEFAULT_INFERENCE_LIMIT;
    return prove(fixture->prover, &request);
}

START_TEST(proves_exactly_the_reachable_pairs_of_acyclic_graphs) {
    for (int seed = 0; seed < SEED_COUNT; seed++) {
        Graph graph = make_random_graph(seed, true), closure = compute_closure(graph);
        g_autoptr(Fixture) fixture = path_fixture_new(&tree_objective, &graph, RIGHT_RECURSION);
        FOR_EACH_PAIR(source, target) {
            ProofResult result = run_proof(
                fixture, (ProofRequest){get_positive(fixture, source, target), .mode = PROOF_MODE_PROVE});
            ck_assert_int_eq(result.status,
                             has_edge(&closure, source, target) ? PROOF_PROVED : PROOF_EXHAUSTED);
            ck_assert(!result.saw_loop && !result.limit_hit);
        }
    }
}
END_TEST

START_TEST(tabling_decides_reachability_in_cyclic_graphs_under_either_recursion) {
    for (int seed = 0; seed < 2 * SEED_COUNT; seed++) {
        Graph graph = make_random_graph(seed / 2, false), closure = compute_closure(graph);
        g_autoptr(Fixture) fixture =
            path_fixture_new(&tree_objective, &graph, seed % 2 ? LEFT_RECURSION : RIGHT_RECURSION);
        FOR_EACH_PAIR(source, target) {
            ProofResult result = run_proof(fixture, (ProofRequest){get_positive(fixture, source, target),
                                                                   PROOF_MODE_PROVE, .is_tabled = true});
            ck_assert_int_eq(result.status,
                             has_edge(&closure, source, target) ? PROOF_PROVED : PROOF_EXHAUSTED);
        }
    }
}
END_TEST

START_TEST(a_negative_refutes_if_it_is_proved_or_reaches_a_cycle) {
    for (int seed = 0; seed < SEED_COUNT; seed++) {
        Graph graph = make_random_graph(seed, false), closure = compute_closure(graph);
        g_autoptr(Fixture) fixture = path_fixture_new(&tree_objective, &graph, RIGHT_RECURSION);
        FOR_EACH_PAIR(source, target) {
            bool is_refuted = has_edge(&closure, source, target);
            for (int node = 0; node < NODE_COUNT; node++)
                is_refuted |= has_edge(&closure, source, node) && has_edge(&closure, node, node);
            ProofResult result = run_proof(
                fixture, (ProofRequest){get_negative(fixture, source, target), .mode = PROOF_MODE_EXHAUST});
            ck_assert_int_eq(result.status, is_refuted ? PROOF_REFUTED : PROOF_EXHAUSTED);
            ck_assert(!result.limit_hit);
        }
    }
}
END_TEST

START_TEST(the_tree_cost_equals_the_inferences_of_a_plain_interpreter) {
    for (int seed = 0; seed < SEED_COUNT; seed++) {
        Graph graph = make_random_graph(seed, true);
        g_autoptr(Fixture) fixture = path_fixture_new(&tree_objective, &graph, RIGHT_RECURSION);
        FOR_EACH_PAIR(source, target) {
            int expected_cost = 0;
            ProofRequest request =
                interpret_path(&graph, source, target, &expected_cost)
                    ? (ProofRequest){get_positive(fixture, source, target), .mode = PROOF_MODE_FIRST_ANSWER}
                    : (ProofRequest){get_negative(fixture, source, target), .mode = PROOF_MODE_EXHAUST};
            ck_assert_double_eq(run_proof(fixture, request).cost, expected_cost);
        }
    }
}
END_TEST

/* A path of n edges takes three inferences for each edge but the last, which takes two. */
START_TEST(the_cost_limit_is_exclusive_and_the_inference_limit_inclusive) {
    Graph graph = make_path_graph();
    g_autoptr(Fixture) fixture = path_fixture_new(&tree_objective, &graph, RIGHT_RECURSION);
    for (int length = 1; length < NODE_COUNT; length++) {
        const Example *example = get_positive(fixture, 0, length);
        ProofMode mode = PROOF_MODE_FIRST_ANSWER;
        int cost = 3 * length - 1;
        ck_assert_int_eq(run_proof(fixture, (ProofRequest){example, mode, .cost_limit = cost + 1}).status,
                         PROOF_PROVED);
        ck_assert_int_eq(run_proof(fixture, (ProofRequest){example, mode, .cost_limit = cost}).status,
                         PROOF_COST_BOUND_EXCEEDED);
        ck_assert_int_eq(run_proof(fixture, (ProofRequest){example, mode, .inference_limit = cost}).status,
                         PROOF_PROVED);
        ProofResult result = run_proof(fixture, (ProofRequest){example, mode, .inference_limit = cost - 1});
        ck_assert(result.status == PROOF_REFUTED && result.limit_hit);
    }
}
END_TEST

START_TEST(the_resource_cost_is_the_sum_along_the_proof) {
    Graph graph = make_path_graph();
    g_autoptr(Fixture) fixture = path_fixture_new(&resource_objective, &graph, RIGHT_RECURSION);
    for (int length = 1; length < NODE_COUNT; length++) {
        ProofRequest request = {get_positive(fixture, 0, length), .mode = PROOF_MODE_PROVE};
        double expected_cost = length * (length + 1) / 2.0;
        ck_assert_double_eq(run_proof(fixture, request).cost, expected_cost);
        request.cost_limit = expected_cost;
        ck_assert_int_eq(run_proof(fixture, request).status, PROOF_EXHAUSTED);
    }
}
END_TEST

/* The call table must not skip a state that is reached again at a lower cost. */
START_TEST(a_cost_limit_above_the_shortest_path_keeps_a_proof) {
    for (int seed = 0; seed < SEED_COUNT; seed++) {
        Graph graph = make_random_graph(seed, true), closure = compute_closure(graph);
        g_autoptr(Fixture) fixture = path_fixture_new(&resource_objective, &graph, RIGHT_RECURSION);
        FOR_EACH_PAIR(source, target) {
            if (!has_edge(&closure, source, target))
                continue;
            ProofRequest request = {get_positive(fixture, source, target), PROOF_MODE_PROVE,
                                    .cost_limit = closure.weights[source][target] + 1};
            ck_assert_int_eq(run_proof(fixture, request).status, PROOF_PROVED);
        }
    }
}
END_TEST

START_TEST(the_first_answer_is_unknown_while_the_clause_order_is_open) {
    Graph graph = make_path_graph();
    g_autoptr(Fixture) fixture = path_fixture_new(&tree_objective, &graph, RIGHT_RECURSION);
    fixture->program.definitions[TARGET_SYMBOL].ordered_count = 0;
    ProofResult result =
        run_proof(fixture, (ProofRequest){get_positive(fixture, 0, 1), .mode = PROOF_MODE_FIRST_ANSWER});
    ck_assert_int_eq(result.status, PROOF_UNKNOWN);
    ck_assert_int_eq(result.unordered_head, TARGET_SYMBOL);
}
END_TEST

START_TEST(a_stop_request_or_the_step_limit_leaves_the_result_unknown) {
    Graph graph = make_path_graph();
    g_autoptr(Fixture) fixture = path_fixture_new(&tree_objective, &graph, RIGHT_RECURSION);
    ProofRequest request = {get_positive(fixture, 0, NODE_COUNT - 1), .mode = PROOF_MODE_PROVE};
    fixture->poll_result = POLL_STOP;
    ck_assert_int_eq(run_proof(fixture, request).status, PROOF_UNKNOWN);
    fixture->poll_result = POLL_CONTINUE;
    ck_assert_int_eq(run_proof(fixture, request).status, PROOF_PROVED);
    request.step_limit = NODE_COUNT / 2;
    ck_assert_int_eq(run_proof(fixture, request).status, PROOF_UNKNOWN);
}
END_TEST

static const BranchPoint *get_only_branch_point(ProofResult result, RefinementKind kind, int target_index) {
    ck_assert_int_eq(result.status, PROOF_EXHAUSTED);
    ck_assert_ptr_nonnull(result.branch_points);
    ck_assert_ptr_null(result.branch_points->next);
    ck_assert_int_eq(result.branch_points->refinement.kind, kind);
    ck_assert_int_eq(result.branch_points->refinement.target_index, target_index);
    return result.branch_points;
}

/* Refines the program with `choice`, and resumes the goals of `branch_point`. The caller undoes *refinement.
 */
static ProofResult resume_with_choice(Fixture *fixture, const Example *example,
                                      const BranchPoint *branch_point, int choice, Refinement *refinement) {
    *refinement = branch_point->refinement;
    refinement->choice = choice;
    program_refine(&fixture->program, *refinement);
    return run_proof(fixture, (ProofRequest){example, PROOF_MODE_EXTEND, .branch_point = branch_point,
                                             .refinement = *refinement});
}

/* `result` is that of P(source, target) :- Q(source, C), R(C, target), where Q is `first` and R is unbound.
 */
static void check_second_literal(Fixture *fixture, ProofResult result, const Graph *first,
                                 const Graph *graphs, int source, int target) {
    int successor_count = 0;
    for (int middle = 0; middle < NODE_COUNT; middle++)
        successor_count += has_edge(first, source, middle);
    if (!successor_count) {
        ck_assert(result.status == PROOF_EXHAUSTED && !result.branch_points);
        return;
    }
    const BranchPoint *branch_point = get_only_branch_point(result, REFINE_BIND_PREDICATE, 2);
    int goal_count = 0;
    for (const SuspendedGoal *suspended = branch_point->first; suspended; suspended = suspended->next) {
        ck_assert(has_edge(first, source, term_get_integer(suspended->goal->arguments[0])));
        ck_assert_uint_eq(suspended->goal->arguments[1], make_integer(target));
        goal_count++;
    }
    ck_assert_int_eq(goal_count, successor_count);
    for (int relation = 0; relation < RELATION_COUNT; relation++) {
        bool is_proved = false;
        for (int middle = 0; middle < NODE_COUNT; middle++)
            is_proved |= has_edge(first, source, middle) && has_edge(&graphs[relation], middle, target);
        Refinement refinement;
        ProofResult resumed = resume_with_choice(fixture, get_positive(fixture, source, target), branch_point,
                                                 EDGE + relation, &refinement);
        ck_assert_int_eq(resumed.status, is_proved ? PROOF_PROVED : PROOF_EXHAUSTED);
        program_undo(&fixture->program, refinement);
    }
}

START_TEST(resuming_at_each_branch_point_finds_the_compositions_of_relations) {
    for (int seed = 0; seed < SEED_COUNT / 4; seed++) {
        g_autoptr(Fixture) fixture = fixture_new(&tree_objective);
        Graph graphs[RELATION_COUNT];
        for (int relation = 0; relation < RELATION_COUNT; relation++) {
            graphs[relation] = make_random_graph(random_derive(seed, relation), relation % 2);
            add_edges(fixture, EDGE + relation, &graphs[relation]);
        }
        FOR_EACH_PAIR(source, target) {
            const Example *example = get_positive(fixture, source, target);
            Refinement refinement;
            program_reset(&fixture->program, 1);
            ProofResult result = run_proof(fixture, (ProofRequest){example, .mode = PROOF_MODE_EXTEND});
            result = resume_with_choice(fixture, example,
                                        get_only_branch_point(result, REFINE_ADD_CLAUSE, TARGET_SYMBOL),
                                        CHAIN, &refinement);
            const BranchPoint *branch_point = get_only_branch_point(result, REFINE_BIND_PREDICATE, 1);
            for (int relation = 0; relation < RELATION_COUNT; relation++) {
                result = resume_with_choice(fixture, example, branch_point, EDGE + relation, &refinement);
                check_second_literal(fixture, result, &graphs[relation], graphs, source, target);
                program_undo(&fixture->program, refinement);
            }
        }
    }
}
END_TEST

SUITE(prover, proves_exactly_the_reachable_pairs_of_acyclic_graphs,
      tabling_decides_reachability_in_cyclic_graphs_under_either_recursion,
      a_negative_refutes_if_it_is_proved_or_reaches_a_cycle,
      the_tree_cost_equals_the_inferences_of_a_plain_interpreter,
      the_cost_limit_is_exclusive_and_the_inference_limit_inclusive,
      the_resource_cost_is_the_sum_along_the_proof, a_cost_limit_above_the_shortest_path_keeps_a_proof,
      the_first_answer_is_unknown_while_the_clause_order_is_open,
      a_stop_request_or_the_step_limit_leaves_the_result_unknown,
      resuming_at_each_branch_point_finds_the_compositions_of_relations)
