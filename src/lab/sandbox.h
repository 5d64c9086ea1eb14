/* The bubblewrap command line under which a submission's code runs. It has no network, and read-only access
 * to the system's and Metaphi's files. metaphi_sandbox.pl appends the mounts of each process. */
#ifndef METAPHI_LAB_SANDBOX_H
#define METAPHI_LAB_SANDBOX_H

#include "support/util/error.h"

#include <jansson.h>

typedef struct Sandbox Sandbox;

/* Returns nullptr if bubblewrap is missing or cannot run Metaphi. The `hidden_directories` appear empty even
 * if they lie in a visible directory. The sandbox is usable in this process and its forks until it is freed.
 */
[[nodiscard]] Sandbox *sandbox_new(const char *const *hidden_directories, GError **error);
void sandbox_free(Sandbox *sandbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sandbox, sandbox_free)

/* Returns a new array of the program and its arguments, or JSON null if `sandbox` is nullptr. */
json_t *sandbox_get_command(const Sandbox *sandbox);

#endif
