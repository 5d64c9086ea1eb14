/* An arena (bump) allocator. Allocations are freed together, in stack order, back to a mark. */
#ifndef METAPHI_SUPPORT_UTIL_ARENA_H
#define METAPHI_SUPPORT_UTIL_ARENA_H

#include <stddef.h>

typedef struct ArenaChunk {
    struct ArenaChunk *previous, *next;
    char *end, *used; /* `used` is valid only for chunks before the current one */
    char start[];
} ArenaChunk;

/* A zero-initialised Arena is empty. */
typedef struct {
    ArenaChunk *chunk;
    char *top, *end;
    size_t bytes; /* allocated from the system */
} Arena;

typedef struct {
    ArenaChunk *chunk;
    char *top, *end;
} ArenaMark;

void arena_grow(Arena *arena, size_t size);
void arena_clear(Arena *arena);

/* Returns `size` uninitialised bytes, aligned for pointers and doubles. */
static inline void *arena_alloc(Arena *arena, size_t size) {
    size = (size + 7) & ~(size_t)7;
    if (!arena->top || size > (size_t)(arena->end - arena->top))
        arena_grow(arena, size);
    void *memory = arena->top;
    arena->top += size;
    return memory;
}

static inline ArenaMark arena_mark(Arena *arena) {
    if (!arena->top)
        arena_grow(arena, 0);
    return (ArenaMark){arena->chunk, arena->top, arena->end};
}

static inline void arena_release(Arena *arena, ArenaMark mark) {
    arena->chunk = mark.chunk;
    arena->top = mark.top;
    arena->end = mark.end;
}

/* Calls `visit` on each contiguous range of allocated memory. */
void arena_visit(const Arena *arena, void (*visit)(const void *memory, size_t size, void *context),
                 void *context);

#endif
