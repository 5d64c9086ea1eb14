#include "cli/overflow.h"

#include "cli/command.h"
#include "support/swipl/source_location.h"
#include "support/util/decimal.h"

#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* The kernel keeps at least 128 MiB free for the stack, so it can grow this far in a running process. */
constexpr int TARGET_STACK_BYTES = 96 << 20;
constexpr int MAX_FRAME_BYTES = 1 << 20;

/* A signal handler can reach only static storage. */
static struct {
    uintptr_t top, size;
    struct sigaction previous_action;
    const char *input;
    char stack[1 << 16];
} guard;

static bool write_text(const char *text) {
    return write(STDERR_FILENO, text, strlen(text)) > 0;
}

static bool write_number(int number) {
    char digits[DECIMAL_BYTES + 1] = {0};
    return write_text(format_decimal(digits + DECIMAL_BYTES, number));
}

static bool write_overflow_message(void) {
    int line;
    const char *file = get_source_location(&line);
    return (file ? write_text(file) && write_text(":") && write_number(line) : write_text(guard.input)) &&
           write_text(
               ": a term is nested too deeply to be read or printed; use a list, or raise `ulimit -s`\n");
}

static void on_fault(int number, siginfo_t *fault, void *context G_GNUC_UNUSED) {
    if (guard.top - (uintptr_t)fault->si_addr < guard.size + MAX_FRAME_BYTES && write_overflow_message())
        _exit(EXIT_STATUS_BAD_INPUT);
    sigaction(number, &guard.previous_action, nullptr);
    if (fault->si_code <= 0) /* sent by kill(), so returning will not raise it again */
        raise(number);
}

void catch_stack_overflow(const char *input) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return;
    limit.rlim_cur = MAX(limit.rlim_cur, MIN(limit.rlim_max, (rlim_t)TARGET_STACK_BYTES));
    setrlimit(RLIMIT_STACK, &limit);
    guard.top = (uintptr_t)__builtin_frame_address(0);
    guard.size = limit.rlim_cur;
    guard.input = input;
    sigaltstack(&(stack_t){.ss_sp = guard.stack, .ss_size = sizeof guard.stack}, nullptr);
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK},
              &guard.previous_action);
}
