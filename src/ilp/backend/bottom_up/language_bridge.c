#include "ilp/backend/bottom_up/language_bridge.h"

#include "ilp/strategy/bottom_up/capacities.h"
#include "support/swipl/solver.h"

static Bridge *get_bridge(LanguageBackend *backend) {
    return ((LanguageBridge *)backend)->bridge;
}

static Term make_atom(LanguageBackend *backend, const char *name) {
    return bridge_make_atom(get_bridge(backend), name);
}

static uint32_t get_functor(LanguageBackend *backend, const char *name, size_t arity) {
    Term arguments[MAX_OPERATOR_ARITY];
    for (size_t index = 0; index < arity; index++)
        arguments[index] = backend->empty_list;
    return term_get_cell(backend->store, bridge_make_compound(get_bridge(backend), name, arity, arguments))
        ->functor;
}

static CallStatus solve_call(LanguageBackend *backend, const BackgroundCall *call, int64_t *inference_count) {
    return solve_background(get_bridge(backend), call, inference_count);
}

static int64_t count_received_cells(LanguageBackend *backend) {
    return bridge_count_cells_read(get_bridge(backend));
}

static bool is_halted(LanguageBackend *backend) {
    return bridge_has_exception(get_bridge(backend));
}

static Term submit_rules(LanguageBackend *backend, Term rules) {
    return bridge_call(get_bridge(backend), "metaphi_selection", "submit_candidate", rules);
}

LanguageBridge make_language_bridge(Bridge *bridge) {
    return (LanguageBridge){{bridge_get_store(bridge), bridge_make_list(bridge, 0, nullptr), make_atom,
                             get_functor, solve_call, count_received_cells, is_halted, submit_rules},
                            bridge};
}
