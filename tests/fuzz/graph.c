/* libFuzzer harness for the graph readers. The first byte chooses the format. */
#include "graph/io/read.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0 || !g_utf8_validate_len((const char *)data + 1, size - 1, nullptr))
        return 0;
    g_autofree char *text = g_strndup((const char *)data + 1, size - 1);
    g_autoptr(GError) error = nullptr;
    EdgeList *list =
        edge_list_parse("fuzz", text, (GraphReadOptions){.format = data[0] % (GRAPH_TGF + 1)}, &error);
    g_assert((list == nullptr) == (error != nullptr));
    if (list)
        graph_free(graph_new(list));
    return 0;
}
