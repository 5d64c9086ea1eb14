/* Formats user text as Prolog atoms, for commands that write Prolog without starting it. */
#ifndef METAPHI_SUPPORT_UTIL_ATOMS_H
#define METAPHI_SUPPORT_UTIL_ATOMS_H

/* Returns `text` as an atom, quoted if necessary. The caller frees the result. */
char *quote_prolog_atom(const char *text);

#endif
