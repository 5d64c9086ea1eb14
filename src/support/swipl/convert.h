/* The state of a Bridge, and the conversion of terms in both directions. Private to support/swipl. */
#ifndef METAPHI_SUPPORT_SWIPL_CONVERT_H
#define METAPHI_SUPPORT_SWIPL_CONVERT_H

#include "support/swipl/bridge.h"

#include <SWI-Prolog.h>

constexpr int COPY_CACHE_SIZE = 1024;
constexpr int MAX_SHARED_SUBTERM_COUNT = 8;

typedef struct {
    uintptr_t handle;
    uint32_t arity;
} InternEntry;

/* Interns Prolog's atom or functor handles as the small numbers that hash-consed terms use. */
typedef struct {
    GHashTable *by_handle; /* the number plus one */
    STACK_OF(InternEntry) by_number;
    struct {
        uintptr_t handle;
        uint32_t number;
    } recent[256];
} InternTable;

/* A compound that is being read. */
typedef struct {
    term_t source;
    uint32_t functor, arity, arguments_read, depth;
} ReadFrame;

/* A term that is to be written into an unbound reference. */
typedef struct {
    Term term;
    term_t target;
} WriteFrame;

struct Bridge {
    TermStore *store;
    InternTable atoms, functors;
    /* Prolog's copies of recent ground terms, so that a long list is not rebuilt for every call. */
    term_t copy_cache;
    Term copy_cache_keys[COPY_CACHE_SIZE];
    /* Subterms of the call's arguments that an answer is likely to share, such as a list's tail. */
    term_t shared_subterms;
    Term shared_subterm_keys[MAX_SHARED_SUBTERM_COUNT];
    int shared_subterm_count;
    STACK_OF(term_t) variables; /* by number, of the terms written since the last reset */
    STACK_OF(term_t) found;     /* by number, of the terms read since the last reset */
    bool constrained;           /* a variable in `found` has attributes */
    size_t max_variable_count;
    bool is_known_acyclic; /* the term being read has been checked */
    int64_t cells_read;    /* since bridge_new() */
    STACK_OF(ReadFrame) read_stack;
    STACK_OF(WriteFrame) write_stack;
    STACK_OF(Term) values;
    record_t exception;
};

/* The bridge belongs to the current foreign frame, and must be freed before that frame is closed. */
Bridge *bridge_new(void);
void bridge_free(Bridge *bridge);

/* Stores `exception`, to be raised when the foreign call returns. */
void bridge_set_exception(Bridge *bridge, term_t exception);

Term intern_atom(Bridge *bridge, atom_t atom);
uint32_t intern_functor(Bridge *bridge, functor_t functor);

/* Clears the variables and shared subterms before a new group of terms is written. */
void reset_writing(Bridge *bridge);

/* Writes `term`, which has no metavariables, to the unbound `target`. The copy cache may refer to the result,
 * so the enclosing foreign frame must be closed, never discarded. */
bool write_term(Bridge *bridge, Term term, term_t target);

/* Caches `copy`, the Prolog form of `term` that was just written, and its subterms to
 * SHARED_SUBTERM_DEPTH. */
void cache_shared_subterms(Bridge *bridge, Term term, term_t copy, int depth);

/* Clears the variables before a new group of terms is read. Reading fails beyond `max_variable_count`
 * variables. */
void reset_reading(Bridge *bridge, size_t max_variable_count);

/* Returns NO_TERM if `source` needs more than `budget` cells, as a cyclic term does. */
Term read_term(Bridge *bridge, term_t source, size_t budget);

#endif
