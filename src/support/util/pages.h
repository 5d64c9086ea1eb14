/* Tunes malloc to use transparent huge pages, which shortens the start-up of SWI-Prolog. */
#ifndef METAPHI_SUPPORT_UTIL_PAGES_H
#define METAPHI_SUPPORT_UTIL_PAGES_H

/* Puts the next 12 MiB of malloc's heap on huge pages. This saves 1,000 to 1,800 page faults, or 3 to 6 ms of
 * a short command: planning the 8-puzzle takes 27 ms instead of 33 ms. It affects the whole process, so only
 * the command calls it, not the Prolog library. */
void prefer_huge_heap(void);

#endif
