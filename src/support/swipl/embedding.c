#include "support/swipl/embedding.h"

#include "config.h"
#include "support/swipl/json.h"
#include "support/swipl/solver.h"
#include "support/swipl/subprocess.h"
#include "support/util/files.h"
#include "support/util/pages.h"

#include <locale.h>

#ifdef SANITIZED
const char *__lsan_default_suppressions(void);
const char *__lsan_default_options(void);

/* The engine lives until exit, and holds memory through offset pointers that the leak checker cannot follow.
 */
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void) {
    return "leak:libswipl";
}

__attribute__((visibility("default"))) const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}
#endif

bool prolog_start_from(const char *state, GError **error) {
    if (PL_is_initialised(nullptr, nullptr))
        return true;
    /* The engine keeps these pointers. */
    static char *arguments[] = {nullptr,      "-x",           nullptr,    "-q", "-f",    "none",
                                "--no-packs", "--no-signals", "--no-tty", "--", nullptr, nullptr};
    g_autofree char *file = g_strconcat(state, ".prc", nullptr);
    arguments[0] = get_executable_path();
    arguments[2] = get_resource_path(file);
    arguments[10] = get_resource_path("");
    if (!g_file_test(arguments[2], G_FILE_TEST_IS_REGULAR))
        return fail_at(error, arguments[2], 0, "is missing; install Metaphi again");
    prefer_huge_heap();
    if (!PL_initialise(G_N_ELEMENTS(arguments) - 1, arguments))
        return fail(error, "SWI-Prolog did not start; rebuild Metaphi against the installed SWI-Prolog");
    /* PL_initialise adopts the user's locale, which may turn C's decimal points into commas. */
    setlocale(LC_NUMERIC, "C");
    /* The names of files are UTF-8, like their text. */
    setlocale(LC_CTYPE, "C.UTF-8");
    solver_install();
    subprocess_install();
    return PL_call_predicate(nullptr, PL_Q_NODEBUG, PL_predicate("restore", 0, "metaphi_state"), 0) ||
           fail(error, "the saved Prolog state is damaged; install Metaphi again");
}

bool prolog_start(GError **error) {
    return prolog_start_from("learner", error);
}

json_t *prolog_request(const char *module, const char *name, json_t *argument, GError **error) {
    if (!prolog_start(error)) {
        json_decref(argument);
        return nullptr;
    }
    fid_t frame = PL_open_foreign_frame();
    term_t call = PL_new_term_refs(5);
    json_t *result = nullptr;
    char *message = nullptr;
    PL_STRINGS_MARK();
    if (!PL_put_atom_chars(call, module) || !PL_put_atom_chars(call + 1, name) ||
        !unify_json(call + 2, argument) ||
        !PL_call_predicate(nullptr, PL_Q_NODEBUG, PL_predicate("request", 5, "metaphi_request"), call))
        fail(error, "%s:%s/2 ran out of memory", module, name);
    else if (PL_get_chars(call + 4, &message, CVT_STRING | REP_UTF8))
        fail(error, "%s", message);
    else
        result = term_to_json(call + 3);
    PL_STRINGS_RELEASE();
    PL_discard_foreign_frame(frame);
    json_decref(argument);
    return result;
}
