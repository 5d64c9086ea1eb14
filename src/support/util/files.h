/* File access: reads input files, replaces output files atomically, and locates installed resources. */
#ifndef METAPHI_SUPPORT_UTIL_FILES_H
#define METAPHI_SUPPORT_UTIL_FILES_H

#include "support/util/error.h"

/* Returns the UTF-8 text of the file at `path` without its byte-order mark; the caller frees it. Fails if the
 * file exceeds `limit` bytes or is not UTF-8. `length` may be nullptr. */
char *read_text_file(const char *path, size_t limit, size_t *length, GError **error);

/* Reads a table or a graph as read_text_file() does, converting it from `encoding` (an iconv name, or nullptr
 * for UTF-8). Refuses a spreadsheet workbook. */
char *read_data_file(const char *path, const char *encoding, size_t limit, size_t *length, GError **error);

/* Returns true if `path` ends in a dot and `extension`, such as "svg", in any letter case. */
bool has_extension(const char *path, const char *extension);

/* Fails if `path` is not UTF-8, because Prolog could not open it. */
bool check_file_name(const char *path, GError **error);

/* Returns the sorted names in `directory`, except those that start with a dot. The caller frees the array. */
GPtrArray *list_directory(const char *directory, GError **error);

/* Stops replace_file() from overwriting `path`. read_text_file() does this for the files that it reads. */
void protect_input(const char *path);

/* Writes to a temporary file and renames it, so a failure leaves the old file intact. Fails if `path` is a
 * protected input. */
bool replace_file(const char *path, const char *text, size_t length, GError **error);

/* Returns the path of a resource such as "tasks/duplicate.pl", or of the resource directory if `name` is "".
 * The caller frees the result. */
char *get_resource_path(const char *name);

/* Loads a shared object such as "mpi.so", which is never unloaded, and returns the address of `symbol`;
 * nullptr on error. */
void *load_module_symbol(const char *module, const char *symbol, GError **error);

/* Returns the path of the running executable. The caller frees the result. */
char *get_executable_path(void);

#endif
