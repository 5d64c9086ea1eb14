#include "graph/core/igraph_module.h"

#include "support/util/files.h"

const IgraphModule *get_igraph_module(void) {
    static const IgraphModule *module;
    GError *error = nullptr;
    if (!module && !(module = load_module_symbol("igraph.so", "metaphi_igraph", &error)))
        g_error("%s; install Metaphi again", error->message);
    return module;
}
