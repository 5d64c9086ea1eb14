#include "support/swipl/convert.h"

#include <string.h>

/* A term of fewer than MIN_CACHED_TERM_CELLS is rebuilt faster than it is looked up. */
constexpr int MIN_CACHED_TERM_CELLS = 2;
constexpr int SHARED_SUBTERM_DEPTH = 3;
constexpr int BYTES_PER_CELL = 3;
constexpr int CYCLE_CHECK_DEPTH = 256;

/* Repeated squaring in a recursion would soon exhaust memory, so a larger number is treated as divergence. */
constexpr int MAX_NUMBER_BYTES = 2048;

static uint32_t intern_handle(InternTable *table, uintptr_t handle, void (*on_new)(InternEntry *entry)) {
    size_t cache_index = hash_step(0, handle) >> 56;
    if (table->recent[cache_index].handle != handle) {
        gpointer key = (gpointer)handle; // NOLINT(performance-no-int-to-ptr): GLib's way with integer keys
        uint32_t next = GPOINTER_TO_UINT(g_hash_table_lookup(table->by_handle, key));
        if (!next) {
            stack_push(table->by_number, (InternEntry){.handle = handle});
            next = table->by_number.count;
            g_hash_table_insert(table->by_handle, key, GUINT_TO_POINTER(next));
            on_new(&stack_top(table->by_number));
        }
        table->recent[cache_index].handle = handle;
        table->recent[cache_index].number = next - 1;
    }
    return table->recent[cache_index].number;
}

static void register_atom(InternEntry *entry) {
    PL_register_atom(entry->handle);
}

static void store_arity(InternEntry *entry) {
    entry->arity = PL_functor_arity(entry->handle);
}

Term intern_atom(Bridge *bridge, atom_t atom) {
    return term_make(TAG_ATOM, intern_handle(&bridge->atoms, atom, register_atom));
}

uint32_t intern_functor(Bridge *bridge, functor_t functor) {
    return intern_handle(&bridge->functors, functor, store_arity);
}

Bridge *bridge_new(void) {
    Bridge *bridge = g_new0(Bridge, 1);
    bridge->store = term_store_new();
    bridge->atoms.by_handle = g_hash_table_new(nullptr, nullptr);
    bridge->functors.by_handle = g_hash_table_new(nullptr, nullptr);
    while (bridge->functors.by_number.count < FUNCTOR_LIST)
        stack_push(bridge->functors.by_number, (InternEntry){0});
    intern_functor(bridge, PL_new_functor(ATOM_dot, 2));
    bridge->copy_cache = PL_new_term_refs(COPY_CACHE_SIZE);
    bridge->shared_subterms = PL_new_term_refs(MAX_SHARED_SUBTERM_COUNT);
    return bridge;
}

static void free_intern_table(InternTable *table) {
    g_hash_table_unref(table->by_handle);
    g_free(table->by_number.items);
}

void bridge_free(Bridge *bridge) {
    for (size_t number = 0; number < bridge->atoms.by_number.count; number++)
        PL_unregister_atom(bridge->atoms.by_number.items[number].handle);
    free_intern_table(&bridge->atoms);
    free_intern_table(&bridge->functors);
    term_store_free(bridge->store);
    g_free(bridge->variables.items);
    g_free(bridge->found.items);
    g_free(bridge->read_stack.items);
    g_free(bridge->write_stack.items);
    g_free(bridge->values.items);
    g_free(bridge);
}

void bridge_clear_caches(Bridge *bridge) {
    memset(bridge->copy_cache_keys, 0, sizeof bridge->copy_cache_keys);
    bridge->shared_subterm_count = 0;
}

/* Writing */

static bool is_cacheable(const Bridge *bridge, Term term) {
    return term_get_tag(term) == TAG_GROUND && term_get_size(bridge->store, term) >= MIN_CACHED_TERM_CELLS;
}

static size_t get_cache_index(Term term) {
    return term_get_index(term) % COPY_CACHE_SIZE;
}

static bool unify_bytes(Bridge *bridge, Term term, term_t target) {
    g_autofree char *bytes = g_malloc((size_t)term_get_size(bridge->store, term) * BYTES_PER_CELL);
    char *end = bytes;
    for (Term chunk; term_list_pop(bridge->store, &term, &chunk);)
        for (int byte_index = 0; byte_index < BYTES_PER_CELL; byte_index++)
            *end++ = (char)(term_get_index(chunk) >> 8 * byte_index);
    term_t value = PL_new_term_ref();
    return PL_recorded_external(bytes, value) && PL_unify(target, value);
}

static bool unify_variable(Bridge *bridge, uint32_t number, term_t target) {
    while (bridge->variables.count <= number)
        stack_push(bridge->variables, PL_new_term_ref());
    return PL_unify(target, bridge->variables.items[number]);
}

/* Binds `target` to a compound with the functor of `term`, and pushes its arguments on the write stack. */
static bool unify_functor(Bridge *bridge, Term term, term_t target) {
    const Cell *cell = term_get_cell(bridge->store, term);
    const InternEntry *functor = &bridge->functors.by_number.items[cell->functor];
    if (!PL_unify_compound(target, functor->handle))
        return false;
    for (size_t position = functor->arity; position > 0; position--) {
        /* The first argument is written first, so it can take over the reference. */
        term_t argument = position == 1 ? target : PL_new_term_ref();
        if (!argument || !PL_get_arg(position, target, argument))
            return false;
        stack_push(bridge->write_stack,
                   (WriteFrame){term_get_argument(bridge->store, term, position - 1), argument});
    }
    return true;
}

static bool unify_node(Bridge *bridge, Term term, term_t target);

static bool is_cached(const Bridge *bridge, Term term) {
    return bridge->copy_cache_keys[get_cache_index(term)] == term;
}

/* Most converted terms are lists, so their cells are written in one loop. */
static bool unify_list(Bridge *bridge, Term list, term_t target) {
    term_t item = 0;
    do {
        Cell cell = *term_get_cell(bridge->store, list);
        if (!item)
            item = PL_new_term_ref();
        if (!item || !PL_unify_list(target, item, target))
            return false;
        if (term_is_compound(cell.first)) {
            stack_push(bridge->write_stack, (WriteFrame){cell.first, item});
            item = 0;
        } else if (!unify_node(bridge, cell.first, item)) {
            return false;
        }
        list = cell.rest;
    } while (term_is_compound(list) && term_get_cell(bridge->store, list)->functor == FUNCTOR_LIST &&
             !is_cached(bridge, list));
    stack_push(bridge->write_stack, (WriteFrame){list, target});
    return true;
}

static bool unify_node(Bridge *bridge, Term term, term_t target) {
    switch (term_get_tag(term)) {
    case TAG_ATOM:
        return PL_unify_atom(target, bridge->atoms.by_number.items[term_get_index(term)].handle);
    case TAG_INTEGER:
        return PL_unify_integer(target, term_get_integer(term));
    case TAG_VARIABLE:
        return unify_variable(bridge, term_get_index(term), target);
    default:
        break;
    }
    uint32_t functor = term_get_cell(bridge->store, term)->functor;
    return is_cached(bridge, term)    ? PL_unify(target, bridge->copy_cache + get_cache_index(term))
           : functor == FUNCTOR_BYTES ? unify_bytes(bridge, term, target)
           : functor == FUNCTOR_LIST  ? unify_list(bridge, term, target)
                                      : unify_functor(bridge, term, target);
}

void reset_writing(Bridge *bridge) {
    bridge->variables.count = 0;
    bridge->shared_subterm_count = 0;
}

bool write_term(Bridge *bridge, Term term, term_t target) {
    if (!term_is_compound(term) || is_cached(bridge, term))
        return unify_node(bridge, term, target);
    bridge->write_stack.count = 0;
    stack_push(bridge->write_stack, (WriteFrame){term, PL_copy_term_ref(target)});
    while (bridge->write_stack.count) {
        WriteFrame frame = stack_pop(bridge->write_stack);
        if (!unify_node(bridge, frame.term, frame.target))
            return false;
    }
    return true;
}

void cache_shared_subterms(Bridge *bridge, Term term, term_t copy, int depth) {
    if (term_get_size(bridge->store, term) < MIN_CACHED_TERM_CELLS ||
        bridge->shared_subterm_count == MAX_SHARED_SUBTERM_COUNT)
        return;
    if (is_cacheable(bridge, term) && PL_put_term(bridge->copy_cache + get_cache_index(term), copy)) {
        bridge->copy_cache_keys[get_cache_index(term)] = term;
        if (PL_put_term(bridge->shared_subterms + bridge->shared_subterm_count, copy))
            bridge->shared_subterm_keys[bridge->shared_subterm_count++] = term;
    }
    if (depth + 1 == SHARED_SUBTERM_DEPTH)
        return;
    uint32_t arity = bridge->functors.by_number.items[term_get_cell(bridge->store, term)->functor].arity;
    term_t subterm = PL_new_term_ref();
    for (uint32_t position = 0; position < MIN(arity, MAX_SHARED_SUBTERM_COUNT); position++) {
        Term argument = term_get_argument(bridge->store, term, position);
        if (term_get_size(bridge->store, argument) >= MIN_CACHED_TERM_CELLS &&
            PL_get_arg(position + 1, copy, subterm))
            cache_shared_subterms(bridge, argument, subterm, depth + 1);
    }
}

/* Reading */

void reset_reading(Bridge *bridge, size_t max_variable_count) {
    bridge->max_variable_count = max_variable_count;
    bridge->found.count = 0;
    bridge->constrained = false;
}

static Term read_bytes(Bridge *bridge, term_t source, size_t *budget) {
    size_t length;
    char *bytes = PL_record_external(source, &length);
    if (!bytes)
        return NO_TERM;
    size_t cells = (length + BYTES_PER_CELL - 1) / BYTES_PER_CELL;
    Term chain = NO_TERM;
    if (cells <= *budget && (length <= MAX_NUMBER_BYTES || *budget > INT32_MAX || !PL_is_number(source))) {
        *budget -= cells;
        bridge->cells_read += (int64_t)cells;
        while (cells--) {
            uint32_t chunk = 0;
            for (size_t byte_index = 0, offset = cells * BYTES_PER_CELL;
                 byte_index < BYTES_PER_CELL && offset < length; byte_index++)
                chunk |= (uint32_t)(unsigned char)bytes[offset++] << 8 * byte_index;
            chain = term_make_pair(bridge->store, FUNCTOR_BYTES, term_make(TAG_INTEGER, chunk), chain);
        }
    }
    PL_erase_external(bytes);
    return chain;
}

static Term read_variable(Bridge *bridge, term_t source) {
    bridge->constrained |= PL_is_attvar(source);
    bridge->cells_read += (int64_t)bridge->found.count / 2;
    for (size_t number = 0; number < bridge->found.count; number++)
        if (PL_compare(source, bridge->found.items[number]) == 0)
            return term_make_variable(number);
    if (bridge->found.count == bridge->max_variable_count)
        return NO_TERM;
    stack_push(bridge->found, PL_copy_term_ref(source));
    return term_make_variable(bridge->found.count - 1);
}

static Term read_leaf(Bridge *bridge, term_t source, int type, size_t *budget) {
    atom_t atom;
    int integer;
    size_t length = 0;
    if (type == PL_VARIABLE)
        return read_variable(bridge, source);
    if (type == PL_INTEGER && PL_get_integer(source, &integer) && integer >= -SMALL_INTEGER_LIMIT &&
        integer < SMALL_INTEGER_LIMIT)
        return term_make(TAG_INTEGER, integer);
    if (!PL_get_atom(source, &atom))
        return read_bytes(bridge, source, budget);
    size_t old_atom_count = bridge->atoms.by_number.count;
    Term term = intern_atom(bridge, atom);
    if (term_get_index(term) == old_atom_count)
        PL_blob_data(atom, &length, nullptr);
    bridge->cells_read += (int64_t)length / 8;
    return length <= *budget ? term : NO_TERM;
}

static Term find_shared_subterm(const Bridge *bridge, term_t source) {
    for (int index = 0; index < bridge->shared_subterm_count; index++)
        if (PL_same_compound(source, bridge->shared_subterms + index))
            return bridge->shared_subterm_keys[index];
    return NO_TERM;
}

/* Pushes a leaf or a shared subterm on the value stack, or pushes a ReadFrame for a compound, which then owns
 * `source`. */
static bool read_node(Bridge *bridge, term_t source, uint32_t depth, size_t *budget) {
    int type = PL_term_type(source);
    bool compound = type == PL_LIST_PAIR || type == PL_TERM || type == PL_DICT;
    Term term = !compound                      ? read_leaf(bridge, source, type, budget)
                : depth < SHARED_SUBTERM_DEPTH ? find_shared_subterm(bridge, source)
                                               : NO_TERM;
    if (term || !compound) {
        stack_push(bridge->values, term);
        return term;
    }
    ReadFrame frame = {source, FUNCTOR_LIST, 2, 0, depth};
    functor_t functor;
    if (type != PL_LIST_PAIR && PL_get_functor(source, &functor)) {
        frame.functor = intern_functor(bridge, functor);
        frame.arity = bridge->functors.by_number.items[frame.functor].arity;
    }
    stack_push(bridge->read_stack, frame);
    bridge->cells_read++;
    if (bridge->read_stack.count == CYCLE_CHECK_DEPTH && !bridge->is_known_acyclic &&
        !(bridge->is_known_acyclic = PL_is_acyclic(source)))
        return false;
    return (*budget)-- > 0;
}

Term read_term(Bridge *bridge, term_t source, size_t budget) {
    bridge->read_stack.count = bridge->values.count = 0;
    bridge->is_known_acyclic = false;
    term_t free_reference = PL_copy_term_ref(source);
    if (!free_reference || !read_node(bridge, free_reference, 0, &budget))
        return NO_TERM;
    free_reference = 0;
    while (bridge->read_stack.count) {
        ReadFrame *frame = &stack_top(bridge->read_stack);
        if (frame->arguments_read == frame->arity) {
            bridge->values.count -= frame->arity;
            Term term = term_make_compound(bridge->store, frame->functor, frame->arity,
                                           bridge->values.items + bridge->values.count);
            bridge->read_stack.count--;
            stack_push(bridge->values, term);
            continue;
        }
        /* The last argument takes over its compound's reference, so a list needs only two. */
        bool last = ++frame->arguments_read == frame->arity;
        if (!last && !free_reference && !(free_reference = PL_new_term_ref()))
            return NO_TERM;
        term_t argument = last ? frame->source : free_reference;
        size_t pending = bridge->read_stack.count;
        _PL_get_arg(frame->arguments_read, frame->source, argument);
        if (!read_node(bridge, argument, frame->depth + 1, &budget))
            return NO_TERM;
        if (!last && bridge->read_stack.count > pending)
            free_reference = 0;
    }
    return bridge->values.items[0];
}
