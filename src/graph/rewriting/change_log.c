#include "graph/rewriting/change_log.h"

static HostItem *get_changed_item(const Host *host, HostChange change) {
    return host_get_item(host, change.kind == CHANGE_EDGE ? ITEM_EDGE : ITEM_NODE, change.item);
}

static uint32_t *get_log_index(const Host *host, HostChange change) {
    return change.kind < CHANGE_GAINED_EDGE
               ? &get_changed_item(host, change)->log_index
               : &host->nodes[change.item].degree_log_indices[change.kind - CHANGE_GAINED_EDGE];
}

void log_change(Host *host, ChangeKind kind, int32_t item) {
    HostChange change = {item, kind};
    uint32_t *log_index = get_log_index(host, change);
    if (*log_index != NEVER_LOGGED && *log_index >= host->changes_read)
        return;
    if (host->change_count == host->change_capacity) {
        host->change_capacity = 2 * host->change_capacity + 64;
        host->changes = g_renew(HostChange, host->changes, host->change_capacity);
    }
    *log_index = host->change_count;
    host->changes[host->change_count++] = change;
}

bool change_is_current(const Host *host, uint32_t index) {
    HostChange change = host->changes[index];
    return *get_log_index(host, change) == index && get_changed_item(host, change)->alive;
}

uint32_t *compact_changes(Host *host) {
    uint32_t *new_indices = g_new(uint32_t, host->change_count + 1), kept_count = 0;
    for (uint32_t index = 0; index < host->change_count; index++) {
        new_indices[index] = kept_count;
        if (change_is_current(host, index)) {
            *get_log_index(host, host->changes[index]) = kept_count;
            host->changes[kept_count++] = host->changes[index];
        }
    }
    new_indices[host->change_count] = kept_count;
    host->change_count = kept_count;
    host->changes_read = new_indices[host->changes_read];
    return new_indices;
}
