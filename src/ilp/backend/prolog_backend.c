#include "ilp/backend/prolog_backend.h"

#include "ilp/backend/program_term.h"
#include "support/swipl/solver.h"

typedef struct {
    Backend base;
    Bridge *bridge;
} PrologBackend;

static Bridge *get_backend_bridge(const Backend *backend) {
    return ((const PrologBackend *)backend)->bridge;
}

Bridge *get_bridge(const Problem *problem) {
    return get_backend_bridge(problem->backend);
}

static Term make_pair(Bridge *bridge, Term key, Term value) {
    return bridge_make_compound(bridge, "-", 2, (Term[]){key, value});
}

static CallStatus solve_call(Backend *backend, const BackgroundCall *call, int64_t *inference_count) {
    return solve_background(get_backend_bridge(backend), call, inference_count);
}

static size_t solve_calls(Backend *backend, const BackgroundCall *calls, size_t count, CallCost *costs) {
    return solve_batch(get_backend_bridge(backend), calls, count, costs);
}

static int64_t count_received_cells(Backend *backend) {
    return bridge_count_cells_read(get_backend_bridge(backend));
}

static int measure_depth(Backend *backend, int stub, Term arguments, int answer_count) {
    Bridge *bridge = get_backend_bridge(backend);
    Term call = make_pair(bridge, term_make(TAG_INTEGER, stub), arguments);
    return term_get_integer(bridge_call(bridge, "metaphi_background", "measure_depth",
                                        make_pair(bridge, call, term_make(TAG_INTEGER, answer_count))));
}

static void report_cut_off(Backend *backend, int stub, Term arguments) {
    Bridge *bridge = get_backend_bridge(backend);
    bridge_call(bridge, "metaphi_background", "record_limit_hit",
                make_pair(bridge, term_make(TAG_INTEGER, stub), arguments));
}

/* Prolog answers measured(DescriptionLength, Cost, PositiveCosts, MaxInferences, Behaviour), limit or wrong.
 */
static Verification verify_program(Backend *backend, const Program *program, bool is_tabled,
                                   int64_t inference_limit, double *positive_costs) {
    Bridge *bridge = get_backend_bridge(backend);
    const TermStore *store = bridge_get_store(bridge);
    Term parts[] = {encode_program(bridge, program), term_make(TAG_INTEGER, is_tabled),
                    bridge_make_number(bridge, (double)inference_limit)};
    Term answer =
        bridge_call(bridge, "metaphi_verify", "verify", bridge_make_compound(bridge, "candidate", 3, parts));
    if (!term_is_compound(answer))
        return (Verification){.status = answer == bridge_make_atom(bridge, "limit") ? VERIFIED_LIMIT_HIT
                                                                                    : VERIFIED_INCONSISTENT};
    for (Term costs = term_get_argument(store, answer, 2), cost; term_list_pop(store, &costs, &cost);)
        *positive_costs++ = bridge_get_number(bridge, cost);
    return (Verification){VERIFIED_CONSISTENT, term_get_integer(term_get_argument(store, answer, 0)),
                          bridge_get_number(bridge, term_get_argument(store, answer, 1)),
                          (int64_t)bridge_get_number(bridge, term_get_argument(store, answer, 3)),
                          (uint64_t)bridge_get_number(bridge, term_get_argument(store, answer, 4))};
}

Term encode_solutions(Bridge *bridge, const GArray *solutions) {
    g_autofree Term *terms = g_new(Term, solutions->len + 1);
    for (guint index = 0; index < solutions->len; index++) {
        const Solution *solution = get_solution(solutions, index);
        Term numbers[] = {bridge_make_number(bridge, solution->is_tabled),
                          bridge_make_number(bridge, solution->score.cost),
                          bridge_make_number(bridge, solution->seconds)};
        Term parts[] = {bridge_unpack(bridge, solution->program),
                        bridge_make_list(bridge, G_N_ELEMENTS(numbers), numbers)};
        terms[index] = bridge_make_compound(bridge, "solution", 2, parts);
    }
    return bridge_make_list(bridge, solutions->len, terms);
}

static bool rejects_solutions(Backend *backend, const GArray *solutions, const GArray *history,
                              int64_t inference_limit) {
    Bridge *bridge = get_backend_bridge(backend);
    Term parts[] = {encode_solutions(bridge, solutions), encode_solutions(bridge, history),
                    bridge_make_number(bridge, (double)inference_limit)};
    return bridge_call(bridge, "metaphi_validation", "review_front",
                       bridge_make_compound(bridge, "front", 3, parts)) ==
           bridge_make_atom(bridge, "rejected");
}

static GBytes *pack_program(Backend *backend, const Program *program) {
    Bridge *bridge = get_backend_bridge(backend);
    return bridge_pack(bridge, encode_program(bridge, program));
}

static GBytes *pack_term(Backend *backend, Term term) {
    return bridge_pack(get_backend_bridge(backend), term);
}

static Term unpack_term(Backend *backend, GBytes *bytes) {
    return bridge_unpack(get_backend_bridge(backend), bytes);
}

static bool is_halted(Backend *backend) {
    return bridge_has_exception(get_backend_bridge(backend));
}

static void set_deadline(Backend *, double monotonic_seconds) {
    solver_set_deadline(monotonic_seconds);
}

static void forget_terms(Backend *backend) {
    bridge_clear_caches(get_backend_bridge(backend));
}

Backend *prolog_backend_new(Arena *arena, Bridge *bridge) {
    PrologBackend *backend = arena_alloc(arena, sizeof *backend);
    *backend = (PrologBackend){{solve_call, solve_calls, count_received_cells, measure_depth, report_cut_off,
                                verify_program, rejects_solutions, pack_program, pack_term, unpack_term,
                                is_halted, set_deadline, forget_terms},
                               bridge};
    return &backend->base;
}
