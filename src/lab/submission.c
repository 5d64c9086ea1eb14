#include "lab/submission.h"

#include "lab/directory_tree.h"
#include "support/util/files.h"

#include <stdio.h>
#include <string.h>

constexpr int MAX_NESTING_DEPTH = 4;

/* Returns the starter file called `name`, ignoring case and a browser's "(1)" suffix, or nullptr. */
static const char *find_starter_by_name(const GPtrArray *starters, const char *name) {
    g_autoptr(GRegex) copy_suffix = g_regex_new(" ?\\(\\d+\\)(?=\\.[^.]*$)", G_REGEX_RAW, 0, nullptr);
    g_autofree char *normalized_name = g_regex_replace_literal(copy_suffix, name, -1, 0, "", 0, nullptr);
    for (guint i = 0; i < starters->len; i++)
        if (!g_ascii_strcasecmp(normalized_name, starters->pdata[i]))
            return starters->pdata[i];
    return nullptr;
}

/* Returns the starter file that the single file `submission` replaces: the one whose name is a suffix of
 * `submission`, or else the only one with the same extension. */
static const char *find_replaced_starter(const GPtrArray *starters, const char *submission, GError **error) {
    const char *extension = strrchr(submission, '.'), *extension_match = nullptr;
    int match_count = 0;
    for (guint i = 0; i < starters->len; i++) {
        if (g_str_has_suffix(submission, starters->pdata[i]))
            return starters->pdata[i];
        if (extension && has_extension(starters->pdata[i], extension + 1)) {
            extension_match = starters->pdata[i];
            match_count++;
        }
    }
    if (match_count != 1)
        fail(error, "the file matches no single starter file; submit a directory");
    return match_count == 1 ? extension_match : nullptr;
}

/* Appends to `found` each outermost directory that contains a file named like a starter file. */
static void find_answer_directories(const GPtrArray *starters, const char *directory, int remaining_depth,
                                    GPtrArray *found) {
    g_autoptr(GPtrArray) names = list_directory(directory, nullptr);
    for (guint i = 0; names && i < names->len; i++)
        if (find_starter_by_name(starters, names->pdata[i])) {
            g_ptr_array_add(found, g_strdup(directory));
            return;
        }
    for (guint i = 0; names && remaining_depth > 0 && i < names->len; i++) {
        g_autofree char *subdirectory = g_build_filename(directory, names->pdata[i], nullptr);
        if (!g_file_test(subdirectory, G_FILE_TEST_IS_SYMLINK))
            find_answer_directories(starters, subdirectory, remaining_depth - 1, found);
    }
}

static bool overlay_directory(const GPtrArray *starters, const char *directory, bool *replaced,
                              GError **error) {
    g_autoptr(GPtrArray) names =
        copy_tree(directory, ".", error) ? list_directory(directory, error) : nullptr;
    for (guint i = 0; names && i < names->len; i++) {
        const char *starter = find_starter_by_name(starters, names->pdata[i]);
        *replaced |= starter != nullptr;
        /* The copy is renamed, rather than the original copied again, so that symbolic links stay excluded.
         */
        if (starter && !g_ptr_array_find_with_equal_func(names, starter, g_str_equal, nullptr))
            rename(names->pdata[i], starter);
    }
    return names && (names->len > 0 || fail(error, "the directory is empty"));
}

bool overlay_submission(const Lab *lab, const char *submission, bool *replaced, GError **error) {
    g_autofree char *starter = g_build_filename(lab->directory, "starter", nullptr);
    g_autoptr(GPtrArray) starters = copy_tree(starter, ".", error) ? list_directory(".", error) : nullptr;
    if (!starters)
        return false;
    if (g_file_test(submission, G_FILE_TEST_IS_SYMLINK))
        return fail(error, "the submission is a symbolic link; replace it with a copy of its files");
    if (!g_file_test(submission, G_FILE_TEST_IS_DIR)) {
        const char *name = find_replaced_starter(starters, submission, error);
        return *replaced = name && copy_tree(submission, name, error);
    }
    g_autofree char *subdirectory = g_build_filename(submission, lab->name, nullptr);
    const char *directory =
        g_file_test(subdirectory, G_FILE_TEST_IS_DIR) && !g_file_test(subdirectory, G_FILE_TEST_IS_SYMLINK)
            ? subdirectory
            : submission;
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    find_answer_directories(starters, directory, MAX_NESTING_DEPTH, found);
    if (found->len > 1)
        return fail(error, "several directories contain the lab's files; submit one");
    return overlay_directory(starters, found->len ? found->pdata[0] : directory, replaced, error);
}
