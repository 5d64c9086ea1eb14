/* An undo log for edits of a host graph. Checkpoints nest, and nothing is recorded while none is open. The
 * journal owns the labels that it has replaced, but not the graph. */
#ifndef METAPHI_GRAPH_REWRITING_JOURNAL_H
#define METAPHI_GRAPH_REWRITING_JOURNAL_H

#include "graph/rewriting/host.h"
#include "support/util/stack.h"

typedef struct JournalEntry JournalEntry;
typedef struct JournalPayload JournalPayload;

typedef struct {
    Host *host;
    STACK_OF(JournalEntry) edits;
    STACK_OF(JournalPayload) payloads;
    size_t label_bytes;
    int open_checkpoints;
} Journal;

void journal_clear(Journal *journal);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Journal, journal_clear)

/* Checkpoints are closed in reverse order, by committing or rolling back the edits since the checkpoint. */
size_t journal_checkpoint(Journal *journal);
void journal_commit(Journal *journal);
void journal_rollback(Journal *journal, size_t checkpoint);

size_t journal_get_byte_count(const Journal *journal);

/* Like the functions of host.h, except that `atoms` is copied and that setting the current value does
 * nothing. */
int32_t journal_add_node(Journal *journal, ByteSlice atoms, Mark mark, bool root);
void journal_add_edge(Journal *journal, int32_t source, int32_t target, ByteSlice atoms, Mark mark);
void journal_remove(Journal *journal, ItemKind kind, int32_t index);
void journal_set_list(Journal *journal, ItemKind kind, int32_t index, ByteSlice atoms);
void journal_set_mark(Journal *journal, ItemKind kind, int32_t index, Mark mark);
void journal_set_root(Journal *journal, int32_t node, bool root);

#endif
