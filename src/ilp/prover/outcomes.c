/* Handles the end of a branch: an answer to the example, an error, a loop or the inference limit. */
#include "ilp/prover/prover_state.h"

static void refute_program(Prover *prover, int64_t *counter) {
    ++*counter;
    end_run(prover, PROOF_REFUTED);
}

void handle_divergence(Prover *prover, PathCost path_cost) {
    if (prover->must_terminate && !path_cost.is_overapproximate)
        refute_program(prover, &prover->counters->divergent);
}

void handle_limit_hit(Prover *prover, PathCost path_cost) {
    prover->result.limit_hit = true;
    handle_divergence(prover, path_cost);
}

void handle_loop(Prover *prover, PathCost path_cost) {
    prover->result.saw_loop = true;
    if (!prover->request.is_tabled)
        handle_divergence(prover, path_cost);
}

static bool is_correct_answer(Prover *prover, const Term *values, uint32_t fresh_count) {
    const Example *example = prover->request.example;
    const Problem *problem = prover->problem;
    bool is_identical = example->expected;
    for (int index = 0; example->expected && index < example->variables; index++)
        if (example->expected[index] && example->expected[index] != values[index]) {
            if (!term_is_nonground(values[index]))
                return false;
            is_identical = false;
        }
    if (is_identical)
        return true;
    Goal *goal = goal_new(prover->arena, 2,
                          (Term[]){term_make(TAG_INTEGER, example->index + 1),
                                   problem_make_list(problem, example->variables, values)},
                          fresh_count);
    goal_resolve_metavariables(&prover->activation, goal);
    MemoEntry *entry = find_generalised_entry(prover, goal, problem->answer_check_symbol);
    if (!entry || prover->metavariables.count)
        return true;
    memo_complete(prover->memo, entry, prover->request.inference_limit);
    return entry->count > 0;
}

void handle_example_answer(Prover *prover, const Term *values, uint32_t fresh_count, PathCost path_cost) {
    int kind = prover->request.example->kind;
    prover->result.has_answer = true;
    if (!path_cost.is_overapproximate &&
        (kind == EXAMPLE_NEGATIVE ||
         (kind == EXAMPLE_POSITIVE_QUERY && !is_correct_answer(prover, values, fresh_count)))) {
        refute_program(prover, &prover->counters->wrong);
    } else if (prover->request.mode != PROOF_MODE_EXHAUST && prover->request.mode != PROOF_MODE_IMPROVE) {
        prover->result.cost = path_cost.cost;
        end_run(prover, PROOF_PROVED);
    }
}
