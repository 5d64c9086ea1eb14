/* The seccomp filter of the sandbox. The checker reads the directory in which a submission runs, so a
 * symbolic link created there would let it read any file. The filter also denies the instructor's kernel
 * keyrings. */
#ifndef METAPHI_LAB_SYSCALL_FILTER_H
#define METAPHI_LAB_SYSCALL_FILTER_H

#include "support/util/error.h"

/* Returns a close-on-exec descriptor of an in-memory file with the BPF program, or -1. */
[[nodiscard]] int create_syscall_filter(GError **error);

#endif
