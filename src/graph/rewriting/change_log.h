/* The host graph's change log, which tells a rule where new matches may arise. Only the latest entry for each
 * item and kind of change is current, so the compacted log is linear in the size of the graph. */
#ifndef METAPHI_GRAPH_REWRITING_CHANGE_LOG_H
#define METAPHI_GRAPH_REWRITING_CHANGE_LOG_H

#include "graph/rewriting/host.h"

/* The log index of an item that has no entry. */
#define NEVER_LOGGED UINT32_MAX

/* Appends an entry, unless an unread entry for `item` and `kind` exists. */
void log_change(Host *host, ChangeKind kind, int32_t item);

/* Returns true if the item of entry `index` still exists and has no later entry of the same kind. */
bool change_is_current(const Host *host, uint32_t index);

/* Drops the entries that are not current. Returns an array that maps each old index, and the old end, to the
 * new one. The caller frees it. */
uint32_t *compact_changes(Host *host);

#endif
