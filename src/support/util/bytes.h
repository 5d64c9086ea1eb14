/* Serialises plain data for another process of the same executable. */
#ifndef METAPHI_SUPPORT_UTIL_BYTES_H
#define METAPHI_SUPPORT_UTIL_BYTES_H

#include <glib.h>
#include <string.h>

static inline void append_bytes(GByteArray *bytes, const void *data, size_t size) {
    g_byte_array_append(bytes, data, size);
}

/* Copies `size` bytes to `target`, and returns the position after them. */
static inline const char *unpack_bytes(const char *bytes, void *target, size_t size) {
    memcpy(target, bytes, size);
    return bytes + size;
}

/* Appends `block`, prefixed with its length. */
static inline void append_block(GByteArray *bytes, GBytes *block) {
    size_t size = g_bytes_get_size(block);
    append_bytes(bytes, &size, sizeof size);
    append_bytes(bytes, g_bytes_get_data(block, nullptr), size);
}

/* Reads a block written by append_block and advances *bytes past it. The caller frees the result. */
static inline GBytes *unpack_block(const char **bytes) {
    size_t size;
    const char *start = unpack_bytes(*bytes, &size, sizeof size);
    *bytes = start + size;
    return g_bytes_new(start, size);
}

#endif
