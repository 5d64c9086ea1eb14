#include "support/util/error.h"

bool fail(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(g_quark_from_static_string("metaphi"), 0, format, arguments));
    va_end(arguments);
    return false;
}

bool fail_at(GError **error, const char *file, long line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return line > 0 ? fail(error, "%s:%ld: %s", file, line, cause) : fail(error, "%s: %s", file, cause);
}
