/* Splits delimited text into records and cells, in place. */
#ifndef METAPHI_SUPPORT_TABLE_RECORDS_H
#define METAPHI_SUPPORT_TABLE_RECORDS_H

#include <stddef.h>
#include <stdint.h>

/* As a separator, it stands for any run of spaces and tabs. */
constexpr char WHITESPACE_SEPARATOR = ' ';

typedef struct {
    char *text; /* ends with a NUL, and is overwritten with the cells */
    size_t length;
    char separator;
    bool keep_whitespace;
    size_t offset;
    uint32_t line; /* the number of lines consumed */
    /* The record last read: the offset of each cell. The caller frees the array. */
    uint32_t *cells;
    size_t count, capacity;
} Records;

/* Reads the record at `offset`, which must be less than `length`. Returns false if its quotes are malformed.
 */
bool records_read_next(Records *records);

#endif
