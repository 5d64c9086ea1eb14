/* A binary min-heap with an inlined comparison. A zero-initialised heap is empty; the owner frees `items`. */
#ifndef METAPHI_SUPPORT_UTIL_HEAP_H
#define METAPHI_SUPPORT_UTIL_HEAP_H

#include "support/util/stack.h"

/* Defines the type Heap, with name_push and name_pop. `precedes` takes pointers to two items. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define DEFINE_HEAP(Heap, name, Item, precedes)                                                              \
    typedef STACK_OF(Item) Heap;                                                                             \
                                                                                                             \
    static inline void name##_push(Heap *heap, Item item) {                                                  \
        stack_reserve(*heap, 1);                                                                             \
        size_t hole = heap->count++;                                                                         \
        for (; hole && precedes(&item, &heap->items[(hole - 1) / 2]); hole = (hole - 1) / 2)                 \
            heap->items[hole] = heap->items[(hole - 1) / 2];                                                 \
        heap->items[hole] = item;                                                                            \
    }                                                                                                        \
                                                                                                             \
    static inline Item name##_pop(Heap *heap) {                                                              \
        Item *items = heap->items, first = items[0];                                                         \
        size_t count = --heap->count, hole = 0;                                                              \
        for (size_t child = 1; child < count; hole = child, child = 2 * child + 1) {                         \
            child += child + 1 < count && precedes(&items[child + 1], &items[child]);                        \
            if (!precedes(&items[child], &items[count]))                                                     \
                break;                                                                                       \
            items[hole] = items[child];                                                                      \
        }                                                                                                    \
        items[hole] = items[count];                                                                          \
        return first;                                                                                        \
    }
// NOLINTEND(bugprone-macro-parentheses)

#endif
