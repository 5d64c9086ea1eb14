#include "support/util/counts.h"

GArray *parse_counts(const char *list, gint64 max_value, GError **error) {
    g_autoptr(GArray) counts = g_array_new(false, false, sizeof(gint64));
    g_auto(GStrv) fields = g_strsplit(!list ? "" : *list ? list : ",", ",", -1);
    for (char **field = fields; *field; field++) {
        gint64 count;
        if (!g_ascii_string_to_signed(g_strstrip(*field), 10, 1, max_value, &count, nullptr)) {
            fail(error,
                 "\"%s\" is not a list of positive integers up to %" G_GINT64_FORMAT
                 "; write one such as 4,8,16",
                 list, max_value);
            return nullptr;
        }
        g_array_append_val(counts, count);
    }
    return g_steal_pointer(&counts);
}
