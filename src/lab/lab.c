#include "lab/lab.h"

#include "lab/directory_tree.h"
#include "support/report/rows.h"
#include "support/util/files.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

constexpr int MAX_HANDOUT_BYTES = 1 << 20;

static GStrv get_search_path(void) {
    g_autofree char *installed_path = get_resource_path("tasks/labs");
    const char *custom_path = g_getenv("METAPHI_LABS");
    g_autofree char *search_path = g_strconcat(custom_path ? custom_path : "", ":", installed_path, nullptr);
    return g_strsplit(search_path, ":", -1);
}

static Lab *open_lab(const char *parent, const char *name) {
    g_autofree char *checker = g_build_filename(parent, name, "check.pl", nullptr);
    if (!g_file_test(checker, G_FILE_TEST_IS_REGULAR))
        return nullptr;
    g_autofree char *directory = g_path_get_dirname(checker);
    Lab *lab = g_new(Lab, 1);
    lab->directory = g_canonicalize_filename(directory, nullptr);
    lab->name = g_filename_display_basename(lab->directory);
    return lab;
}

Lab *lab_find(const char *name, GError **error) {
    /* A trailing slash, as added by shell completion, does not make `name` a path. */
    bool is_path = strcspn(name, "/") + 1 < strlen(name);
    Lab *lab = is_path ? open_lab("", name) : nullptr;
    g_auto(GStrv) search_path = get_search_path();
    for (char **directory = search_path; *directory && !lab && !is_path; directory++)
        lab = **directory ? open_lab(*directory, name) : nullptr;
    if (!lab)
        fail(error,
             "there is no lab %s; `metaphi lab` lists the labs, and a custom lab is named by the path of "
             "the directory that contains its check.pl, such as ./mine",
             name);
    return lab;
}

void lab_free(Lab *lab) {
    g_free(lab->name);
    g_free(lab->directory);
    g_free(lab);
}

Sandbox *lab_create_sandbox(const Lab *lab, const char *submission_directory, GError **error) {
    g_auto(GStrv) search_path = get_search_path();
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)search_path);
    g_strv_builder_add_many(builder, lab->directory, submission_directory, nullptr);
    g_auto(GStrv) hidden_directories = g_strv_builder_end(builder);
    return sandbox_new((const char *const *)hidden_directories, error);
}

/* Returns the first line of README.md, without the leading `#`. */
static char *read_title(const Lab *lab, GError **error) {
    g_autofree char *path = g_build_filename(lab->directory, "README.md", nullptr);
    g_autofree char *text = read_text_file(path, MAX_HANDOUT_BYTES, nullptr, error);
    const char *start = text ? text + strspn(text, "# \r\n") : nullptr;
    return start ? g_strndup(start, strcspn(start, "\r\n")) : nullptr;
}

static bool list_labs_in(const char *directory, json_t *labs, Rows *rows, GError **error) {
    g_autoptr(GPtrArray) names = list_directory(directory, error);
    for (guint i = 0; names && i < names->len; i++) {
        g_autoptr(Lab) lab = open_lab(directory, names->pdata[i]);
        g_autoptr(Lab) resolved_lab = lab ? lab_find(names->pdata[i], nullptr) : nullptr;
        if (!resolved_lab || strcmp(resolved_lab->directory, lab->directory) != 0)
            continue;
        g_autofree char *title = read_title(lab, error);
        if (!title)
            return false;
        json_array_append_new(labs, json_pack("{ss,ss}", "name", lab->name, "title", title));
        rows_add_text(rows, lab->name);
        rows_add_text(rows, title);
    }
    return names != nullptr;
}

bool list_labs(Report *report, GError **error) {
    json_t *labs = json_array();
    report_set(report, "labs", labs);
    Rows *rows = report_add_rows(report, nullptr);
    ROWS_COLUMNS(rows, "lab", "title");
    g_auto(GStrv) search_path = get_search_path();
    for (char **directory = search_path; *directory; directory++)
        if (**directory && !list_labs_in(*directory, labs, rows, error))
            return false;
    report_add_paragraph(report, "`metaphi lab start NAME` copies a lab into ./NAME.");
    return true;
}

static bool copy_starter_files(const Lab *lab, const char *directory, GError **error) {
    g_autofree char *starter = g_build_filename(lab->directory, "starter", nullptr);
    g_autofree char *handout = g_build_filename(lab->directory, "README.md", nullptr);
    g_autofree char *handout_copy = g_build_filename(directory, "README.md", nullptr);
    return copy_tree(starter, directory, error) && copy_tree(handout, handout_copy, error);
}

bool lab_start(const Lab *lab, Report *report, GError **error) {
    /* The rename is atomic, and fails if the target directory is not empty. */
    char temporary_directory[] = ".metaphi-lab-XXXXXX";
    if (!g_mkdtemp_full(temporary_directory, 0777))
        return fail_at(error, lab->name, 0, "cannot be created here: %s", g_strerror(errno));
    bool started =
        copy_starter_files(lab, temporary_directory, error) &&
        (g_rename(temporary_directory, lab->name) == 0 ||
         fail_at(error, lab->name, 0, "exists already, and is unchanged; rename it to start again"));
    if (!started) {
        remove_tree(temporary_directory);
        return false;
    }
    report_set(report, "name", json_string(lab->name));
    report_add_paragraph(report,
                         "The lab is in ./%s. Read README.md there; `metaphi lab check` marks your answer.",
                         lab->name);
    return true;
}
