/* Parses comma-separated lists of positive integers in option values. */
#ifndef METAPHI_SUPPORT_UTIL_COUNTS_H
#define METAPHI_SUPPORT_UTIL_COUNTS_H

#include "support/util/error.h"

/* Returns the int64_t values of a list such as "4,8,16", each from 1 to `max_value`; an empty array if `list`
 * is nullptr. The caller frees the array. */
GArray *parse_counts(const char *list, gint64 max_value, GError **error);

#endif
