#include "ilp/strategy/bottom_up/background.h"

#include "ilp/strategy/bottom_up/native.h"
#include "ilp/strategy/bottom_up/value.h"

constexpr size_t INITIAL_CACHE_SLOTS = 1 << 12;

/* The table is at least a quarter full, and holds its old slots while it doubles. */
constexpr size_t CACHE_BYTES_PER_CALL = 8 * sizeof(CachedCall);

typedef struct {
    Language *language;
    CachedCall *call;
    int answer_count;
} AnswerCollector;

void init_call_cache(Language *language, size_t memory_bytes) {
    language->max_cache_count = memory_bytes / CACHE_BYTES_PER_CALL;
    hash_table_reset(language->cache, INITIAL_CACHE_SLOTS);
}

static void collect_answer(const AnswerHeader *header, const Term *outputs, void *context) {
    AnswerCollector *collector = context;
    CachedCall *call = collector->call;
    if (collector->answer_count++ == 0)
        call->inference_count = header->inference_count;
    call->is_unknown |= header->fresh > 0 || collector->answer_count > MAX_ANSWER_COUNT;
    if (!call->is_unknown)
        call->result = unite_values(collector->language, call->result,
                                    make_tuple(collector->language, call->predicate->output_count, outputs));
}

/* Returns true if all inputs of `call` are integers, and each is at least the one in `least`. */
static bool has_larger_integers(const Language *language, const CachedCall *call, const int64_t *least) {
    for (int index = 0; index < call->predicate->input_count; index++) {
        Value input = call->arguments[index];
        if (!is_number(language, input) || get_value_size(language, input) < least[index])
            return false;
    }
    return true;
}

/* A loop over an integer that has exceeded its limit would do so on larger ones too. A call with 0 or 1 among
 * its inputs is no such evidence, as it may have missed a base case. */
static void note_limit_reached(const Language *language, const CachedCall *call, CallProfile *profile) {
    if (!has_larger_integers(language, call, (const int64_t[MAX_OPERATOR_ARITY]){2, 2, 2, 2}) ||
        get_total_size(language, call->predicate->input_count, call->arguments) < MIN_DIVERGENT_TOTAL)
        return;
    int64_t *sizes = profile->divergent_inputs[profile->divergent_count++ % MAX_DIVERGENT_INPUTS];
    for (int index = 0; index < call->predicate->input_count; index++)
        sizes[index] = get_value_size(language, call->arguments[index]);
}

static bool would_reach_limit(const Language *language, const CachedCall *call, const CallProfile *profile) {
    for (int index = 0; index < MIN(profile->divergent_count, MAX_DIVERGENT_INPUTS); index++)
        if (has_larger_integers(language, call, profile->divergent_inputs[index]))
            return true;
    return false;
}

static void query_prolog(Language *language, CachedCall *call) {
    const Predicate *predicate = call->predicate;
    CallProfile *profile = get_profile(language, predicate);
    if ((call->is_unknown = would_reach_limit(language, call, profile)))
        return;
    Term arguments[2 * MAX_OPERATOR_ARITY];
    int64_t cell_count = 0, structure_size = 0, inference_count,
            traffic = language->backend->count_received_cells(language->backend);
    for (int index = 0; index < predicate->input_count; index++) {
        arguments[index] = call->arguments[index];
        cell_count += term_get_size(language->store, arguments[index]);
        structure_size +=
            is_number(language, arguments[index]) ? 0 : term_get_size(language->store, arguments[index]);
    }
    for (int index = 0; index < predicate->output_count; index++)
        arguments[predicate->input_count + index] = term_make_variable(index);
    AnswerCollector collector = {.language = language, .call = call};
    BackgroundCall request = {.stub = predicate->stub,
                              .arity = predicate->input_count + predicate->output_count,
                              .arguments = arguments,
                              .variables = predicate->output_count,
                              .limit = BASE_CALL_INFERENCES + structure_size * structure_size,
                              .max_answer_cells = language->max_value_cells + 2 * cell_count,
                              .answer = collect_answer,
                              .context = &collector};
    CallStatus status = language->backend->solve(language->backend, &request, &inference_count);
    call->is_unknown |= status != CALL_EXHAUSTED;
    if (status == CALL_LIMIT_REACHED && collector.answer_count == 0)
        note_limit_reached(language, call, profile);
    if (call->is_unknown)
        call->result = UNDEFINED;
    if (!call->result)
        call->inference_count = inference_count;
    profile->loops |= inference_count > MAX_CONSTANT_TIME_INFERENCES;
    profile->is_nondeterministic |= is_set(language, call->result);
    cell_count += language->backend->count_received_cells(language->backend) - traffic;
    language->tick_count +=
        PROLOG_CALL_TICKS + INFERENCE_TICKS * inference_count + TRANSFERRED_CELL_TICKS * cell_count;
}

static uint64_t hash_call(const CachedCall *call) {
    return hash_step(hash_arguments(MAX_OPERATOR_ARITY, call->arguments), call->predicate->stub);
}

static bool is_occupied(const CachedCall *call) {
    return call->predicate;
}

static void reserve_cache_slot(Language *language) {
    if (language->cache_count <= language->cache.mask / 2)
        return;
    if (language->cache_count < language->max_cache_count) {
        hash_table_resize(language->cache, 2 * hash_table_get_capacity(language->cache), is_occupied,
                          hash_call);
    } else {
        hash_table_reset(language->cache, hash_table_get_capacity(language->cache));
        language->cache_count = 0;
    }
}

Value call_predicate(Language *language, const Predicate *predicate, const Value *inputs) {
    Value result;
    if (predicate->native && run_native_clause(language, predicate->native, inputs, &result))
        return result;
    reserve_cache_slot(language);
    CachedCall key = {.predicate = predicate}, *call;
    memcpy(key.arguments, inputs, predicate->input_count * sizeof *inputs);
    hash_table_probe(language->cache, call, hash_call(&key),
                     !call->predicate || (call->predicate == predicate &&
                                          !memcmp(call->arguments, key.arguments, sizeof key.arguments)));
    bool is_new = !call->predicate;
    if (is_new) {
        *call = key;
        language->cache_count++;
        query_prolog(language, call);
    }
    if (is_new || call->charged_clause != language->clause_number)
        language->inference_count += language->prolog_cost_factor * call->inference_count;
    call->charged_clause = language->clause_number;
    language->unknown_count += call->is_unknown;
    return call->result;
}
