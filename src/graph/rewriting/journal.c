#include "graph/rewriting/journal.h"

typedef enum { EDIT_ADDED, EDIT_REMOVED, EDIT_LIST, EDIT_MARK, EDIT_ROOT } EditKind;

/* The previous state of an item. */
struct JournalEntry {
    uint8_t action, kind, mark;
    bool root;
    int32_t index;
};

/* The additional state that only EDIT_LIST and EDIT_REMOVED need. */
struct JournalPayload {
    AtomList list;
    union {
        int64_t id;
        int32_t end[2];
    };
};

static inline void record_edit(Journal *journal, JournalEntry edit) {
    if (journal->open_checkpoints > 0)
        stack_push(journal->edits, edit);
}

static void record_edit_with_payload(Journal *journal, JournalEntry edit, JournalPayload payload) {
    if (journal->open_checkpoints == 0) {
        atom_list_clear(&payload.list);
        return;
    }
    journal->label_bytes += atom_list_get_heap_bytes(&payload.list);
    stack_push(journal->payloads, payload);
    record_edit(journal, edit);
}

static JournalPayload pop_payload(Journal *journal) {
    JournalPayload payload = stack_pop(journal->payloads);
    journal->label_bytes -= atom_list_get_heap_bytes(&payload.list);
    return payload;
}

static void discard_entries(Journal *journal) {
    while (journal->label_bytes > 0) {
        JournalPayload payload = pop_payload(journal);
        atom_list_clear(&payload.list);
    }
    journal->edits.count = journal->payloads.count = 0;
}

void journal_clear(Journal *journal) {
    discard_entries(journal);
    g_free(journal->edits.items);
    g_free(journal->payloads.items);
}

size_t journal_checkpoint(Journal *journal) {
    journal->open_checkpoints++;
    return journal->edits.count;
}

void journal_commit(Journal *journal) {
    if (--journal->open_checkpoints == 0)
        discard_entries(journal);
}

static void restore_item(Host *host, const JournalEntry *edit, JournalPayload payload) {
    if (edit->kind == ITEM_NODE)
        host_add_node(host, payload.id, payload.list, edit->mark, edit->root);
    else
        host_add_edge(host, payload.end[RING_OUT], payload.end[RING_IN], payload.list, edit->mark);
}

static void revert_edit(Journal *journal, const JournalEntry *edit) {
    Host *host = journal->host;
    AtomList replaced_list = {0};
    switch ((EditKind)edit->action) {
    case EDIT_ADDED:
        replaced_list = host_remove(host, edit->kind, edit->index);
        break;
    case EDIT_REMOVED:
        restore_item(host, edit, pop_payload(journal));
        break;
    case EDIT_LIST:
        replaced_list = host_set_list(host, edit->kind, edit->index, pop_payload(journal).list);
        break;
    case EDIT_MARK:
        host_set_mark(host, edit->kind, edit->index, edit->mark);
        break;
    case EDIT_ROOT:
        host_set_root(host, edit->index, edit->root);
    }
    atom_list_clear(&replaced_list);
}

void journal_rollback(Journal *journal, size_t checkpoint) {
    while (journal->edits.count > checkpoint)
        revert_edit(journal, &stack_pop(journal->edits));
    journal->open_checkpoints--;
}

size_t journal_get_byte_count(const Journal *journal) {
    return journal->edits.count * sizeof(JournalEntry) + journal->payloads.count * sizeof(JournalPayload) +
           journal->label_bytes;
}

int32_t journal_add_node(Journal *journal, ByteSlice atoms, Mark mark, bool root) {
    int32_t index = host_add_node(journal->host, NO_ITEM, atom_list_copy(atoms), mark, root);
    record_edit(journal, (JournalEntry){EDIT_ADDED, ITEM_NODE, .index = index});
    return index;
}

void journal_add_edge(Journal *journal, int32_t source, int32_t target, ByteSlice atoms, Mark mark) {
    int32_t index = host_add_edge(journal->host, source, target, atom_list_copy(atoms), mark);
    record_edit(journal, (JournalEntry){EDIT_ADDED, ITEM_EDGE, .index = index});
}

void journal_remove(Journal *journal, ItemKind kind, int32_t index) {
    Host *host = journal->host;
    const HostItem *item = host_get_item(host, kind, index);
    JournalEntry edit = {EDIT_REMOVED, kind, item->mark, item->root, .index = index};
    JournalPayload payload;
    if (kind == ITEM_NODE)
        payload.id = host->nodes[index].id;
    else
        memcpy(payload.end, host->edges[index].end, sizeof payload.end);
    payload.list = host_remove(host, kind, index);
    record_edit_with_payload(journal, edit, payload);
}

void journal_set_list(Journal *journal, ItemKind kind, int32_t index, ByteSlice atoms) {
    if (slices_equal(atom_list_get_slice(&host_get_item(journal->host, kind, index)->list), atoms))
        return;
    AtomList old = host_set_list(journal->host, kind, index, atom_list_copy(atoms));
    record_edit_with_payload(journal, (JournalEntry){EDIT_LIST, kind, .index = index},
                             (JournalPayload){.list = old});
}

void journal_set_mark(Journal *journal, ItemKind kind, int32_t index, Mark mark) {
    Mark old = host_get_item(journal->host, kind, index)->mark;
    if (old == mark)
        return;
    host_set_mark(journal->host, kind, index, mark);
    record_edit(journal, (JournalEntry){EDIT_MARK, kind, old, .index = index});
}

void journal_set_root(Journal *journal, int32_t node, bool root) {
    if (journal->host->nodes[node].item.root == root)
        return;
    host_set_root(journal->host, node, root);
    record_edit(journal, (JournalEntry){EDIT_ROOT, ITEM_NODE, .root = !root, .index = node});
}
