#include "support/swipl/solver.h"

#include "support/process/interrupt.h"
#include "support/swipl/builtin_work.h"
#include "support/swipl/convert.h"
#include "support/swipl/source_location.h"
#include "support/swipl/watchdog.h"

/* A call stub reads the inference counter before the goal, after each answer, after evaluating the answer's
 * cost, and after the goal fails. These are the stub's inferences between two readings. */
enum { ENTRY_OVERHEAD = 1, REDO_OVERHEAD = 2, EXIT_OVERHEAD = 1 };

/* The maximum inferences between two calls of a batch. */
constexpr int BATCH_OVERHEAD = 6;

/* Added to the hard limit for that overhead. */
constexpr int LIMIT_SLACK = 64;

typedef struct {
    Bridge *bridge;
    const BackgroundCall *call;
    int64_t inference_count, overhead, resumed_at, hard_limit;
    int64_t builtin_work;     /* the part of `inference_count` that is not inferences */
    BuiltinCounters counters; /* at the last reading */
    size_t answer_count, delivered_count;
    CallStatus status;
    Term *values;
    bool has_next; /* the next call of the batch is the next element of the array */
    double ended_at;
} CallState;

/* The call in progress, for the foreign predicates. */
static CallState *current;
static functor_t colon_functor, batch_functor;
static atom_t stub_module, stub_name;

static int64_t count_inferences(const CallState *state) {
    return state->inference_count - state->builtin_work + state->overhead;
}

/* Adds the work of built-ins since the last reading, and returns the inferences of their wrappers. */
static int64_t count_builtins(CallState *state) {
    BuiltinCounters before = state->counters;
    state->counters = get_builtin_counters();
    state->builtin_work += state->counters.work - before.work;
    state->inference_count += state->counters.work - before.work;
    return state->counters.overhead - before.overhead;
}

static bool record_reading(term_t start, term_t now, int64_t overhead) {
    int64_t from = current->resumed_at, to;
    if ((!current->answer_count && !PL_get_int64(start, &from)) || !PL_get_int64(now, &to))
        return false;
    overhead += count_builtins(current) + (current->answer_count ? REDO_OVERHEAD : ENTRY_OVERHEAD);
    current->inference_count += MAX(to - from - overhead, 0);
    current->overhead += overhead;
    /* Beyond the hard limit, the goal has caught the limit's exception, so its results are invalid. */
    return count_inferences(current) < current->hard_limit;
}

static bool deliver_answer(term_t resource_cost) {
    Bridge *bridge = current->bridge;
    const BackgroundCall *call = current->call;
    AnswerHeader header = {.inference_count = current->inference_count};
    reset_reading(bridge, call->max_variables);
    for (size_t index = 0; index < call->variables; index++)
        if (!(current->values[index] =
                  read_term(bridge, bridge->variables.items[index], call->max_answer_cells)))
            return false;
    header.fresh = bridge->found.count;
    header.has_constraints = bridge->constrained;
    if (!PL_get_float(resource_cost, &header.resource_cost))
        return false;
    call->answer(&header, current->values, call->context);
    return true;
}

/* answer(+Start, +Reached, +Resumed, +Cost) fails to request the next answer. */
static foreign_t on_answer(term_t start, term_t reached, term_t resumed, term_t resource_cost) {
    int64_t reached_at;
    if (!current || !record_reading(start, reached, 0) || !PL_get_int64(resumed, &current->resumed_at) ||
        !PL_get_int64(reached, &reached_at))
        return TRUE;
    current->overhead += current->resumed_at - reached_at;
    if (current->answer_count++ == current->delivered_count) {
        if (!deliver_answer(resource_cost)) {
            current->status = CALL_DIVERGED;
            return TRUE;
        }
        current->delivered_count++;
    }
    current->counters = get_builtin_counters();
    return current->inference_count > current->call->limit;
}

/* exhausted(+Start, +Reached) fails to continue with the next call of a batch. */
static foreign_t on_exhausted(term_t start, term_t reached) {
    if (!current || !record_reading(start, reached, EXIT_OVERHEAD))
        return TRUE;
    current->status = CALL_EXHAUSTED;
    if (!current->has_next)
        return TRUE;
    current->ended_at = get_monotonic_seconds();
    current[1].hard_limit = current->hard_limit - count_inferences(current) - BATCH_OVERHEAD;
    current[1].counters = current->counters;
    current++;
    return FALSE;
}

static bool write_call(Bridge *bridge, const BackgroundCall *call, bool caches_subterms, term_t goal) {
    term_t arguments = PL_new_term_refs((int)call->arity + 1);
    while (bridge->variables.count < call->variables)
        stack_push(bridge->variables, PL_new_term_ref());
    for (size_t position = 0; position < call->arity; position++)
        if (!write_term(bridge, call->arguments[position], arguments + 1 + position))
            return false;
    for (size_t position = 0; caches_subterms && position < call->arity; position++)
        cache_shared_subterms(bridge, call->arguments[position], arguments + 1 + position, 0);
    return PL_put_integer(arguments, call->stub) &&
           PL_cons_functor_v(goal, PL_new_functor(stub_name, call->arity + 1), arguments);
}

static bool qualify_goal(term_t goal) {
    term_t module = PL_new_term_ref();
    return PL_put_atom(module, stub_module) && PL_cons_functor(goal, colon_functor, module, goal);
}

static bool write_goal(Bridge *bridge, const BackgroundCall *call, term_t goal) {
    reset_writing(bridge);
    return write_call(bridge, call, true, goal) && qualify_goal(goal);
}

/* The calls can share their variables, since each is undone before the next. */
static bool write_batch(Bridge *bridge, const BackgroundCall *calls, size_t count, term_t goal) {
    term_t call = PL_new_term_ref();
    bool written = PL_put_nil(goal);
    reset_writing(bridge);
    for (size_t index = count; written && index-- > 0;)
        written =
            write_call(bridge, &calls[index], index + 1 == count, call) && PL_cons_list(goal, call, goal);
    return written && PL_cons_functor(goal, batch_functor, goal) && qualify_goal(goal);
}

static CallStatus handle_exception(const CallState *state, RunOutcome outcome, record_t record, term_t goal) {
    term_t arguments = PL_new_term_refs(2);
    bool is_needed = outcome == RUN_RETHROW || state->call->reports_error;
    if (is_needed && PL_recorded(record, arguments + 1) && PL_put_term(arguments, goal)) {
        if (outcome == RUN_RETHROW)
            bridge_set_exception(state->bridge, arguments + 1);
        else
            PL_call_predicate(nullptr, PL_Q_NODEBUG, PL_predicate("record_error", 2, "metaphi_background"),
                              arguments);
    }
    PL_erase(record);
    return outcome == RUN_RETHROW ? CALL_STOPPED : CALL_ERROR;
}

/* Grows faster if nearly all inferences were overhead, as with a large table of facts. */
static int64_t raise_limit(const CallState *state, int64_t hard_limit) {
    return hard_limit * (state->inference_count < state->call->limit / 16 ? 16 : 2);
}

static void reset_call(CallState *state, int64_t hard_limit) {
    state->inference_count = state->overhead = state->builtin_work = 0;
    state->counters = get_builtin_counters();
    state->answer_count = 0;
    state->hard_limit = hard_limit;
    state->status = CALL_LIMIT_REACHED;
}

static CallStatus run_stub(CallState *state, term_t goal) {
    /* Cost evaluation consumes the hard limit too, so it is raised until the goal has had call->limit. */
    for (int64_t hard_limit = state->call->limit + LIMIT_SLACK;;
         hard_limit = raise_limit(state, hard_limit)) {
        reset_call(state, hard_limit);
        record_t record = nullptr;
        RunOutcome outcome = run_limited(goal, hard_limit, &record);
        if (outcome == RUN_RETRY)
            continue;
        if (record)
            return handle_exception(state, outcome, record, goal);
        if (outcome == RUN_OVERFLOW || outcome == RUN_STOPPED)
            return outcome == RUN_OVERFLOW ? CALL_DIVERGED : CALL_STOPPED;
        if (outcome != RUN_LIMIT_CAUGHT && outcome != RUN_LIMIT && count_inferences(state) < hard_limit)
            return outcome == RUN_FALSE ? CALL_EXHAUSTED : state->status;
        state->overhead += count_builtins(state);
        if (outcome == RUN_LIMIT_CAUGHT)
            PL_call_predicate(nullptr, PL_Q_NODEBUG,
                              PL_predicate("record_caught_limit", 1, "metaphi_background"), goal);
        int64_t trailing_inferences = hard_limit - LIMIT_SLACK / 2 - count_inferences(state);
        state->inference_count += MAX(trailing_inferences, 0);
        if (state->inference_count > state->call->limit)
            return CALL_LIMIT_REACHED;
    }
}

CallStatus solve_background(Bridge *bridge, const BackgroundCall *call, int64_t *inference_count) {
    Term local_values[8];
    g_autofree Term *allocated =
        call->variables > G_N_ELEMENTS(local_values) ? g_new(Term, call->variables) : nullptr;
    CallState state = {bridge, call, .values = allocated ? allocated : local_values}, *outer = current;
    current = &state;
    fid_t frame = PL_open_foreign_frame();
    term_t goal = PL_new_term_ref();
    CallStatus status = bridge->exception || watchdog_is_expired() ? CALL_STOPPED
                        : write_goal(bridge, call, goal)           ? run_stub(&state, goal)
                                                                   : CALL_DIVERGED;
    PL_clear_exception();
    PL_close_foreign_frame(frame);
    current = outer;
    *inference_count = state.inference_count;
    return status;
}

/* Returns the start time of the last attempt, in seconds. */
static double run_batch(CallState *states, size_t count, term_t goal) {
    int64_t hard_limit = 0;
    for (size_t index = 0; index < count; index++)
        hard_limit += states[index].call->limit + LIMIT_SLACK;
    for (;;) {
        for (size_t index = 0; index < count; index++)
            reset_call(&states[index], hard_limit);
        current = states;
        record_t record = nullptr;
        double started = get_monotonic_seconds();
        RunOutcome outcome = run_limited(goal, hard_limit, &record);
        if (outcome == RUN_RETHROW)
            handle_exception(states, outcome, record, goal);
        else if (record)
            PL_erase(record);
        if (outcome != RUN_RETRY)
            return started;
    }
}

size_t solve_batch(Bridge *bridge, const BackgroundCall *calls, size_t count, CallCost *costs) {
    size_t variables = 1, exhausted_count = 0;
    for (size_t index = 0; index < count; index++)
        variables = MAX(variables, calls[index].variables);
    g_autofree Term *values = g_new(Term, variables);
    CallState states[MAX_BATCH_SIZE], *outer = current;
    for (size_t index = 0; index < count; index++)
        states[index] = (CallState){bridge, &calls[index], .values = values, .has_next = index + 1 < count};
    fid_t frame = PL_open_foreign_frame();
    term_t goal = PL_new_term_ref();
    if (count && !bridge->exception && !watchdog_is_expired() && write_batch(bridge, calls, count, goal)) {
        double started_at = run_batch(states, count, goal);
        states[count - 1].ended_at = get_monotonic_seconds();
        for (CallState *state = states; exhausted_count < count && state->status == CALL_EXHAUSTED; state++) {
            costs[exhausted_count++] = (CallCost){state->inference_count, state->ended_at - started_at};
            started_at = state->ended_at;
        }
    }
    PL_clear_exception();
    PL_close_foreign_frame(frame);
    current = outer;
    return exhausted_count;
}

void solver_set_deadline(double seconds) {
    watchdog_set_deadline(seconds);
}

void solver_install(void) {
    colon_functor = PL_new_functor(PL_new_atom(":"), 2);
    batch_functor = PL_new_functor(PL_new_atom("call_each_stub"), 1);
    stub_module = PL_new_atom("metaphi_background");
    stub_name = PL_new_atom("call_stub");
    watchdog_install();
    source_location_install();
    builtin_work_install();
    PL_register_foreign_in_module("metaphi_foreign", "answer", 4, (void *)on_answer, 0);
    PL_register_foreign_in_module("metaphi_foreign", "exhausted", 2, (void *)on_exhausted, 0);
}
