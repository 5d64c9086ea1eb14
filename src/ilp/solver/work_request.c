#include "ilp/solver/work_request.h"

#include "support/process/interrupt.h"
#include "support/util/bytes.h"

/* Followed by the predicate profiles, the scores of the front, the strategy's state and the guiding path. */
typedef struct {
    int64_t iteration_number, slice_ticks, max_inference_limit;
    StrategyIndex strategy;
    Iteration iteration;
    double remaining_seconds, elapsed_seconds;
} WorkRequest;

/* Followed by each symbol's usage and observations, the solutions, the strategy's findings and the
 * subproblems. */
typedef struct {
    Counters counters;
    SearchStatus status;
    bool is_stopped;
    double cpu_seconds;
    size_t subproblem_offset;
    guint subproblem_count;
} WorkResult;

void write_request(Solver *solver, StrategyIndex index, int worker, GBytes *subproblem, int64_t slice_ticks,
                   GByteArray *request) {
    const SearchContext *context = solver->context;
    Strategy *strategy = solver->strategies[index];
    double now = get_monotonic_seconds();
    WorkRequest header = {solver->iteration_number,
                          slice_ticks,
                          context->limit.maximum,
                          index,
                          context->iteration,
                          context->budget.deadline_seconds - now,
                          now - context->budget.start_seconds};
    header.iteration.inference_limit = context->limit.current;
    header.iteration.tick_limit = 0;
    append_bytes(request, &header, sizeof header);
    for (int symbol = 0; symbol < context->problem->symbol_count; symbol++)
        append_bytes(
            request,
            (uint8_t[]){context->memo.profiles[symbol].observed, context->memo.profiles[symbol].assumed}, 2);
    pareto_front_pack(&context->front, false, request);
    if (strategy->write_state)
        strategy->write_state(strategy, &solver->state_positions[worker], request);
    append_bytes(request, g_bytes_get_data(subproblem, nullptr), g_bytes_get_size(subproblem));
}

static void apply_request(Solver *solver, const WorkRequest *request, const char *bytes) {
    SearchContext *context = solver->context;
    Strategy *strategy = solver->strategies[request->strategy];
    for (int symbol = 0; symbol < context->problem->symbol_count; symbol++, bytes += 2)
        memo_merge_observations(&context->memo, symbol, bytes[0], bytes[1]);
    bytes = pareto_front_unpack(&context->front, bytes);
    if (strategy->read_state)
        bytes = strategy->read_state(strategy, bytes);
    context_resume_as_worker(context, request->max_inference_limit, request->elapsed_seconds,
                             request->remaining_seconds);
    context_begin_iteration(context, request->iteration);
    cursor_begin(&solver->cursor, bytes, request->slice_ticks,
                 request->iteration_number == solver->iteration_number);
    solver->iteration_number = request->iteration_number;
}

static void add_counters(Counters *sum, const Counters *counters, int factor) {
#define COUNTER(name, description) sum->name += factor * counters->name;
    SEARCH_COUNTERS(COUNTER)
#undef COUNTER
    sum->background_ticks += factor * counters->background_ticks;
}

void execute_request(Solver *solver, const char *request, GByteArray *result) {
    SearchContext *context = solver->context;
    int symbol_count = context->problem->symbol_count;
    g_autofree PredicateUsage *usage_before =
        g_memdup2(context->memo.usage, symbol_count * sizeof(PredicateUsage));
    Counters counters_before = context->counters;
    double start_seconds = get_cpu_seconds();
    WorkRequest header;
    request = unpack_bytes(request, &header, sizeof header);
    apply_request(solver, &header, request);
    Strategy *strategy = solver->strategies[header.strategy];
    strategy->search(strategy);

    const GPtrArray *exported = solver->cursor.exported;
    WorkResult summary = {context->counters, context_get_status(context), context->budget.is_stopped,
                          get_cpu_seconds() - start_seconds, .subproblem_count = exported->len};
    add_counters(&summary.counters, &counters_before, -1);
    g_byte_array_set_size(result, sizeof summary);
    for (int symbol = 0; symbol < symbol_count; symbol++) {
        PredicateUsage usage = add_usage(context->memo.usage[symbol], usage_before[symbol], -1);
        append_bytes(result, &usage, sizeof usage);
        append_bytes(result, &context->memo.profiles[symbol].observed, 1);
    }
    solution_array_pack(context->outbox, true, result);
    if (strategy->write_findings)
        strategy->write_findings(strategy, result);
    summary.subproblem_offset = result->len;
    for (guint index = 0; index < exported->len; index++)
        append_block(result, g_ptr_array_index(exported, index));
    memcpy(result->data, &summary, sizeof summary);
}

double read_exported_subproblems(const char *result, GPtrArray *subproblems) {
    WorkResult summary;
    unpack_bytes(result, &summary, sizeof summary);
    const char *bytes = result + summary.subproblem_offset;
    for (guint index = 0; index < summary.subproblem_count; index++)
        g_ptr_array_add(subproblems, unpack_block(&bytes));
    return summary.cpu_seconds;
}

void commit_result(Solver *solver, StrategyIndex index, const char *result) {
    SearchContext *context = solver->context;
    Strategy *strategy = solver->strategies[index];
    WorkResult summary;
    const char *bytes = unpack_bytes(result, &summary, sizeof summary);
    add_counters(&context->counters, &summary.counters, 1);
    context->counters.delegated_ticks += get_tick_count(&summary.counters);
    for (int symbol = 0; symbol < context->problem->symbol_count; symbol++) {
        PredicateUsage usage;
        bytes = unpack_bytes(bytes, &usage, sizeof usage);
        context->memo.usage[symbol] = add_usage(context->memo.usage[symbol], usage, 1);
        memo_merge_observations(&context->memo, symbol, *bytes++, 0);
    }
    g_autoptr(GArray) solutions = solution_array_new();
    bytes = solution_array_unpack(solutions, bytes);
    for (guint position = 0; position < solutions->len; position++)
        context_record_solution(context, *get_solution(solutions, position));
    context_merge_status(context, summary.status, summary.is_stopped);
    if (strategy->commit_findings)
        strategy->commit_findings(strategy, bytes);
}
