#include "graph/rewriting/pattern.h"

/* Returns the index of the part that is matched at `step`. The parts before the variable-length part are
 * matched from the front, then those after it from the back, and the variable-length part last. */
static int get_part_index(const Gp2Formula *pattern, int step) {
    int variable_length_index = (int)pattern->number;
    return variable_length_index < 0 || step < variable_length_index
               ? step
               : pattern->part_count - 1 - (step - variable_length_index);
}

void choose_binders(const Gp2Formula *pattern, const Gp2Formula **binders) {
    if (pattern->kind == FORMULA_VARIABLE && !binders[pattern->number])
        binders[pattern->number] = pattern;
    for (int step = 0; step < pattern->part_count; step++)
        choose_binders(pattern->parts[get_part_index(pattern, step)], binders);
}

static bool match_variable(const Gp2Formula *use, ByteSlice value, const VariableBindings *bindings) {
    if (bindings->binders[use->number] != use)
        return slices_equal(bindings->values[use->number], value);
    bindings->values[use->number] = value;
    return true;
}

/* `pattern` is a string or a variable. */
static bool match_characters(const Gp2Formula *pattern, ByteSlice text, const VariableBindings *bindings) {
    return pattern->kind == FORMULA_STRING ? slices_equal((ByteSlice){pattern->text, pattern->number}, text)
                                           : match_variable(pattern, text, bindings);
}

static bool match_join(const Gp2Formula *join, ByteSlice text, const VariableBindings *bindings) {
    for (int step = 0; step < join->part_count; step++) {
        int index = get_part_index(join, step);
        const Gp2Formula *part = join->parts[index];
        uint32_t size = index == join->number ? text.size : part->kind == FORMULA_STRING ? part->number : 1;
        if (size > text.size)
            return false;
        text.size -= size;
        ByteSlice piece = {text.bytes, size};
        if (join->number < 0 || index < join->number)
            text.bytes += size;
        else
            piece.bytes += text.size;
        if (!match_characters(part, piece, bindings))
            return false;
    }
    return text.size == 0;
}

static bool match_atom(const Gp2Formula *pattern, ByteSlice atom, const VariableBindings *bindings) {
    if (!atom_has_type(atom, pattern->type))
        return false;
    if (pattern->kind == FORMULA_INTEGER)
        return atom_get_integer(atom) == pattern->number;
    if (pattern->kind == FORMULA_JOIN)
        return match_join(pattern, atom_get_characters(atom), bindings);
    return pattern->type == TYPE_INT || pattern->type == TYPE_ATOM
               ? match_variable(pattern, atom, bindings)
               : match_characters(pattern, atom_get_characters(atom), bindings);
}

bool match_atoms(const Gp2Formula *pattern, ByteSlice atoms, const VariableBindings *bindings) {
    for (int step = 0; step < pattern->part_count; step++) {
        int index = get_part_index(pattern, step);
        if (index == pattern->number)
            return match_variable(pattern->parts[index], atoms, bindings);
        if (atoms.size == 0)
            return false;
        bool from_front = pattern->number < 0 || index < pattern->number;
        ByteSlice atom = from_front ? take_first_atom(&atoms) : take_last_atom(&atoms);
        if (!match_atom(pattern->parts[index], atom, bindings))
            return false;
    }
    return atoms.size == 0;
}
