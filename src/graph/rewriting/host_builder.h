/* Builds a host graph from nodes with arbitrary numeric ids. Write an item's label to `atoms` before adding
 * the item. */
#ifndef METAPHI_GRAPH_REWRITING_HOST_BUILDER_H
#define METAPHI_GRAPH_REWRITING_HOST_BUILDER_H

#include "graph/rewriting/host.h"

typedef struct {
    Host *host; /* freed by host_builder_clear() unless stolen */
    GString *atoms;
    GHashTable *sparse_ids; /* id -> index + 1, for the nodes whose id is not their index plus the first id */
} HostBuilder;

HostBuilder host_builder_new(void);
void host_builder_clear(HostBuilder *builder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HostBuilder, host_builder_clear)

/* Returns the index of the node with `id`, or NO_ITEM. */
int32_t host_builder_find(const HostBuilder *builder, int64_t id);

/* Returns false if `id` is already in use. */
bool host_builder_add_node(HostBuilder *builder, int64_t id, Mark mark, bool root);

void host_builder_add_edge(HostBuilder *builder, int32_t source_index, int32_t target_index, Mark mark);

#endif
