#include "support/swipl/subprocess.h"

#include <SWI-Prolog.h>
#include <errno.h>
#include <glib.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int STREAM_COUNT = 3;
constexpr rlim_t MAX_ADDRESS_SPACE_BYTES = (rlim_t)4 << 30;

/* Returns 0 or an errno value. posix_spawn avoids the cost of forking Prolog's heap; the limits follow while
 * the child is still being linked. */
static int spawn_limited(pid_t *child, char *const *arguments, const char *directory,
                         const int streams[STREAM_COUNT], rlim_t max_output_bytes) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int error_number = posix_spawn_file_actions_addchdir_np(&actions, directory);
    for (int index = 0; !error_number && index < STREAM_COUNT; index++)
        error_number = posix_spawn_file_actions_adddup2(&actions, streams[index], index);
    if (!error_number)
        error_number = posix_spawnp(child, arguments[0], &actions, nullptr, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error_number)
        return error_number;
    prlimit(*child, RLIMIT_CORE, &(struct rlimit){}, nullptr);
    prlimit(*child, RLIMIT_FSIZE, &(struct rlimit){max_output_bytes, max_output_bytes}, nullptr);
    prlimit(*child, RLIMIT_AS, &(struct rlimit){MAX_ADDRESS_SPACE_BYTES, MAX_ADDRESS_SPACE_BYTES}, nullptr);
    return 0;
}

static bool unify_contents(term_t string, int descriptor) {
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(descriptor, false, nullptr);
    if (!file)
        return PL_resource_error("memory");
    size_t length = g_mapped_file_get_length(file);
    g_autofree char *text = g_utf8_make_valid(length ? g_mapped_file_get_contents(file) : "", (gssize)length);
    return PL_unify_chars(string, PL_STRING | REP_UTF8, (size_t)-1, text);
}

static bool unify_status(term_t term, int status) {
    if (WIFEXITED(status))
        return PL_unify_term(term, PL_FUNCTOR_CHARS, "exit", 1, PL_INT, WEXITSTATUS(status));
    if (WTERMSIG(status) == SIGXFSZ)
        return PL_unify_atom_chars(term, "output_limit");
    return PL_unify_term(term, PL_FUNCTOR_CHARS, "signal", 1, PL_INT, WTERMSIG(status));
}

static bool unify_not_started(term_t result, const char *cause) {
    return PL_unify_term(result, PL_FUNCTOR_CHARS, "not_started", 1, PL_UTF8_STRING, cause);
}

static bool spawn_and_wait(char *const *arguments, const char *directory, const int streams[STREAM_COUNT],
                           size_t max_output_bytes, term_t result) {
    pid_t child;
    int error_number = spawn_limited(&child, arguments, directory, streams, max_output_bytes);
    if (error_number)
        return unify_not_started(result, g_strerror(error_number));
    int status;
    if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0)
        return unify_not_started(result, g_strerror(errno));
    term_t parts = PL_new_term_refs(3);
    return unify_status(parts, status) && unify_contents(parts + 1, streams[1]) &&
           unify_contents(parts + 2, streams[2]) &&
           PL_unify_term(result, PL_FUNCTOR_CHARS, "finished", 3, PL_TERM, parts, PL_TERM, parts + 1, PL_TERM,
                         parts + 2);
}

static foreign_t run_process(term_t argument_list, term_t directory_name, term_t input_text,
                             term_t output_limit, term_t result) {
    constexpr unsigned TEXT_FLAGS = CVT_ATOMIC | CVT_EXCEPTION | REP_UTF8 | BUF_STACK;
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    char *argument, *directory, *input;
    size_t input_length, max_output_bytes;
    for (term_t tail = PL_copy_term_ref(argument_list), head = PL_new_term_ref();
         PL_get_list(tail, head, tail);) {
        if (!PL_get_chars(head, &argument, TEXT_FLAGS))
            return false;
        g_ptr_array_add(arguments, argument);
    }
    g_ptr_array_add(arguments, nullptr);
    if (!PL_get_chars(directory_name, &directory, TEXT_FLAGS) ||
        !PL_get_nchars(input_text, &input_length, &input, TEXT_FLAGS) ||
        !PL_get_size_ex(output_limit, &max_output_bytes))
        return false;

    /* Unlike pipes, anonymous files cannot fill up while the parent waits. */
    int streams[STREAM_COUNT];
    bool is_ready = true;
    for (int index = 0; index < STREAM_COUNT; index++) {
        streams[index] = memfd_create("subprocess", MFD_CLOEXEC);
        is_ready &= streams[index] >= 0;
    }
    bool unified =
        is_ready && pwrite(streams[0], input, input_length, 0) == (ssize_t)input_length
            ? spawn_and_wait((char *const *)arguments->pdata, directory, streams, max_output_bytes, result)
            : unify_not_started(result, g_strerror(errno));
    for (int index = 0; index < STREAM_COUNT; index++)
        if (streams[index] >= 0)
            close(streams[index]);
    return unified;
}

void subprocess_install(void) {
    PL_register_foreign_in_module("metaphi_foreign", "run_process", 5, (void *)run_process, 0);
}
