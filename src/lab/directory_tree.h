/* Copying and removing directory trees. */
#ifndef METAPHI_LAB_DIRECTORY_TREE_H
#define METAPHI_LAB_DIRECTORY_TREE_H

#include "support/util/error.h"

/* Copies the file or directory `source` to `target`, creating directories as needed. Symbolic links, devices
 * and dot files inside a directory are skipped. Fails above 64 MiB or a depth of 16. */
bool copy_tree(const char *source, const char *target, GError **error);

/* Removes `path` recursively, without following symbolic links. */
void remove_tree(const char *path);

#endif
