#include "graph/rewriting/support.h"

#include "graph/rewriting/host_file.h"
#include "graph/rewriting/isomorphism.h"
#include "harness/suite.h"

GraphProgram *load_test_program(const char *text) {
    g_autoptr(GError) error = nullptr;
    GraphProgram *program = strchr(text, ' ') ? graph_program_parse("p", text, strlen(text), &error)
                                              : graph_program_find(text, &error);
    ck_assert_msg(program, "%s in %s", error ? error->message : "", text);
    return program;
}

Host *load_test_host(const char *text) {
    g_autoptr(GError) error = nullptr;
    NamedHost named = {0};
    if (*text == '[')
        named.host = host_parse("h", text, strlen(text), &error);
    else
        host_load(text, (GraphReadOptions){}, EDGES_LISTED, 1, &named, &error);
    if (error)
        ck_abort_msg("%s in %s", error->message, text);
    return named.host;
}

OutputTally *run_test_tally(const char *program, const Host *host, uint64_t runs) {
    g_autoptr(GraphProgram) parsed = load_test_program(program);
    OutputTally *tally =
        tally_runs(&(TallyOptions){parsed, host, {1000000, .bytes = 1 << 30}, runs, 1, 1}, nullptr);
    ck_assert_uint_eq(tally->runs, runs);
    return tally;
}

bool is_isomorphic_to(const Host *host, const Host *other) {
    g_autofree char *one_form = host_compute_canonical_form(host),
                    *other_form = host_compute_canonical_form(other);
    return !strcmp(one_form, other_form);
}
