#include "support/swipl/watchdog.h"

#include "support/process/interrupt.h"

#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

constexpr int TICK_NANOSECONDS = 10 * 1000 * 1000;

static struct {
    int prolog_signal;
    bool has_timer;
    pid_t timed_thread;
    pthread_t thread; /* of the call that is running */
    timer_t timer;
    volatile sig_atomic_t is_timer_armed, call_depth, tick_count;
    int64_t limit, first_inference_count;
    bool skip_limit_check;
    RunOutcome abort_reason;
    double deadline;
    predicate_t call_with_limit, statistics;
    atom_t limit_exceeded;
} watchdog = {.deadline = INFINITY};

static void set_timer_interval(long nanoseconds) {
    watchdog.is_timer_armed = nanoseconds > 0;
    timer_settime(watchdog.timer, 0, &(struct itimerspec){{0, nanoseconds}, {0, nanoseconds}}, nullptr);
}

/* Only a call that has lasted a whole tick is checked. */
static void on_tick(int signal_number) {
    (void)signal_number;
    if (!watchdog.call_depth)
        set_timer_interval(0);
    else if (watchdog.tick_count++ > 0)
        PL_raise(watchdog.prolog_signal); // NOLINT(bugprone-signal-handler): made for use in handlers
}

static void reset_timer_after_fork(void) {
    watchdog.has_timer = false;
    watchdog.is_timer_armed = false;
}

/* The timer counts this thread's CPU time, so that it never interrupts a system call that waits. */
static void arm_timer(void) {
    if (!watchdog.has_timer || watchdog.timed_thread != gettid()) {
        if (watchdog.has_timer)
            timer_delete(watchdog.timer);
        struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGRTMAX};
        event._sigev_un._tid = watchdog.timed_thread = gettid();
        watchdog.has_timer = timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &watchdog.timer) == 0;
    }
    set_timer_interval(TICK_NANOSECONDS);
}

static int64_t count_inferences(void) {
    fid_t frame = PL_open_foreign_frame();
    term_t call = PL_new_term_refs(2);
    int64_t count = 0;
    if (!PL_put_atom_chars(call, "inferences") ||
        !PL_call_predicate(nullptr, PL_Q_NODEBUG | PL_Q_PASS_EXCEPTION, watchdog.statistics, call) ||
        !PL_get_int64(call + 1, &count))
        count = 0;
    PL_close_foreign_frame(frame);
    return count;
}

/* Raises the abort exception, which catch/3 cannot suppress. */
static void abort_call(RunOutcome abort_reason) {
    term_t abort = PL_new_term_ref();
    watchdog.abort_reason = abort_reason;
    if (PL_chars_to_term(PL_version_info(PL_VERSION_SYSTEM) >= 90308 ? "unwind(abort)" : "'$aborted'", abort))
        PL_raise_exception(abort);
}

/* Reading the inference counter costs an inference, so it is read only after the time that the limit allows
 * at this rate. If the call then terminates, it is rerun without the check to get an exact count. */
constexpr int INFERENCES_PER_TICK = 100000;

bool watchdog_is_expired(void) {
    return is_interrupt_pending() ||
           (isfinite(watchdog.deadline) && get_monotonic_seconds() > watchdog.deadline);
}

static void check_running_call(int signal_number) {
    (void)signal_number;
    if (!watchdog.call_depth)
        return;
    if (watchdog_is_expired()) {
        abort_call(RUN_STOPPED);
    } else if (!watchdog.skip_limit_check && watchdog.tick_count > 1 + watchdog.limit / INFERENCES_PER_TICK) {
        int64_t count = count_inferences();
        if (!watchdog.first_inference_count)
            watchdog.first_inference_count = count;
        else if (count - watchdog.first_inference_count > watchdog.limit)
            abort_call(RUN_LIMIT_CAUGHT);
    }
}

static bool has_functor_name(term_t term, const char *name) {
    atom_t atom;
    const char *text = PL_get_name_arity(term, &atom, nullptr) ? PL_atom_chars(atom) : nullptr;
    return text && !strcmp(text, name);
}

static RunOutcome classify_exception(term_t exception) {
    term_t formal = PL_new_term_ref();
    if (watchdog.abort_reason != RUN_TRUE)
        return watchdog.abort_reason;
    if (has_functor_name(exception, "error") && PL_get_arg(1, exception, formal))
        return has_functor_name(formal, "resource_error") ? RUN_OVERFLOW : RUN_ERROR;
    return has_functor_name(exception, "time_limit_exceeded") || has_functor_name(exception, "$aborted") ||
                   has_functor_name(exception, "unwind") || has_functor_name(exception, "metaphi_error")
               ? RUN_RETHROW
               : RUN_ERROR;
}

RunOutcome run_limited(term_t goal, int64_t inferences, record_t *exception) {
    term_t call = PL_new_term_refs(3);
    if (!PL_put_term(call, goal) || !PL_put_int64(call + 1, inferences))
        return RUN_OVERFLOW;
    watchdog.limit = inferences;
    watchdog.first_inference_count = watchdog.tick_count = 0;
    watchdog.abort_reason = RUN_TRUE;
    watchdog.call_depth++;
    if (!watchdog.is_timer_armed || !pthread_equal(watchdog.thread, pthread_self()))
        arm_timer();
    watchdog.thread = pthread_self();
    qid_t query = PL_open_query(nullptr, PL_Q_NODEBUG | PL_Q_CATCH_EXCEPTION, watchdog.call_with_limit, call);
    RunOutcome outcome = RUN_FALSE;
    atom_t result;
    bool proved = query && PL_next_solution(query);
    watchdog.call_depth--;
    if (proved)
        outcome = PL_get_atom(call + 2, &result) && result == watchdog.limit_exceeded ? RUN_LIMIT : RUN_TRUE;
    else if (!query || PL_exception(query))
        outcome = query ? classify_exception(PL_exception(query)) : RUN_OVERFLOW;
    if (outcome == RUN_ERROR || outcome == RUN_RETHROW)
        *exception = PL_record(PL_exception(query));
    bool timed_out = outcome == RUN_RETHROW && has_functor_name(PL_exception(query), "time_limit_exceeded");
    if (query)
        PL_close_query(query);
    /* Only the caller's time limit ends the search, not one that the background sets itself. */
    if (timed_out &&
        !PL_call_predicate(nullptr, PL_Q_NODEBUG, PL_predicate("has_expired_alarm", 0, "metaphi_request"), 0))
        outcome = RUN_ERROR;
    watchdog.skip_limit_check = watchdog.first_inference_count &&
                                (outcome == RUN_TRUE || outcome == RUN_FALSE) && !watchdog.skip_limit_check;
    if (watchdog.skip_limit_check)
        return RUN_RETRY;
    if (outcome == RUN_RETRY)
        PL_call_predicate(nullptr, PL_Q_NODEBUG, PL_predicate("resolve_pending", 0, "metaphi_call_graph"), 0);
    return outcome;
}

static foreign_t call_limited(term_t goal, term_t limit, term_t outcome) {
    int64_t inferences;
    if (!PL_get_int64_ex(limit, &inferences))
        return FALSE;
    record_t record = nullptr;
    RunOutcome status;
    do
        status = run_limited(goal, inferences, &record);
    while (status == RUN_RETRY);
    if (!record)
        return PL_unify_atom_chars(outcome,
                                   (const char *[]){"true", "false", "limit", "limit", nullptr, "stopped",
                                                    [RUN_LIMIT_CAUGHT] = "limit"}[status]);
    term_t exception = PL_new_term_ref();
    bool restored = PL_recorded(record, exception);
    PL_erase(record);
    if (status == RUN_RETHROW)
        return restored && PL_raise_exception(exception);
    return restored && PL_unify_term(outcome, PL_FUNCTOR_CHARS, "raised", 1, PL_TERM, exception);
}

static foreign_t is_in_limited_call(void) {
    return watchdog.call_depth > 0 && pthread_equal(watchdog.thread, pthread_self());
}

static foreign_t check_interrupted(void) {
    return is_interrupt_pending();
}

/* Enforces the limit of a call that is known to catch inference_limit_exceeded. Prolog's heartbeat calls this
 * instead of the timer. */
static foreign_t enforce_limit(term_t start) {
    int64_t count;
    if (!PL_get_int64_ex(start, &count) || count_inferences() - count <= watchdog.limit)
        return !PL_exception(0);
    abort_call(RUN_LIMIT);
    return FALSE;
}

static foreign_t request_retry(void) {
    abort_call(RUN_RETRY);
    return FALSE;
}

void watchdog_set_deadline(double seconds) {
    watchdog.deadline = seconds;
}

void watchdog_install(void) {
    watchdog.call_with_limit = PL_predicate("call_with_inference_limit", 3, "system");
    watchdog.statistics = PL_predicate("statistics", 2, "system");
    watchdog.limit_exceeded = PL_new_atom("inference_limit_exceeded");
    watchdog.prolog_signal = PL_sigaction(
        0, &(pl_sigaction_t){.sa_cfunction = check_running_call, .sa_flags = PLSIG_SYNC}, nullptr);
    sigaction(SIGRTMAX, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART}, nullptr);
    pthread_atfork(nullptr, nullptr, reset_timer_after_fork);
    PL_register_foreign_in_module("metaphi_foreign", "limited", 3, (void *)call_limited, 0);
    PL_register_foreign_in_module("metaphi_foreign", "in_limited_call", 0, (void *)is_in_limited_call, 0);
    PL_register_foreign_in_module("metaphi_foreign", "interrupted", 0, (void *)check_interrupted, 0);
    PL_register_foreign_in_module("metaphi_foreign", "call_again", 0, (void *)request_retry, 0);
    PL_register_foreign_in_module("metaphi_foreign", "enforce_limit", 1, (void *)enforce_limit, 0);
}
