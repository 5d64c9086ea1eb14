#include "support/term/term.h"

#include <string.h>

constexpr int INITIAL_BUCKET_COUNT = 1 << 12;
constexpr int MAX_TERM_SIZE = 1 << 30;
constexpr int MAX_CELLS = 1 << 29;

static uint32_t hash_cell(uint32_t functor, Term first, Term rest) {
    return hash_step(((uint64_t)first << 32 | rest) + functor * 0xD6E8FEB86659FD93U, 0) >> 32;
}

static void rehash_cells(TermStore *store) {
    uint32_t size = INITIAL_BUCKET_COUNT;
    while (size < 3 * store->live)
        size *= 2;
    hash_table_reset(store->buckets, size);
    for (uint32_t index = 1; index < store->cells.count; index++) {
        const Cell *cell = &store->cells.items[index];
        if (cell->functor == FUNCTOR_FREE)
            continue;
        uint32_t *bucket;
        hash_table_probe(store->buckets, bucket, hash_cell(cell->functor, cell->first, cell->rest), !*bucket);
        *bucket = index;
    }
}

TermStore *term_store_new(void) {
    TermStore *store = g_new0(TermStore, 1);
    stack_push(store->cells, (Cell){0});
    rehash_cells(store);
    return store;
}

void term_store_free(TermStore *store) {
    g_free(store->cells.items);
    g_free(store->buckets.items);
    g_free(store->work.items);
    g_free(store->values.items);
    g_free(store);
}

size_t term_store_count_bytes(const TermStore *store) {
    return store->live * sizeof(Cell) +
           hash_table_get_capacity(store->buckets) * sizeof *store->buckets.items;
}

static uint32_t new_cell(TermStore *store, Cell cell) {
    uint32_t index = store->free_list;
    if (index) {
        store->free_list = store->cells.items[index].rest;
        store->cells.items[index] = cell;
    } else {
        index = store->cells.count;
        if (index == MAX_CELLS)
            g_error("the table of terms is full; lower --memory");
        stack_push(store->cells, cell);
    }
    store->live++;
    return index;
}

static inline bool cell_equals(const Cell *cell, uint32_t functor, Term first, Term rest) {
    return cell->rest == rest && cell->first == first && cell->functor == functor;
}

Term term_make_pair(TermStore *store, uint32_t functor, Term first, Term rest) {
    TermTag tag = (first | rest) & TAG_NONGROUND;
    uint32_t *bucket;
    hash_table_probe(store->buckets, bucket, hash_cell(functor, first, rest),
                     !*bucket || cell_equals(&store->cells.items[*bucket], functor, first, rest));
    if (*bucket)
        return term_make(tag, *bucket);
    uint32_t size = 1 + term_get_size(store, first) + term_get_size(store, rest);
    uint32_t index = *bucket = new_cell(store, (Cell){functor, first, rest, MIN(size, MAX_TERM_SIZE)});
    if (store->live > store->buckets.mask / 2)
        rehash_cells(store);
    return term_make(tag, index);
}

Term term_make_compound(TermStore *store, uint32_t functor, size_t arity, const Term *arguments) {
    if (arity < 2)
        return term_make_pair(store, functor, NO_TERM, arity ? arguments[0] : NO_TERM);
    Term rest = arguments[arity - 1];
    for (size_t position = arity - 2; position > 0; position--)
        rest = term_make_pair(store, FUNCTOR_MORE, arguments[position], rest);
    return term_make_pair(store, functor, arguments[0], rest);
}

Term term_get_argument(const TermStore *store, Term compound, size_t position) {
    const Cell *cell = term_get_cell(store, compound);
    if (!cell->first)
        return position ? NO_TERM : cell->rest;
    for (; position > 0; position--) {
        if (!term_is_compound(cell->rest) || term_get_cell(store, cell->rest)->functor != FUNCTOR_MORE)
            return position == 1 ? cell->rest : NO_TERM;
        cell = term_get_cell(store, cell->rest);
    }
    return cell->first;
}

bool term_list_pop(const TermStore *store, Term *list, Term *item) {
    if (!term_is_compound(*list))
        return false;
    *item = term_get_cell(store, *list)->first;
    *list = term_get_cell(store, *list)->rest;
    return true;
}

size_t term_list_get_length(const TermStore *store, Term list) {
    size_t length = 0;
    for (Term item; term_list_pop(store, &list, &item);)
        length++;
    return length;
}

void term_store_begin_collection(TermStore *store) {
    store->marks = g_malloc0(store->cells.count);
}

void term_store_mark(TermStore *store, Term root) {
    stack_push(store->work, root);
    while (store->work.count) {
        Term term = stack_pop(store->work);
        uint32_t index = term_get_index(term);
        if (!term_is_compound(term) || index >= store->cells.count || store->marks[index] ||
            term_get_cell(store, term)->functor == FUNCTOR_FREE)
            continue;
        store->marks[index] = 1;
        stack_push(store->work, term_get_cell(store, term)->rest);
        stack_push(store->work, term_get_cell(store, term)->first);
    }
}

void term_store_mark_memory(const void *memory, size_t size, void *store) {
    for (size_t offset = 0; offset + sizeof(Term) <= size; offset += sizeof(Term)) {
        Term word;
        memcpy(&word, (const char *)memory + offset, sizeof word);
        term_store_mark(store, word);
    }
}

void term_store_sweep(TermStore *store) {
    store->free_list = store->live = 0;
    for (uint32_t index = store->cells.count - 1; index > 0; index--)
        if (store->marks[index]) {
            store->live++;
        } else {
            store->cells.items[index] = (Cell){FUNCTOR_FREE, .rest = store->free_list};
            store->free_list = index;
        }
    g_clear_pointer(&store->marks, g_free);
    memset(store->leaves, 0, sizeof store->leaves);
    memset(store->maps, 0, sizeof store->maps);
    rehash_cells(store);
}
