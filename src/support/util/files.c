#include "support/util/files.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* The real paths of the protected inputs. Global, because a task's included files are known only while it
 * loads, far from the code that writes outputs. */
static GHashTable *inputs;
G_LOCK_DEFINE_STATIC(inputs);

void protect_input(const char *path) {
    char *target = realpath(path, nullptr);
    G_LOCK(inputs);
    inputs = inputs ? inputs : g_hash_table_new_full(g_str_hash, g_str_equal, free, nullptr);
    if (target)
        g_hash_table_add(inputs, target);
    G_UNLOCK(inputs);
}

static bool fail_size_limit(const char *path, size_t limit, GError **error) {
    g_autofree char *size = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
    return fail_at(error, path, 0, "larger than the limit of %s; use a smaller input", size);
}

/* A pipe or a device has no size and may be infinite, so this reads in chunks until end of file or
 * `limit`. */
static bool read_bytes(FILE *file, const char *path, size_t limit, GString *text, GError **error) {
    struct stat status;
    size_t expected = fstat(fileno(file), &status) == 0 ? (size_t)status.st_size : 0;
    if (expected > limit)
        return fail_size_limit(path, limit, error);
    for (size_t chunk_bytes = expected + 1; !feof(file) && !ferror(file); chunk_bytes = 1 << 16) {
        size_t length = text->len;
        char *buffer = g_string_set_size(text, length + chunk_bytes)->str + length;
        if (g_string_set_size(text, length + fread(buffer, 1, chunk_bytes, file))->len > limit)
            return fail_size_limit(path, limit, error);
    }
    return !ferror(file) || fail_at(error, path, 0, "cannot be read: %s", g_strerror(errno));
}

static long get_line_number(const char *text, size_t offset) {
    long line = 1;
    for (size_t index = 0; index < offset; index++)
        line += text[index] == '\n';
    return line;
}

static GString *read_binary_file(const char *path, size_t limit, GError **error) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        fail_at(error, path, 0, "cannot be opened: %s", g_strerror(errno));
        return nullptr;
    }
    protect_input(path);
    g_autoptr(GString) bytes = g_string_new(nullptr);
    bool succeeded = read_bytes(file, path, limit, bytes, error);
    fclose(file);
    return succeeded ? g_steal_pointer(&bytes) : nullptr;
}

/* Consumes `bytes` and returns them without a byte-order mark, or fails with `advice` if they are not UTF-8.
 */
static char *take_utf8_text(const char *path, GString *bytes, const char *advice, size_t *length,
                            GError **error) {
    const char *end;
    bool valid = g_utf8_validate_len(bytes->str, bytes->len, &end) ||
                 fail_at(error, path, get_line_number(bytes->str, end - bytes->str),
                         "this is not UTF-8 text; %s, or unpack it if it is compressed", advice);
    if (g_str_has_prefix(bytes->str, "\xEF\xBB\xBF"))
        g_string_erase(bytes, 0, 3);
    if (length)
        *length = bytes->len;
    return g_string_free(bytes, !valid);
}

char *read_text_file(const char *path, size_t limit, size_t *length, GError **error) {
    GString *bytes = read_binary_file(path, limit, error);
    return bytes ? take_utf8_text(path, bytes, "save it as UTF-8", length, error) : nullptr;
}

static bool convert_to_utf8(const char *path, const char *encoding, size_t limit, GString *bytes,
                            GError **error) {
    gsize read_count = 0, written_count = 0;
    g_autoptr(GError) cause = nullptr;
    g_autofree char *text =
        g_convert(bytes->str, (gssize)bytes->len, "UTF-8", encoding, &read_count, &written_count, &cause);
    if (cause && cause->code != G_CONVERT_ERROR_ILLEGAL_SEQUENCE)
        return fail(error, "--encoding %s is not a known character set; `iconv -l` lists them", encoding);
    if (!text || read_count < bytes->len)
        return fail_at(error, path, get_line_number(bytes->str, read_count),
                       "this is not %s text; give the file's character set with --encoding", encoding);
    g_string_append_len(g_string_truncate(bytes, 0), text, (gssize)written_count);
    return written_count <= limit || fail_size_limit(path, limit, error);
}

/* .xlsx and .ods files are ZIP archives, and .xls files are OLE compound files. */
static bool check_not_workbook(const char *path, const GString *bytes, GError **error) {
    if (g_str_has_prefix(bytes->str, "PK\3\4"))
        return fail_at(error, path, 0,
                       "this is an Excel workbook (.xlsx) or another ZIP archive; save the sheet as CSV, or "
                       "unpack the archive");
    return !g_str_has_prefix(bytes->str, "\xD0\xCF\x11\xE0\xA1\xB1") ||
           fail_at(error, path, 0, "this is an Excel workbook (.xls); save the sheet as CSV");
}

char *read_data_file(const char *path, const char *encoding, size_t limit, size_t *length, GError **error) {
    g_autoptr(GString) bytes = read_binary_file(path, limit, error);
    if (!bytes || !check_not_workbook(path, bytes, error) ||
        (encoding && !convert_to_utf8(path, encoding, limit, bytes, error)))
        return nullptr;
    return take_utf8_text(path, g_steal_pointer(&bytes),
                          "give its character set with --encoding, such as windows-1252 or utf-16", length,
                          error);
}

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && !g_ascii_strcasecmp(dot + 1, extension);
}

bool check_file_name(const char *path, GError **error) {
    g_autofree char *printable = g_utf8_make_valid(path, -1);
    return !strcmp(printable, path) ||
           fail_at(error, printable, 0, "this name is not UTF-8, so Prolog cannot open it; rename it");
}

static int compare_names(const void *one, const void *other) {
    return strcmp(*(char *const *)one, *(char *const *)other);
}

GPtrArray *list_directory(const char *directory, GError **error) {
    g_autoptr(GDir) listing = g_dir_open(directory, 0, nullptr);
    if (!listing) {
        fail_at(error, directory, 0, "cannot be opened as a directory: %s", g_strerror(errno));
        return nullptr;
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(listing));)
        if (name[0] != '.')
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    return names;
}

/* A device or a pipe, such as /dev/stdout, must be written directly instead of being replaced by a rename. */
static bool write_stream(const char *path, const char *text, size_t length, GError **error) {
    FILE *file = fopen(path, "w");
    bool written = file && fwrite(text, 1, length, file) == length;
    if (file && fclose(file) != 0)
        written = false;
    return written || fail_at(error, path, 0, "cannot be written: %s", g_strerror(errno));
}

bool replace_file(const char *path, const char *text, size_t length, GError **error) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode))
        return write_stream(path, text, length, error);
    g_autofree char *target = realpath(path, nullptr);
    if (target && inputs && g_hash_table_contains(inputs, target))
        return fail_at(error, path, 0,
                       "is an input of this command, and was not overwritten; write to another file");
    g_autoptr(GError) cause = nullptr;
    return g_file_set_contents_full(target ? target : path, text, (gssize)length,
                                    G_FILE_SET_CONTENTS_CONSISTENT, exists ? status.st_mode & 0777 : 0666,
                                    &cause) ||
           fail_at(error, path, 0, "cannot be written: %s", cause->message);
}

char *get_executable_path(void) {
    return g_file_read_link("/proc/self/exe", nullptr);
}

char *get_resource_path(const char *name) {
    g_autofree char *program = get_executable_path();
    g_autofree char *path = g_build_filename(program, "..", "..", "share", "metaphi", name, nullptr);
    return g_canonicalize_filename(path, nullptr);
}

void *load_module_symbol(const char *module, const char *symbol, GError **error) {
    g_autofree char *directory = get_resource_path("../../lib/metaphi"),
                    *path = g_build_filename(directory, module, nullptr);
    /* Open MPI's own plug-ins need its symbols to be global. */
    void *loaded = dlopen(path, RTLD_LAZY | RTLD_GLOBAL), *address = loaded ? dlsym(loaded, symbol) : nullptr;
    if (!address)
        fail(error, "%s", dlerror());
    return address;
}
