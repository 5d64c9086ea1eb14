#include "support/process/interrupt.h"

#include <glib.h>
#include <signal.h>
#include <time.h>

/* A signal handler can reach only static storage. */
static volatile sig_atomic_t signalled;
static volatile gint64 signalled_at;

/* timeout(1) signals both the process and its group, so two signals close together count as one. */
static void on_signal(int number) {
    gint64 now = g_get_monotonic_time(); // NOLINT(bugprone-signal-handler): only clock_gettime
    if (!signalled) {
        signalled = 1;
        signalled_at = now;
    } else if (now - signalled_at > G_USEC_PER_SEC / 5) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

void catch_interrupts(void) {
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
}

bool is_interrupt_pending(void) {
    return signalled;
}

double get_monotonic_seconds(void) {
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

double get_cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
