/* Converts between hash-consed terms and SWI-Prolog terms, and makes calls between C and Prolog that pass
 * them. */
#ifndef METAPHI_SUPPORT_SWIPL_BRIDGE_H
#define METAPHI_SUPPORT_SWIPL_BRIDGE_H

#include "support/term/term.h"

typedef struct Bridge Bridge;

/* Defines metaphi_foreign:Name(+Argument, -Result), which calls `function` with a bridge and a term store
 * that live for that call. The predicate fails if `function` returns NO_TERM. Defining `name` again replaces
 * its function. */
typedef Term (*BridgeFunction)(Bridge *bridge, Term argument, void *context);
void bridge_define_predicate(const char *name, BridgeFunction function, void *context);

TermStore *bridge_get_store(Bridge *bridge);

/* Returns the volume of terms read from Prolog so far, in cells. */
int64_t bridge_count_cells_read(const Bridge *bridge);

Term bridge_make_atom(Bridge *bridge, const char *name);
Term bridge_make_number(Bridge *bridge, double value);
Term bridge_make_compound(Bridge *bridge, const char *name, size_t arity, const Term *arguments);
Term bridge_make_list(Bridge *bridge, size_t length, const Term *items);

/* Returns the name of `atom` in UTF-8; the caller frees it. */
char *bridge_get_atom_text(Bridge *bridge, Term atom);

/* Returns the value of `number`, which may also be the atom inf. */
double bridge_get_number(Bridge *bridge, Term number);

/* Returns the value of `key` in `pairs`, a list of Key-Value terms. Aborts if `key` is missing. */
Term bridge_get_field(Bridge *bridge, Term pairs, const char *key);

/* Calls Module:Name(+Argument, -Result) once. Returns NO_TERM on failure or an exception, which stays pending
 * in `bridge`. */
Term bridge_call(Bridge *bridge, const char *module, const char *name, Term argument);

/* Lets Prolog handle its signals. Returns true if an exception, such as the caller's time limit, is pending;
 * the BridgeFunction must then return. */
bool bridge_has_exception(Bridge *bridge);

/* Returns and clears the pending exception, so that it is not raised. Returns NO_TERM if there is none. */
Term bridge_take_exception(Bridge *bridge);

/* Serialises the ground `term` for another process. The caller frees the result. */
GBytes *bridge_pack(Bridge *bridge, Term term);
Term bridge_unpack(Bridge *bridge, GBytes *bytes);

/* Clears the caches, whose terms may have been collected. Call it after term_store_sweep(). */
void bridge_clear_caches(Bridge *bridge);

#endif
