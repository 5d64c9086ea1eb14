/* A growable array with inlined push and pop, for inner loops. A zero-initialised stack is empty. */
#ifndef METAPHI_SUPPORT_UTIL_STACK_H
#define METAPHI_SUPPORT_UTIL_STACK_H

#include <glib.h>

#define STACK_OF(Type)                                                                                       \
    struct {                                                                                                 \
        Type *items; /* NOLINT(bugprone-macro-parentheses) */                                                \
        size_t count, capacity;                                                                              \
    }

/* Ensures capacity for `extra` more items. Invalidates pointers to the items. */
#define stack_reserve(stack, extra)                                                                          \
    ((stack).count + (extra) <= (stack).capacity                                                             \
         ? (void)0                                                                                           \
         : (void)((stack).capacity = 2 * ((stack).count + (extra)) + 16,                                     \
                  (stack).items = g_realloc_n((stack).items, (stack).capacity, sizeof *(stack).items)))

/* The expression for the item must not use `stack`. */
#define stack_push(stack, ...) (stack_reserve(stack, 1), (void)((stack).items[(stack).count++] = __VA_ARGS__))
#define stack_pop(stack) ((stack).items[--(stack).count])
#define stack_top(stack) ((stack).items[(stack).count - 1])

#endif
