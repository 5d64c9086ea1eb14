/* libFuzzer harness for the P-GP 2 parser. The input is parsed as a host graph and as a program, which is
 * then run with a small step limit. */
#include "graph/rewriting/host_file.h"
#include "graph/rewriting/interpreter.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void run_briefly(const GraphProgram *program) {
    static const char text[] =
        "[(0(R), 1) (1, empty) (2, \"ab\":2 # red) (3, empty) (4, empty) (5, 0 # grey) |"
        " (0, 0, 1, empty) (1, 1, 0, 1) (2, 1, 2, empty # dashed) (3, 3, 3, empty) (4, 1, 3, empty)]";
    g_autoptr(Host) host = host_parse("host", text, strlen(text), nullptr);
    g_autoptr(Gp2Interpreter) interpreter = interpreter_new(program, (RewriteLimits){300, .bytes = 1 << 20});
    Random random = random_stream(1, 0);
    interpreter_run(interpreter, host, &random);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!g_utf8_validate_len((const char *)data, size, nullptr))
        return 0;
    g_autofree char *text = g_strndup((const char *)data, size);
    g_autoptr(Host) host = host_parse("fuzz", text, size, nullptr);
    if (host) {
        g_autoptr(GString) printed = g_string_new(nullptr);
        append_host_text(printed, host, nullptr);
        g_autoptr(Host) again = host_parse("printed", printed->str, printed->len, nullptr);
        g_assert(again && again->count[ITEM_EDGE] == host->count[ITEM_EDGE]);
    }
    g_autoptr(GError) error = nullptr;
    g_autoptr(GraphProgram) program = graph_program_parse("fuzz", text, size, &error);
    g_assert((program == nullptr) == (error != nullptr));
    if (program)
        run_briefly(program);
    return 0;
}
