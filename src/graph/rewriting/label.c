#include "graph/rewriting/label.h"

AtomList atom_list_copy(ByteSlice atoms) {
    AtomList list = {.size = atoms.size};
    if (atoms.size > INLINE_LIST_BYTES) {
        void *copy = g_memdup2(atoms.bytes, atoms.size);
        memcpy(list.bytes, &copy, sizeof copy);
    } else if (atoms.size > 0) {
        memcpy(list.bytes, atoms.bytes, atoms.size);
    }
    return list;
}

void atom_list_clear(AtomList *list) {
    if (atom_list_get_heap_bytes(list))
        g_free((char *)atom_list_get_slice(list).bytes);
    list->size = 0;
}

ByteSlice take_first_atom(ByteSlice *atoms) {
    ByteSlice atom = {atoms->bytes, INTEGER_BYTES};
    if (!atom_is_integer(atom))
        atom.size = (const char *)rawmemchr(atom.bytes + 1, '"') + 1 - atom.bytes;
    atoms->bytes += atom.size;
    atoms->size -= atom.size;
    return atom;
}

ByteSlice take_last_atom(ByteSlice *atoms) {
    const char *end = atoms->bytes + atoms->size;
    const char *start =
        end[-1] == INTEGER_TAG ? end - INTEGER_BYTES : memrchr(atoms->bytes, '"', atoms->size - 1);
    atoms->size = start - atoms->bytes;
    return (ByteSlice){start, end - start};
}

uint32_t count_atoms(ByteSlice atoms) {
    uint32_t count = 0;
    for (; atoms.size > 0; count++)
        take_first_atom(&atoms);
    return count;
}

void append_integer_atom(GString *atoms, int32_t value) {
    char bytes[INTEGER_BYTES] = {[0] = INTEGER_TAG, [INTEGER_BYTES - 1] = INTEGER_TAG};
    memcpy(bytes + 1, &value, sizeof value);
    g_string_append_len(atoms, bytes, sizeof bytes);
}

const char *get_mark_name(Mark mark) {
    static const char *const names[] = {"", "red", "green", "blue", "grey", "dashed", "any"};
    return names[mark];
}

void append_label_text(GString *text, ByteSlice atoms, Mark mark) {
    if (atoms.size == 0)
        g_string_append_len(text, "empty", strlen("empty"));
    while (atoms.size > 0) {
        ByteSlice atom = take_first_atom(&atoms);
        if (atom_is_integer(atom))
            append_decimal(text, atom_get_integer(atom));
        else
            g_string_append_len(text, atom.bytes, atom.size);
        if (atoms.size > 0)
            g_string_append(text, " : ");
    }
    if (mark != MARK_NONE)
        g_string_append(g_string_append_len(text, " # ", 3), get_mark_name(mark));
}
