/* Matches the list of a left-hand label against the list of a host label. */
#ifndef METAPHI_GRAPH_REWRITING_PATTERN_H
#define METAPHI_GRAPH_REWRITING_PATTERN_H

#include "graph/rewriting/program.h"

/* The first occurrence of a variable in search order is its binder: it sets the value, and later occurrences
 * compare against it. Backtracking therefore needs no unbinding. */
typedef struct {
    const Gp2Formula *const *binders; /* by variable */
    ByteSlice *values;
} VariableBindings;

/* Records the occurrences in `pattern` as the binders of the variables that have none yet. */
void choose_binders(const Gp2Formula *pattern, const Gp2Formula **binders);

bool match_atoms(const Gp2Formula *pattern, ByteSlice atoms, const VariableBindings *bindings);

/* Like match_atoms(), with a fast path for the most common patterns. */
static inline bool match_list(const Gp2Formula *pattern, const AtomList *list,
                              const VariableBindings *bindings) {
    if (pattern->part_count == 0)
        return list->size == 0;
    const Gp2Formula *first = pattern->parts[0];
    if (pattern->part_count > 1 || first->type != TYPE_LIST || bindings->binders[first->number] != first)
        return match_atoms(pattern, atom_list_get_slice(list), bindings);
    bindings->values[first->number] = atom_list_get_slice(list);
    return true;
}

#endif
