#include "graph/rewriting/host.h"

#include "graph/rewriting/change_log.h"

static int32_t pool_add(ItemPool *pool, int32_t item) {
    if (pool->count == pool->capacity) {
        pool->capacity = 2 * pool->capacity + 8;
        pool->items = g_renew(int32_t, pool->items, pool->capacity);
    }
    pool->items[pool->count] = item;
    return pool->count++;
}

/* Returns the item that moves into `slot`. */
static int32_t pool_remove(ItemPool *pool, int32_t slot) {
    return pool->items[slot] = pool->items[--pool->count];
}

static void ring_insert(Host *host, EdgeRing ring, int32_t *first, int32_t index) {
    HostEdge *edges = host->edges;
    int32_t next = *first == NO_ITEM ? index : *first;
    int32_t previous = *first == NO_ITEM ? index : edges[next].previous[ring];
    edges[index].next[ring] = next;
    edges[index].previous[ring] = previous;
    edges[previous].next[ring] = edges[next].previous[ring] = *first = index;
}

static void ring_remove(Host *host, EdgeRing ring, int32_t *first, int32_t index) {
    int32_t next = host->edges[index].next[ring], previous = host->edges[index].previous[ring];
    host->edges[previous].next[ring] = next;
    host->edges[next].previous[ring] = previous;
    if (*first == index)
        *first = next == index ? NO_ITEM : next;
}

static int32_t *get_pair_bucket(const Host *host, const int32_t end[2]) {
    uint64_t hash =
        (uint64_t)end[RING_OUT] * 0x9E3779B97F4A7C15u + (uint64_t)end[RING_IN] * 0xC2B2AE3D27D4EB4Fu;
    return &host->pairs[hash >> (64 - host->pair_bits)];
}

static void rebuild_pair_index(Host *host) {
    host->pair_bits = (int)g_bit_storage(host->count[ITEM_EDGE]) + 2;
    size_t bytes = sizeof(int32_t) << host->pair_bits;
    host->pairs = memset(g_realloc(host->pairs, bytes), NO_ITEM, bytes);
    FOR_EACH_HOST_ITEM(index, host, ITEM_EDGE) {
        ring_insert(host, RING_PAIR, get_pair_bucket(host, host->edges[index].end), index);
    }
}

int32_t host_get_pair_ring(Host *host, int32_t source, int32_t target) {
    if (!host->pairs || host->count[ITEM_EDGE] >> (host->pair_bits - 1))
        rebuild_pair_index(host);
    return *get_pair_bucket(host, (int32_t[]){source, target});
}

/* Adds the item to the indexes that depend on its mark. */
static void add_to_mark_indexes(Host *host, ItemKind kind, int32_t index) {
    HostItem *item = host_get_item(host, kind, index);
    item->slot = pool_add(&host->marked[kind][item->mark], index);
    for (EdgeRing ring = RING_OUT; kind == ITEM_EDGE && ring <= RING_IN; ring++)
        ring_insert(host, ring, &host->nodes[host->edges[index].end[ring]].first[ring][item->mark], index);
}

static void remove_from_mark_indexes(Host *host, ItemKind kind, int32_t index) {
    const HostItem *item = host_get_item(host, kind, index);
    host_get_item(host, kind, pool_remove(&host->marked[kind][item->mark], item->slot))->slot = item->slot;
    for (EdgeRing ring = RING_OUT; kind == ITEM_EDGE && ring <= RING_IN; ring++)
        ring_remove(host, ring, &host->nodes[host->edges[index].end[ring]].first[ring][item->mark], index);
}

static void log_endpoints(Host *host, ChangeKind kind, int32_t edge) {
    for (EdgeRing ring = RING_OUT; host->log_degrees && ring <= RING_IN; ring++)
        log_change(host, kind, host->edges[edge].end[ring]);
}

/* For a rule's condition, relabelling an edge is equivalent to removing it and adding another. */
static void log_relabelling(Host *host, ItemKind kind, int32_t index) {
    log_change(host, (ChangeKind)kind, index);
    if (kind == ITEM_EDGE) {
        log_endpoints(host, CHANGE_GAINED_EDGE, index);
        log_endpoints(host, CHANGE_LOST_EDGE, index);
    }
}

static int32_t allocate_item(Host *host, ItemKind kind) {
    host->count[kind]++;
    ItemPool *free_indices = &host->free_indices[kind];
    if (free_indices->count > 0)
        return free_indices->items[--free_indices->count];
    if (host->used[kind] == host->capacity[kind]) {
        host->capacity[kind] = 2 * host->capacity[kind] + 8;
        if (kind == ITEM_NODE)
            host->nodes = g_renew(HostNode, host->nodes, host->capacity[kind]);
        else
            host->edges = g_renew(HostEdge, host->edges, host->capacity[kind]);
    }
    return host->used[kind]++;
}

static void initialise_item(Host *host, ItemKind kind, int32_t index, AtomList list, Mark mark) {
    *host_get_item(host, kind, index) =
        (HostItem){.list = list, .log_index = NEVER_LOGGED, .mark = mark, .alive = true};
    host->label_bytes += atom_list_get_heap_bytes(&list);
    add_to_mark_indexes(host, kind, index);
    log_change(host, (ChangeKind)kind, index);
}

int32_t host_add_node(Host *host, int64_t id, AtomList list, Mark mark, bool root) {
    int32_t index = allocate_item(host, ITEM_NODE);
    HostNode *node = &host->nodes[index];
    *node = (HostNode){.id = id == NO_ITEM ? host->next_id : id,
                       .degree_log_indices = {NEVER_LOGGED, NEVER_LOGGED}};
    memset(node->first, NO_ITEM, sizeof node->first);
    host->next_id = MAX(host->next_id, node->id + 1);
    initialise_item(host, ITEM_NODE, index, list, mark);
    host_set_root(host, index, root);
    return index;
}

int32_t host_add_edge(Host *host, int32_t source, int32_t target, AtomList list, Mark mark) {
    int32_t index = allocate_item(host, ITEM_EDGE);
    HostEdge *edge = &host->edges[index];
    edge->end[RING_OUT] = source;
    edge->end[RING_IN] = target;
    for (EdgeRing ring = RING_OUT; ring <= RING_IN; ring++) {
        int32_t degree = ++host->nodes[edge->end[ring]].degree[ring];
        host->max_degree[ring] = MAX(host->max_degree[ring], degree);
    }
    initialise_item(host, ITEM_EDGE, index, list, mark);
    if (host->pairs)
        ring_insert(host, RING_PAIR, get_pair_bucket(host, edge->end), index);
    log_endpoints(host, CHANGE_GAINED_EDGE, index);
    return index;
}

static void detach_edge(Host *host, int32_t index) {
    const HostEdge *edge = &host->edges[index];
    for (EdgeRing ring = RING_OUT; ring <= RING_IN; ring++)
        host->nodes[edge->end[ring]].degree[ring]--;
    if (host->pairs)
        ring_remove(host, RING_PAIR, get_pair_bucket(host, edge->end), index);
    log_endpoints(host, CHANGE_LOST_EDGE, index);
}

AtomList host_remove(Host *host, ItemKind kind, int32_t index) {
    if (kind == ITEM_NODE)
        host_set_root(host, index, false);
    else
        detach_edge(host, index);
    remove_from_mark_indexes(host, kind, index);
    pool_add(&host->free_indices[kind], index);
    host->count[kind]--;
    HostItem *item = host_get_item(host, kind, index);
    AtomList list = item->list;
    host->label_bytes -= atom_list_get_heap_bytes(&list);
    *item = (HostItem){.alive = false};
    return list;
}

AtomList host_set_list(Host *host, ItemKind kind, int32_t index, AtomList list) {
    HostItem *item = host_get_item(host, kind, index);
    AtomList old = item->list;
    item->list = list;
    host->label_bytes += atom_list_get_heap_bytes(&list) - atom_list_get_heap_bytes(&old);
    log_relabelling(host, kind, index);
    return old;
}

void host_set_mark(Host *host, ItemKind kind, int32_t index, Mark mark) {
    remove_from_mark_indexes(host, kind, index);
    host_get_item(host, kind, index)->mark = mark;
    add_to_mark_indexes(host, kind, index);
    log_relabelling(host, kind, index);
}

/* Clearing the root flag creates no match, so it is not logged. */
void host_set_root(Host *host, int32_t index, bool root) {
    HostNode *node = &host->nodes[index];
    if (root && !node->item.root) {
        node->root_slot = pool_add(&host->roots, index);
        log_change(host, CHANGE_NODE, index);
    } else if (!root && node->item.root) {
        host->nodes[pool_remove(&host->roots, node->root_slot)].root_slot = node->root_slot;
    }
    node->item.root = root;
}

size_t host_get_byte_count(const Host *host) {
    return host->used[ITEM_NODE] * sizeof(HostNode) + host->used[ITEM_EDGE] * sizeof(HostEdge) +
           host->change_count * sizeof(HostChange) + host->label_bytes;
}

Host *host_new(void) {
    return g_new0(Host, 1);
}

static void for_each_pool(Host *host, void (*action)(ItemPool *pool)) {
    action(&host->roots);
    for (ItemKind kind = ITEM_NODE; kind <= ITEM_EDGE; kind++) {
        action(&host->free_indices[kind]);
        for (int mark = 0; mark < HOST_MARK_COUNT; mark++)
            action(&host->marked[kind][mark]);
    }
}

static void for_each_list(Host *host, void (*action)(AtomList *list)) {
    for (ItemKind kind = ITEM_NODE; host->label_bytes > 0 && kind <= ITEM_EDGE; kind++)
        for (int32_t index = 0; index < host->used[kind]; index++)
            action(&host_get_item(host, kind, index)->list);
}

static void unshare_pool(ItemPool *pool) {
    pool->items = g_memdup2(pool->items, pool->count * sizeof(int32_t));
    pool->capacity = pool->count;
}

static void unshare_list(AtomList *list) {
    *list = atom_list_copy(atom_list_get_slice(list));
}

Host *host_copy(const Host *host) {
    Host *copy = g_memdup2(host, sizeof *host);
    copy->nodes = g_memdup2(host->nodes, host->used[ITEM_NODE] * sizeof(HostNode));
    copy->edges = g_memdup2(host->edges, host->used[ITEM_EDGE] * sizeof(HostEdge));
    memcpy(copy->capacity, host->used, sizeof host->used);
    copy->changes = g_memdup2(host->changes, host->change_count * sizeof(HostChange));
    copy->change_capacity = host->change_count;
    copy->pairs = nullptr;
    for_each_pool(copy, unshare_pool);
    for_each_list(copy, unshare_list);
    return copy;
}

static void clear_pool(ItemPool *pool) {
    g_free(pool->items);
}

void host_free(Host *host) {
    for_each_list(host, atom_list_clear);
    for_each_pool(host, clear_pool);
    g_free(host->nodes);
    g_free(host->edges);
    g_free(host->pairs);
    g_free(host->changes);
    g_free(host);
}
