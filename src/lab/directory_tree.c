#include "lab/directory_tree.h"

#include "support/util/files.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>

constexpr int MAX_TOTAL_BYTES = 64 << 20;
constexpr int MAX_DEPTH = 16;

static bool copy_entry(const char *source, const char *target, int depth, off_t *total_bytes,
                       GError **error) {
    struct stat status;
    if ((depth == 0 ? stat(source, &status) : lstat(source, &status)) != 0)
        return fail_at(error, source, 0, "cannot be read: %s", g_strerror(errno));
    if ((*total_bytes += status.st_size) > MAX_TOTAL_BYTES || depth > MAX_DEPTH)
        return fail_at(error, source, 0,
                       "exceeds the limit of %d MiB and %d levels; keep only the lab's files",
                       MAX_TOTAL_BYTES >> 20, MAX_DEPTH);
    if (S_ISREG(status.st_mode)) {
        g_autofree char *contents = nullptr;
        size_t length;
        return g_file_get_contents(source, &contents, &length, error) &&
               replace_file(target, contents, length, error);
    }
    if (!S_ISDIR(status.st_mode))
        return true;
    if (g_mkdir_with_parents(target, 0777) != 0)
        return fail_at(error, target, 0, "cannot be created: %s", g_strerror(errno));
    g_autoptr(GPtrArray) names = list_directory(source, error);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *entry_source = g_build_filename(source, names->pdata[i], nullptr);
        g_autofree char *entry_target = g_build_filename(target, names->pdata[i], nullptr);
        if (!copy_entry(entry_source, entry_target, depth + 1, total_bytes, error))
            return false;
    }
    return names != nullptr;
}

bool copy_tree(const char *source, const char *target, GError **error) {
    off_t total_bytes = 0;
    return copy_entry(source, target, 0, &total_bytes, error);
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED, int type G_GNUC_UNUSED,
                        struct FTW *position G_GNUC_UNUSED) {
    remove(path);
    return 0;
}

void remove_tree(const char *path) {
    nftw(path, remove_entry, MAX_DEPTH, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
