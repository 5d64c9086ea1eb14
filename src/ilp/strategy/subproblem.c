#include "ilp/strategy/subproblem.h"

#include "support/util/bytes.h"

#include <assert.h>

static void mark_constants(void *state, TermStore *store) {
    const PathCursor *cursor = state;
    term_store_mark_memory(cursor->path.items, cursor->path.count * sizeof(PathEntry), store);
    term_store_mark_memory(cursor->guide.items, cursor->guide.count * sizeof(PathEntry), store);
}

void cursor_init(PathCursor *cursor, SearchContext *context) {
    *cursor =
        (PathCursor){context, .exported = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref)};
    memory_limit_register(&context->memory, (Cache){cursor, .mark_terms = mark_constants});
}

void cursor_clear(PathCursor *cursor) {
    g_free(cursor->path.items);
    g_free(cursor->guide.items);
    g_ptr_array_unref(cursor->exported);
}

/* The number of a ground term differs between processes. */
static bool holds_ground_term(const PathEntry *entry) {
    return entry->example < 0 && entry->refinement.kind == REFINE_BIND_CONSTANT &&
           !term_is_nonground((Term)entry->refinement.choice);
}

/* The format is the number of entries, and then each entry, followed by its constant if it has one. */
void cursor_export(PathCursor *cursor) {
    Backend *backend = cursor->context->problem->backend;
    GByteArray *bytes = g_byte_array_new();
    append_bytes(bytes, &cursor->path.count, sizeof cursor->path.count);
    for (const PathEntry *entry = cursor->path.items; entry < cursor->path.items + cursor->path.count;
         entry++) {
        append_bytes(bytes, entry, sizeof *entry);
        if (holds_ground_term(entry)) {
            g_autoptr(GBytes) constant = backend->pack_term(backend, (Term)entry->refinement.choice);
            append_block(bytes, constant);
        }
    }
    g_ptr_array_add(cursor->exported, g_byte_array_free_to_bytes(bytes));
}

void cursor_begin(PathCursor *cursor, const char *guide, int64_t slice_ticks, bool continues_iteration) {
    assert(!cursor->path.count);
    Backend *backend = cursor->context->problem->backend;
    size_t length = 0;
    if (guide)
        guide = unpack_bytes(guide, &length, sizeof length);
    for (cursor->guide.count = 0; cursor->guide.count < length;) {
        PathEntry entry;
        guide = unpack_bytes(guide, &entry, sizeof entry);
        if (holds_ground_term(&entry)) {
            g_autoptr(GBytes) constant = unpack_block(&guide);
            entry.refinement.choice = backend->unpack_term(backend, constant);
        }
        stack_push(cursor->guide, entry);
    }
    g_ptr_array_set_size(cursor->exported, 0);
    cursor->slice_ticks = slice_ticks;
    cursor->slice_start = context_get_ticks(cursor->context);
    cursor->continues_iteration = continues_iteration;
}
