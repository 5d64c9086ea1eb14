/* Runs an external program as a heuristic. The program receives the graph in PACE format, on standard input
 * and as the file substituted for {}, and prints the solution's vertex numbers, or the endpoints of its
 * edges. */
#include "graph/core/scanner.h"
#include "graph/heuristics/heuristic.h"
#include "support/process/interrupt.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static const char command_prefix[] = "exec:";
/* As in PACE, the child receives SIGTERM at the timeout, and has a grace period to print its best
 * solution. */
constexpr double DEFAULT_TIMEOUT_SECONDS = 60;
constexpr double GRACE_PERIOD_SECONDS = 1;
constexpr int MAX_OUTPUT_BYTES = 1 << 28;

static FILE *create_graph_file(const Graph *graph) {
    FILE *file = fdopen(memfd_create("graph", MFD_CLOEXEC), "w+");
    if (!file)
        return nullptr;
    fprintf(file, "p td %d %d\n", graph->vertex_count, graph->edge_count);
    for (int i = 0; i < graph->edge_count; i++)
        fprintf(file, "%d %d\n", graph->edges[i].from + 1, graph->edges[i].to + 1);
    if (fseek(file, 0, SEEK_SET) == 0)
        return file;
    fclose(file);
    return nullptr;
}

static char **expand_placeholders(const char *const *argv, HeuristicRun *run) {
    char **expanded = g_strdupv((char **)argv);
    g_autofree char *seed = g_strdup_printf("%d", (int)random_below(&run->random, INT32_MAX));
    for (char **argument = expanded; *argument; argument++) {
        GString *text = g_string_new(*argument);
        g_string_replace(text, "{}", "/dev/stdin", 0);
        g_string_replace(text, "{seed}", seed, 0);
        g_free(*argument);
        *argument = g_string_free(text, false);
    }
    return expanded;
}

static void set_up_child(G_GNUC_UNUSED void *data) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

/* Appends the data from `pipe` to `output` until `child` exits or its grace period ends. Returns true if
 * SIGTERM was sent. */
static bool read_child_output(HeuristicRun *run, GPid child, int pipe, GString *output) {
    double deadline = run->deadline > 0 ? run->deadline : get_monotonic_seconds() + DEFAULT_TIMEOUT_SECONDS;
    bool sent_sigterm = false, is_pipe_open = true;
    for (siginfo_t exit_info = {0}; output->len < MAX_OUTPUT_BYTES;) {
        char buffer[1 << 16];
        bool ready =
            poll(&(struct pollfd){.fd = pipe, .events = POLLIN}, is_pipe_open, is_pipe_open ? 20 : 1) > 0;
        ssize_t count = ready ? read(pipe, buffer, sizeof buffer) : -1;
        is_pipe_open = is_pipe_open && count != 0;
        if (count > 0)
            g_string_append_len(output, buffer, count);
        else if (exit_info.si_pid)
            break;
        waitid(P_PID, child, &exit_info, WEXITED | WNOHANG | WNOWAIT);
        if (!sent_sigterm && (is_interrupt_pending() || get_monotonic_seconds() > deadline)) {
            sent_sigterm = kill(-child, SIGTERM) == 0;
            deadline = get_monotonic_seconds() + GRACE_PERIOD_SECONDS;
        } else if (sent_sigterm && get_monotonic_seconds() > deadline)
            break;
    }
    return sent_sigterm;
}

static bool read_solution_element(Scanner *scanner, HeuristicRun *run) {
    int count = run->graph->vertex_count, from = 0, to = 0;
    if (!scan_number(scanner, "a vertex", 1, count, &from) ||
        (run->problem->selects_edges && !scan_number(scanner, "a vertex", 1, count, &to)))
        return false;
    int element = run->problem->selects_edges ? graph_find_edge(run->graph, from - 1, to - 1) : from - 1;
    if (element < 0)
        return scanner_fail(scanner, "the graph has no edge %d %d; fix the program", from, to);
    run->chosen[element] = true;
    return true;
}

static bool read_solution(const char *text, HeuristicRun *run, GError **error) {
    Scanner scanner = scanner_new("program output", text, error);
    bool reported = false;
    while (scan_content_line(&scanner, "s#%")) {
        if (*scanner.cursor != 'c') {
            while (!is_at_line_end(&scanner))
                if (!read_solution_element(&scanner, run))
                    return false;
        } else if (scan_token(&scanner).length && token_equals(scan_token(&scanner), "evaluations") &&
                   parse_token_integer(scan_token(&scanner), &run->evaluations))
            reported = is_at_line_end(&scanner);
    }
    return reported || !run->requires_evaluation_count ||
           fail(error,
                "the program reports no evaluations to compare; make it print a line such as \"c evaluations "
                "12000\", or rank it with --measure value or seconds");
}

static bool run_command(const void *data, HeuristicRun *run, GError **error) {
    g_auto(GStrv) argv = expand_placeholders(data, run);
    FILE *input = create_graph_file(run->graph);
    if (!input)
        return fail(error, "cannot create the input file for the program: %s", g_strerror(errno));
    GPid child;
    int pipe, status = 0;
    bool started = g_spawn_async_with_pipes_and_fds(nullptr, (const char *const *)argv, nullptr,
                                                    G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                                                    set_up_child, nullptr, fileno(input), -1, -1, nullptr,
                                                    nullptr, 0, &child, nullptr, &pipe, nullptr, error);
    fclose(input);
    if (!started)
        return false;
    g_autoptr(GString) output = g_string_new(nullptr);
    bool sent_sigterm = read_child_output(run, child, pipe, output);
    close(pipe);
    kill(-child, SIGKILL);
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    if (sent_sigterm && WIFSIGNALED(status))
        return fail(error, "the program gave no answer in time; raise --timeout");
    if (!sent_sigterm && status != 0)
        return fail(error, "the program ended with %s %d; fix the program",
                    WIFEXITED(status) ? "status" : "signal",
                    WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
    return read_solution(output->str, run, error);
}

bool open_external_heuristic(Heuristic *heuristic, GError **error) {
    const char *name = heuristic->name;
    char **argv = nullptr;
    if (g_str_has_prefix(name, command_prefix)) {
        if (!g_shell_parse_argv(name + strlen(command_prefix), nullptr, &argv, nullptr))
            return fail(error, "%s: the command is empty or its quotes do not match; write it as in a shell",
                        name);
    } else if (strchr(name, '/') && g_file_test(name, G_FILE_TEST_IS_REGULAR) && access(name, X_OK) == 0)
        argv = g_strdupv((char *[]){(char *)name, nullptr});
    else
        return true;
    heuristic->data = argv;
    heuristic->free_data = (GDestroyNotify)g_strfreev;
    heuristic->run = run_command;
    return true;
}
