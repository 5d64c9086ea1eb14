/* Error reporting. Errors are GErrors of one domain, whose message tells the user the location, the cause and
 * the remedy. */
#ifndef METAPHI_SUPPORT_UTIL_ERROR_H
#define METAPHI_SUPPORT_UTIL_ERROR_H

#include <glib.h>

/* Sets *error to the message. Returns false, so that a caller can write `return fail(...)`. */
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* As fail(), with the prefix "FILE:LINE: ", or "FILE: " if `line` is 0. */
bool fail_at(GError **error, const char *file, long line, const char *format, ...) G_GNUC_PRINTF(4, 5);

#endif
