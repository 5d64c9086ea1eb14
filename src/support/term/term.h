/* Hash-consed Prolog terms: equal terms are equal integers. A term belongs to the store that created it, and
 * lives until a garbage collection leaves it unmarked. No function here is recursive, so any term depth is
 * safe. */
#ifndef METAPHI_SUPPORT_TERM_TERM_H
#define METAPHI_SUPPORT_TERM_TERM_H

#include "support/util/hash_table.h"
#include "support/util/stack.h"

#include <stdint.h>

typedef uint32_t Term;

/* The low bits of a Term. A metavariable belongs to the program being learned, a variable to a goal. */
typedef enum { TAG_GROUND, TAG_ATOM, TAG_INTEGER, TAG_NONGROUND = 4, TAG_VARIABLE, TAG_METAVARIABLE } TermTag;

constexpr int NO_TERM = 0;
constexpr int TAG_BITS = 3;
constexpr int SMALL_INTEGER_LIMIT = 1 << 28;

/* Functors are numbers that the store's owner allocates, starting at FIRST_FUNCTOR. FUNCTOR_BYTES chains the
 * bytes of a string, float or big integer. */
enum { FUNCTOR_FREE, FUNCTOR_MORE, FUNCTOR_BYTES, FUNCTOR_LIST, FIRST_FUNCTOR };

/* Every compound is made of binary cells: f(X) is (f, none, X), f(X,Y) is (f, X, Y), and f(X,Y,Z) is
 * (f, X, (more, Y, Z)). */
typedef struct {
    uint32_t functor;
    Term first, rest;
    uint32_t size; /* cells in the term, counting a shared one each time; saturates */
} Cell;

constexpr int MAX_CACHED_LEAVES = 4;
constexpr int TERM_MAP_CACHE_SIZE = 1 << 11;

/* Cache entry: the distinct variables and metavariables of a non-ground compound, if there are few. */
typedef struct {
    Term term;
    uint32_t count;
    Term leaves[MAX_CACHED_LEAVES];
} CachedLeaves;

/* Cache entry: `result` is `term` with its leaves replaced by `values`. Unused values are NO_TERM. */
typedef struct {
    Term term, result;
    Term values[MAX_CACHED_LEAVES];
} CachedTermMap;

typedef struct {
    STACK_OF(Cell) cells;
    HASH_TABLE_OF(uint32_t) buckets;
    uint32_t live, free_list;
    STACK_OF(Term) work, values;
    uint8_t *marks;
    int64_t traversed; /* non-ground cells visited by term_map; the caller resets it */
    CachedLeaves leaves[TERM_MAP_CACHE_SIZE];
    CachedTermMap maps[TERM_MAP_CACHE_SIZE];
} TermStore;

TermStore *term_store_new(void);
void term_store_free(TermStore *store);
size_t term_store_count_bytes(const TermStore *store);

static inline Term term_make(TermTag tag, uint32_t index) {
    return index << TAG_BITS | tag;
}
static inline TermTag term_get_tag(Term term) {
    return term & ((1 << TAG_BITS) - 1);
}
static inline uint32_t term_get_index(Term term) {
    return term >> TAG_BITS;
}
static inline Term term_make_variable(uint32_t number) {
    return term_make(TAG_VARIABLE, number);
}
static inline int32_t term_get_integer(Term term) {
    return (int32_t)term >> TAG_BITS;
}
/* Returns true if `term` contains a variable or a metavariable. */
static inline bool term_is_nonground(Term term) {
    return term & TAG_NONGROUND;
}
static inline bool term_is_compound(Term term) {
    return term && !(term & 3);
}
/* The result is valid until the next term is created. */
static inline const Cell *term_get_cell(const TermStore *store, Term term) {
    return &store->cells.items[term_get_index(term)];
}
static inline uint32_t term_get_size(const TermStore *store, Term term) {
    return term_is_compound(term) ? term_get_cell(store, term)->size : 0;
}

/* Mixes `value` into `hash` by a folded 128-bit product. Each operand is offset by its own dense constant, so
 * small, zero, equal or exchanged operands give unrelated results. */
static inline uint64_t hash_step(uint64_t hash, uint64_t value) {
    unsigned __int128 product =
        (unsigned __int128)(hash ^ 0x9E3779B97F4A7C15U) * (value ^ 0xC2B2AE3D27D4EB4FU);
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* A sequence of terms is hashed as a polynomial that starts with its length, and is mixed by hash_finish. */
static inline uint64_t hash_argument(uint64_t hash, Term argument) {
    return hash * 0xD6E8FEB86659FD93U + argument;
}

static inline uint64_t hash_finish(uint64_t hash) {
    return hash_step(hash, 0);
}

static inline uint64_t hash_arguments(size_t arity, const Term *arguments) {
    uint64_t hash = arity;
    for (size_t position = 0; position < arity; position++)
        hash = hash_argument(hash, arguments[position]);
    return hash_finish(hash);
}

Term term_make_pair(TermStore *store, uint32_t functor, Term first, Term rest);
Term term_make_compound(TermStore *store, uint32_t functor, size_t arity, const Term *arguments);

/* Returns the argument at the 0-based `position`, or NO_TERM beyond the last argument. */
Term term_get_argument(const TermStore *store, Term compound, size_t position);

/* Moves the head of *list to *item and advances *list. Returns false at the end of the list. */
bool term_list_pop(const TermStore *store, Term *list, Term *item);
size_t term_list_get_length(const TermStore *store, Term list);

/* Mark-and-sweep garbage collection: begin, mark each root, then sweep. */
void term_store_begin_collection(TermStore *store);
void term_store_mark(TermStore *store, Term root);
/* Conservatively marks every word of `memory` that could be a term. */
void term_store_mark_memory(const void *memory, size_t size, void *store);
void term_store_sweep(TermStore *store);

#endif
