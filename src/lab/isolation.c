#include "lab/isolation.h"

#include "config.h"
#include "lab/directory_tree.h"
#include "support/process/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* EXIT_TASK_RETURNED is a status that a call of `halt` is unlikely to use. */
constexpr int EXIT_TASK_RETURNED = 97;
constexpr int MAX_FILE_BYTES = 64 << 20;
constexpr int POLL_INTERVAL_MICROSECONDS = 3000;

static void kill_process_group(int signal G_GNUC_UNUSED) {
    kill(0, SIGKILL);
}

static bool set_limit(int resource, rlim_t maximum) {
    struct rlimit limit;
    getrlimit(resource, &limit);
    limit.rlim_cur = limit.rlim_max = MIN(maximum, limit.rlim_max);
    return setrlimit(resource, &limit) == 0;
}

static bool isolate_process(const char *working_directory, const char *temporary_directory, pid_t parent,
                            RunLimits limits) {
#ifdef SANITIZED
    limits.memory_bytes = INT64_MAX; /* the sanitizer's shadow memory would count */
#endif
    /* setsid comes first, so that kill_process_group() signals only this task's processes. */
    if (setsid() < 0 || signal(SIGHUP, kill_process_group) == SIG_ERR ||
        prctl(PR_SET_PDEATHSIG, SIGHUP) != 0 || getppid() != parent)
        return false;
    signal(SIGPIPE, SIG_IGN); /* a process that the task talks to may end */
    int null_device = open("/dev/null", O_RDWR | O_CLOEXEC);
    return null_device >= 0 && dup2(null_device, STDIN_FILENO) >= 0 &&
           dup2(null_device, STDOUT_FILENO) >= 0 && dup2(null_device, STDERR_FILENO) >= 0 &&
           chdir(working_directory) == 0 && close_range(3, ~0U, CLOSE_RANGE_CLOEXEC) == 0 &&
           g_setenv("TMPDIR", temporary_directory, TRUE) && g_setenv("TMP", temporary_directory, TRUE) &&
           set_limit(RLIMIT_DATA, limits.memory_bytes) && set_limit(RLIMIT_FSIZE, MAX_FILE_BYTES) &&
           set_limit(RLIMIT_CORE, 0);
}

/* Returns the reason why `process` failed, or nullptr. It is reaped last, so that its group id cannot be
 * reused before the group is killed. */
static char *wait_for_process(pid_t process, RunLimits limits) {
    double deadline = get_monotonic_seconds() + limits.timeout_seconds;
    siginfo_t exit_info = {0};
    while (waitid(P_PID, process, &exit_info, WEXITED | WNOHANG | WNOWAIT) == 0 && !exit_info.si_pid &&
           !is_interrupt_pending() && get_monotonic_seconds() < deadline)
        g_usleep(POLL_INTERVAL_MICROSECONDS);
    kill(process, SIGKILL);
    kill(-process, SIGKILL);
    waitpid(process, nullptr, 0);
    if (!exit_info.si_pid)
        return is_interrupt_pending()
                   ? g_strdup("the check was interrupted")
                   : g_strdup_printf("no result within %g s; look for a loop", limits.timeout_seconds);
    if (exit_info.si_code != CLD_EXITED)
        return g_strdup_printf("the check crashed (%s); it may have run out of memory",
                               g_strsignal(exit_info.si_status));
    return exit_info.si_status == EXIT_TASK_RETURNED
               ? nullptr
               : g_strdup("the check was ended early; remove any call of halt");
}

char *run_isolated(void (*task)(FILE *results, const void *context), const void *context, RunLimits limits,
                   char **failure_reason, GError **error) {
    g_autofree char *created_path = g_dir_make_tmp("metaphi-lab-XXXXXX", error);
    if (!created_path)
        return nullptr;
    g_autofree char *temporary_directory = g_canonicalize_filename(created_path, nullptr);
    g_autofree char *working_directory = g_build_filename(temporary_directory, "work", nullptr);
    g_autofree char *results_path = g_build_filename(temporary_directory, "results", nullptr);
    FILE *results = g_mkdir_with_parents(working_directory, 0700) == 0 ? fopen(results_path, "we") : nullptr;
    fflush(nullptr);
    pid_t parent = getpid(), process = results ? fork() : -1;
    if (process == 0) {
        if (!isolate_process(working_directory, temporary_directory, parent, limits))
            _exit(EXIT_FAILURE);
        task(results, context);
        _exit(EXIT_TASK_RETURNED);
    }
    char *text = nullptr;
    if (process < 0) {
        fail(error, "a check cannot be started: %s", g_strerror(errno));
    } else {
        *failure_reason = wait_for_process(process, limits);
        if (!g_file_get_contents(results_path, &text, nullptr, nullptr))
            text = g_strdup("");
    }
    if (results)
        fclose(results);
    remove_tree(temporary_directory);
    return text;
}
