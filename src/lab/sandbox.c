#include "lab/sandbox.h"

#include "lab/syscall_filter.h"
#include "support/util/files.h"

#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct Sandbox {
    GPtrArray *arguments;
    GPtrArray *visible_paths; /* the sources of the read-only mounts */
    int filter_descriptor;
};

#define ADD_ARGUMENTS(sandbox, ...) add_arguments(sandbox, (const char *const[]){__VA_ARGS__, nullptr})

static void add_arguments(Sandbox *sandbox, const char *const *arguments) {
    for (; *arguments; arguments++)
        g_ptr_array_add(sandbox->arguments, g_strdup(*arguments));
}

static bool is_visible(const Sandbox *sandbox, const char *path) {
    for (guint i = 0; i < sandbox->visible_paths->len; i++) {
        const char *root = sandbox->visible_paths->pdata[i];
        size_t length = strlen(root);
        if (!strncmp(path, root, length) && (path[length] == '/' || !path[length]))
            return true;
    }
    return false;
}

/* Mounts `path` read-only, if it exists. */
static void expose_path(Sandbox *sandbox, const char *path) {
    g_autofree char *target = g_canonicalize_filename(path, nullptr);
    if (is_visible(sandbox, target) || !g_file_test(target, G_FILE_TEST_EXISTS))
        return;
    ADD_ARGUMENTS(sandbox, "--ro-bind", target, target);
    g_ptr_array_add(sandbox->visible_paths, g_steal_pointer(&target));
}

static void expose_parent_directory(Sandbox *sandbox, const char *path) {
    g_autofree char *parent = g_path_get_dirname(path);
    expose_path(sandbox, parent);
}

/* SWI-Prolog or the compiler's run-time libraries may be installed outside /usr. */
static int expose_library(struct dl_phdr_info *library, size_t, void *sandbox) {
    if (g_path_is_absolute(library->dlpi_name))
        expose_parent_directory(sandbox, library->dlpi_name);
    return 0;
}

/* In a build tree, the resources are absolute symbolic links into the source tree. */
static void expose_link_targets(Sandbox *sandbox, const char *directory) {
    g_autoptr(GPtrArray) names = list_directory(directory, nullptr);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(directory, names->pdata[i], nullptr);
        g_autofree char *target = g_file_read_link(path, nullptr);
        if (target && g_path_is_absolute(target))
            (g_file_test(target, G_FILE_TEST_IS_DIR) ? expose_path : expose_parent_directory)(sandbox,
                                                                                              target);
    }
}

static void expose_installed_files(Sandbox *sandbox) {
    static const char *const system_paths[] = {
        "/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"};
    for (size_t i = 0; i < G_N_ELEMENTS(system_paths); i++)
        expose_path(sandbox, system_paths[i]);
    dl_iterate_phdr(expose_library, sandbox);
    g_autofree char *program = get_executable_path(), *modules = get_resource_path("../../lib/metaphi");
    g_autofree char *resources = get_resource_path(""), *prolog_modules = get_resource_path("prolog");
    expose_path(sandbox, program);
    expose_path(sandbox, modules);
    expose_path(sandbox, resources);
    expose_link_targets(sandbox, resources);
    expose_link_targets(sandbox, prolog_modules);
}

/* Covers `directory` with an empty file system in each mount that contains it. */
static void hide_directory(Sandbox *sandbox, const char *directory) {
    g_autofree char *resolved = realpath(directory, nullptr);
    for (guint i = 0; resolved && i < sandbox->visible_paths->len; i++) {
        const char *target = sandbox->visible_paths->pdata[i];
        g_autofree char *source = realpath(target, nullptr);
        if (source && g_str_has_prefix(resolved, source) && resolved[strlen(source)] == '/') {
            g_autofree char *mount_point = g_strconcat(target, resolved + strlen(source), nullptr);
            ADD_ARGUMENTS(sandbox, "--size", "65536", "--tmpfs", mount_point);
        }
    }
}

/* `env -i` and not --clearenv, because bubblewrap's own environment is in the sandbox's /proc/1/environ. */
static void add_environment(Sandbox *sandbox) {
    ADD_ARGUMENTS(sandbox, "env", "-i", "PATH=/usr/local/bin:/usr/bin:/bin", "LC_ALL=C.UTF-8", "HOME=/tmp");
    static const char *const inherited[] = {"LD_LIBRARY_PATH", "SWI_HOME_DIR", "ASAN_OPTIONS"};
    for (size_t i = 0; i < G_N_ELEMENTS(inherited); i++)
        if (g_getenv(inherited[i]))
            g_ptr_array_add(sandbox->arguments,
                            g_strconcat(inherited[i], "=", g_getenv(inherited[i]), nullptr));
}

static bool run_probe(const Sandbox *sandbox, GError **error) {
    g_autofree char *program = get_executable_path(), *diagnostics = nullptr;
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    g_ptr_array_extend(arguments, sandbox->arguments, nullptr, nullptr);
    g_ptr_array_add(arguments, program);
    g_ptr_array_add(arguments, "--version");
    g_ptr_array_add(arguments, nullptr);
    int status;
    return g_spawn_sync(nullptr, (char **)arguments->pdata, nullptr, G_SPAWN_STDOUT_TO_DEV_NULL, nullptr,
                        nullptr, nullptr, &diagnostics, &status, error) &&
           (status == 0 || fail(error, "bubblewrap cannot create a sandbox (%s)", g_strstrip(diagnostics)));
}

Sandbox *sandbox_new(const char *const *hidden_directories, GError **error) {
    g_autofree char *bubblewrap = g_find_program_in_path("bwrap");
    if (!bubblewrap) {
        fail(error, "bubblewrap is not installed (on Debian: apt-get install bubblewrap)");
        return nullptr;
    }
    int filter_descriptor = create_syscall_filter(error);
    if (filter_descriptor < 0)
        return nullptr;
    g_autoptr(Sandbox) sandbox = g_new(Sandbox, 1);
    *sandbox = (Sandbox){g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free),
                         filter_descriptor};
    /* Bubblewrap reads the filter from a descriptor, which the shell opens at offset 0 for each process. */
    g_autofree char *filter_path = g_strdup_printf("/proc/%d/fd/%d", getpid(), filter_descriptor);
    ADD_ARGUMENTS(sandbox, "/bin/sh", "-c", "PATH=/usr/bin:/bin; exec \"$@\" 3<\"$0\"", filter_path);
    add_environment(sandbox);
    ADD_ARGUMENTS(sandbox, bubblewrap, "--unshare-all", "--cap-drop", "ALL", "--die-with-parent",
                  "--new-session", "--seccomp", "3", "--proc", "/proc", "--dev", "/dev", "--remount-ro",
                  "/dev", "--size", "67108864", "--tmpfs", "/tmp");
    expose_installed_files(sandbox);
    for (; *hidden_directories; hidden_directories++)
        hide_directory(sandbox, *hidden_directories);
    return run_probe(sandbox, error) ? g_steal_pointer(&sandbox) : nullptr;
}

void sandbox_free(Sandbox *sandbox) {
    g_ptr_array_unref(sandbox->arguments);
    g_ptr_array_unref(sandbox->visible_paths);
    close(sandbox->filter_descriptor);
    g_free(sandbox);
}

json_t *sandbox_get_command(const Sandbox *sandbox) {
    if (!sandbox)
        return json_null();
    json_t *command = json_array();
    for (guint i = 0; i < sandbox->arguments->len; i++)
        json_array_append_new(command, json_string_nocheck(sandbox->arguments->pdata[i]));
    return command;
}
