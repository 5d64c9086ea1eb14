/* Tracks the source location that Prolog is reading, for the stack overflow handler: SWI-Prolog's reader
 * recurses on the C stack, and cannot be queried after an overflow. */
#ifndef METAPHI_SUPPORT_SWIPL_SOURCE_LOCATION_H
#define METAPHI_SUPPORT_SWIPL_SOURCE_LOCATION_H

/* Registers metaphi_foreign:reading(+Stream, +Name), which tracks Stream until it is closed. */
void source_location_install(void);

/* Returns the name of the innermost tracked stream and sets `*line`, or returns nullptr. Async-signal-safe.
 */
const char *get_source_location(int *line);

#endif
