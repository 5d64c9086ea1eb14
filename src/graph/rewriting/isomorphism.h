/* Isomorphism testing for host graphs. Isomorphisms preserve lists, marks, roots and directions, but not ids
 * or order. */
#ifndef METAPHI_GRAPH_REWRITING_ISOMORPHISM_H
#define METAPHI_GRAPH_REWRITING_ISOMORPHISM_H

#include "graph/rewriting/host.h"

/* Returns a hash that is equal for isomorphic graphs and rarely for others. Takes linear time. */
uint64_t host_compute_fingerprint(const Host *host);

/* Returns a string that is equal for two graphs if and only if they are isomorphic, from BLISS's canonical
 * labelling. The caller frees it. */
char *host_compute_canonical_form(const Host *host);

#endif
