/* GP 2 labels: a list of atoms and a mark. A list is encoded as bytes, so that comparison is memcmp() and a
 * variable's value is a slice of a host label. An integer is a tag, four bytes and the tag again; a string is
 * enclosed in quotes, which it cannot contain. A list can therefore be traversed from either end. */
#ifndef METAPHI_GRAPH_REWRITING_LABEL_H
#define METAPHI_GRAPH_REWRITING_LABEL_H

#include "support/util/decimal.h"

#include <string.h>

typedef enum { MARK_NONE, MARK_RED, MARK_GREEN, MARK_BLUE, MARK_GREY, MARK_DASHED, MARK_ANY } Mark;

typedef enum { TYPE_INT, TYPE_CHAR, TYPE_STRING, TYPE_ATOM, TYPE_LIST } ValueType;

constexpr int HOST_MARK_COUNT = MARK_ANY;
constexpr int INTEGER_TAG = 'i';
constexpr int INTEGER_BYTES = 6;
constexpr int INLINE_LIST_BYTES = 12;

/* A non-owning view of bytes. */
typedef struct {
    const char *bytes;
    uint32_t size;
} ByteSlice;

/* A list that owns its bytes. `bytes` holds a short list inline, and otherwise a pointer to the heap. */
typedef struct {
    uint32_t size;
    char bytes[INLINE_LIST_BYTES];
} AtomList;

AtomList atom_list_copy(ByteSlice atoms);
void atom_list_clear(AtomList *list);

static inline size_t atom_list_get_heap_bytes(const AtomList *list) {
    return list->size > INLINE_LIST_BYTES ? list->size : 0;
}

/* The result is valid until `list` is changed or moved. */
static inline ByteSlice atom_list_get_slice(const AtomList *list) {
    ByteSlice atoms = {list->bytes, list->size};
    if (list->size > INLINE_LIST_BYTES)
        memcpy(&atoms.bytes, list->bytes, sizeof atoms.bytes);
    return atoms;
}

static inline bool slices_equal(ByteSlice one, ByteSlice other) {
    return one.size == other.size && (one.size == 0 || !memcmp(one.bytes, other.bytes, one.size));
}

static inline ByteSlice slice_from_string(const GString *text) {
    return (ByteSlice){text->str, (uint32_t)text->len};
}

static inline bool atom_is_integer(ByteSlice atom) {
    return atom.bytes[0] == INTEGER_TAG;
}

static inline int32_t atom_get_integer(ByteSlice atom) {
    int32_t value;
    memcpy(&value, atom.bytes + 1, sizeof value);
    return value;
}

/* Returns the characters of the string `atom`. */
static inline ByteSlice atom_get_characters(ByteSlice atom) {
    return (ByteSlice){atom.bytes + 1, atom.size - 2};
}

static inline bool atom_has_type(ByteSlice atom, ValueType type) {
    if (type >= TYPE_ATOM || atom_is_integer(atom))
        return type >= TYPE_ATOM || type == TYPE_INT;
    return type == TYPE_STRING || (type == TYPE_CHAR && atom_get_characters(atom).size == 1);
}

/* Each removes one atom from the non-empty `atoms`, and returns it. */
ByteSlice take_first_atom(ByteSlice *atoms);
ByteSlice take_last_atom(ByteSlice *atoms);

uint32_t count_atoms(ByteSlice atoms);
void append_integer_atom(GString *atoms, int32_t value);

/* Returns the keyword of `mark`, such as "red"; "" for MARK_NONE. */
const char *get_mark_name(Mark mark);

/* Appends the label as GP 2 prints it, such as `1 : "x" # red`. */
void append_label_text(GString *text, ByteSlice atoms, Mark mark);

#endif
