/* Forks child processes that cannot outlive their parent, and exchanges messages with them. */
#ifndef METAPHI_SUPPORT_PROCESS_CHILD_H
#define METAPHI_SUPPORT_PROCESS_CHILD_H

#include "support/util/error.h"

#include <sys/types.h>

/* Forks a process that calls `child_main` and exits. Each side gets one end of a socket pair, the parent's in
 * *channel. Returns the child's pid, or 0 on error. */
pid_t child_start(void (*child_main)(int channel, void *context), void *context, int *channel,
                  GError **error);

/* Waits for `child` to exit, closes `channel`, and returns the waitpid status. */
int child_reap(pid_t child, int channel);

/* Returns false if the peer has closed the channel. */
bool channel_send(int channel, size_t tag, const GByteArray *message);

/* Blocks until a complete message arrives, and returns its bytes, aligned for any type. Returns nullptr if
 * the peer has closed the channel. */
GByteArray *channel_receive(int channel, size_t *tag);

#endif
