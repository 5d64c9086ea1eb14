#include "harness/suite.h"
#include "support/process/interrupt.h"
#include "support/process/workers.h"

#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int JOB_COUNT = 40;
constexpr int CRASHING_JOB = 7;

typedef struct {
    int *remaining_crashes; /* shared between the processes */
    size_t stop_after, received, order[JOB_COUNT];
    pid_t parent;
    int signal;
    int pipe[2];
} MapFixture;

/* Later jobs return more bytes than a socket buffers, and job 0 finishes late. */
static void repeat_index(size_t index, GByteArray *result, void *context) {
    const MapFixture *fixture = context;
    if (index == CRASHING_JOB && fixture->remaining_crashes && (*fixture->remaining_crashes)-- > 0)
        raise(SIGKILL);
    if (index == 0)
        g_usleep(20000);
    for (size_t i = 0; i < index * 1000; i++)
        g_byte_array_append(result, (const guint8 *)&index, sizeof index);
}

static bool collect_result(size_t index, const void *bytes, size_t length, void *context) {
    MapFixture *fixture = context;
    ck_assert_uint_eq(length, index * 1000 * sizeof index);
    ck_assert(index == 0 || ((const size_t *)bytes)[index * 1000 - 1] == index);
    fixture->order[fixture->received++] = index;
    return fixture->received != fixture->stop_after;
}

static bool run_map(MapFixture *fixture, int workers, bool in_order, GError **error) {
    bool ok = parallel_map(
        &(ParallelMap){JOB_COUNT, workers, repeat_index, collect_result, fixture, .in_order = in_order},
        error);
    ck_assert_int_eq(waitpid(-1, nullptr, WNOHANG), -1);
    return ok;
}

START_TEST(every_job_is_received_once) {
    for (int workers = 1; workers <= 64; workers *= 4) {
        MapFixture fixture = {0};
        uint64_t seen = 0;
        ck_assert(run_map(&fixture, workers, false, nullptr));
        for (size_t i = 0; i < fixture.received; i++)
            seen |= UINT64_C(1) << fixture.order[i];
        ck_assert(fixture.received == JOB_COUNT && seen == (UINT64_C(1) << JOB_COUNT) - 1);
    }
}
END_TEST

START_TEST(stopping_in_order_gives_the_first_jobs) {
    MapFixture fixture = {.stop_after = 5};
    ck_assert(run_map(&fixture, 3, true, nullptr));
    ck_assert_uint_eq(fixture.received, 5);
    for (size_t i = 0; i < 5; i++)
        ck_assert_uint_eq(fixture.order[i], i);
}
END_TEST

START_TEST(a_killed_job_is_retried_a_limited_number_of_times) {
    int *crashes = mmap(nullptr, sizeof(int), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    MapFixture twice = {.remaining_crashes = crashes}, always = twice;
    *crashes = 2;
    ck_assert(run_map(&twice, 2, true, nullptr));
    ck_assert_uint_eq(twice.received, JOB_COUNT);
    *crashes = 1000;
    g_autoptr(GError) error = nullptr;
    ck_assert(!run_map(&always, 2, true, &error));
    ck_assert_ptr_nonnull(strstr(error->message, "died 3 times (Killed)"));
}
END_TEST

static void count_own_jobs(size_t index G_GNUC_UNUSED, GByteArray *result, void *context) {
    MapFixture *fixture = context;
    fixture->stop_after++;
    g_byte_array_append(result, (const guint8 *)&fixture->stop_after, sizeof fixture->stop_after);
}

static bool expect_first_job(size_t index G_GNUC_UNUSED, const void *bytes, size_t length G_GNUC_UNUSED,
                             void *context) {
    ck_assert_uint_eq(*(const size_t *)bytes, 1);
    return ++((MapFixture *)context)->received;
}

START_TEST(isolated_jobs_do_not_see_each_others_changes) {
    for (int workers = 1; workers <= 3; workers++) {
        MapFixture fixture = {0};
        ck_assert(parallel_map(
            &(ParallelMap){JOB_COUNT, workers, count_own_jobs, expect_first_job, &fixture, .isolated = true},
            nullptr));
        ck_assert_uint_eq(fixture.received, JOB_COUNT);
    }
}
END_TEST

static void signal_parent_and_wait(size_t index, GByteArray *result G_GNUC_UNUSED, void *context) {
    const MapFixture *fixture = context;
    if (index == 1)
        kill(fixture->parent, fixture->signal);
    while (!is_interrupt_pending())
        g_usleep(1000);
}

static bool count_result(size_t index G_GNUC_UNUSED, const void *bytes G_GNUC_UNUSED,
                         size_t length G_GNUC_UNUSED, void *context) {
    return ++((MapFixture *)context)->received;
}

/* Runs a map in a child process that receives `signal`, and returns its wait status. Its exit code is the
 * number of results. */
static int get_status_after_signal(int signal) {
    MapFixture fixture = {.signal = signal};
    ck_assert_int_eq(pipe(fixture.pipe), 0);
    pid_t process = fork();
    if (process == 0) {
        fixture.parent = getpid();
        catch_interrupts();
        parallel_map(&(ParallelMap){JOB_COUNT, 2, signal_parent_and_wait, count_result, .context = &fixture},
                     nullptr);
        _exit((int)fixture.received);
    }
    /* The pipe reaches end of file only after the workers, which inherited it, have exited too. */
    close(fixture.pipe[1]);
    ck_assert_int_eq(poll(&(struct pollfd){.fd = fixture.pipe[0]}, 1, 60000), 1);
    int status;
    waitpid(process, &status, 0);
    return status;
}

START_TEST(an_interrupt_collects_the_running_jobs_and_starts_no_more) {
    ck_assert_int_eq(WEXITSTATUS(get_status_after_signal(SIGINT)), 2);
}
END_TEST

START_TEST(workers_die_with_their_parent) {
    ck_assert_int_eq(WTERMSIG(get_status_after_signal(SIGKILL)), SIGKILL);
}
END_TEST

SUITE(workers, isolated_jobs_do_not_see_each_others_changes, every_job_is_received_once,
      stopping_in_order_gives_the_first_jobs, a_killed_job_is_retried_a_limited_number_of_times,
      an_interrupt_collects_the_running_jobs_and_starts_no_more, workers_die_with_their_parent)
