#include "graph/rewriting/host_builder.h"

static_assert(sizeof(gpointer) >= sizeof(int64_t));

HostBuilder host_builder_new(void) {
    return (HostBuilder){host_new(), g_string_new(nullptr), g_hash_table_new(nullptr, nullptr)};
}

void host_builder_clear(HostBuilder *builder) {
    g_clear_pointer(&builder->host, host_free);
    g_string_free(builder->atoms, TRUE);
    g_hash_table_unref(builder->sparse_ids);
}

int32_t host_builder_find(const HostBuilder *builder, int64_t id) {
    const Host *host = builder->host;
    int64_t index = host->used[ITEM_NODE] > 0 ? id - host->nodes[0].id : NO_ITEM;
    if (index >= 0 && index < host->used[ITEM_NODE] && host->nodes[index].id == id)
        return (int32_t)index;
    return GPOINTER_TO_INT(g_hash_table_lookup(builder->sparse_ids, GSIZE_TO_POINTER(id))) - 1;
}

static AtomList take_atoms(HostBuilder *builder) {
    AtomList list = atom_list_copy(slice_from_string(builder->atoms));
    g_string_truncate(builder->atoms, 0);
    return list;
}

bool host_builder_add_node(HostBuilder *builder, int64_t id, Mark mark, bool root) {
    Host *host = builder->host;
    if (id < host->next_id && host_builder_find(builder, id) != NO_ITEM)
        return false;
    int32_t index = host_add_node(host, id, take_atoms(builder), mark, root);
    if (id - host->nodes[0].id != index)
        g_hash_table_insert(builder->sparse_ids, GSIZE_TO_POINTER(id), GINT_TO_POINTER(index + 1));
    return true;
}

void host_builder_add_edge(HostBuilder *builder, int32_t source_index, int32_t target_index, Mark mark) {
    host_add_edge(builder->host, source_index, target_index, take_atoms(builder), mark);
}
