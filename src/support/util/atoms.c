#include "support/util/atoms.h"

#include <glib.h>
#include <string.h>

/* Atoms that are operators, such as `mod` or `table`, do not count as plain. */
static bool is_plain_atom(const char *name) {
    static const char operators[] =
        " as discontiguous div divmod dynamic initialization is meta_predicate mod module_transparent "
        "multifile public rdiv rem table tdiv thread_initialization thread_local tnot volatile xor ";
    g_autofree char *spaced = g_strconcat(" ", name, " ", nullptr);
    return g_ascii_islower(*name) && !name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")] &&
           !strstr(operators, spaced);
}

char *quote_prolog_atom(const char *text) {
    if (is_plain_atom(text))
        return g_strdup(text);
    GString *quoted = g_string_new("'");
    for (; *text; text++)
        g_string_append_printf(quoted,
                               g_ascii_iscntrl(*text) ? "\\x%x\\"
                               : strchr("\\'", *text) ? "\\%c"
                                                      : "%c",
                               *text);
    return g_string_free(g_string_append_c(quoted, '\''), false);
}
