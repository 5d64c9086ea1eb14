#include "support/util/arena.h"

#include <glib.h>

constexpr int MIN_CHUNK_BYTES = 1 << 16;
constexpr int MAX_CHUNK_BYTES = 1 << 20;

void arena_grow(Arena *arena, size_t size) {
    ArenaChunk *previous = arena->chunk, *chunk = previous ? previous->next : nullptr;
    if (!chunk || (size_t)(chunk->end - chunk->start) < size) {
        size = MAX(size, CLAMP(arena->bytes / 16, MIN_CHUNK_BYTES, MAX_CHUNK_BYTES));
        ArenaChunk *next = chunk;
        chunk = g_malloc(sizeof *chunk + size);
        *chunk = (ArenaChunk){.previous = previous, .next = next, .end = chunk->start + size};
        if (next)
            next->previous = chunk;
        arena->bytes += size;
    }
    if (previous) {
        previous->next = chunk;
        previous->used = arena->top;
    }
    arena_release(arena, (ArenaMark){chunk, chunk->start, chunk->end});
}

void arena_clear(Arena *arena) {
    ArenaChunk *chunk = arena->chunk;
    while (chunk && chunk->next)
        chunk = chunk->next;
    while (chunk) {
        ArenaChunk *previous = chunk->previous;
        g_free(chunk);
        chunk = previous;
    }
    *arena = (Arena){0};
}

void arena_visit(const Arena *arena, void (*visit)(const void *memory, size_t size, void *context),
                 void *context) {
    for (const ArenaChunk *chunk = arena->chunk; chunk; chunk = chunk->previous)
        visit(chunk->start, (chunk == arena->chunk ? arena->top : chunk->used) - chunk->start, context);
}
