/* Starts the embedded SWI-Prolog, and sends it requests whose arguments and results are JSON. */
#ifndef METAPHI_SUPPORT_SWIPL_EMBEDDING_H
#define METAPHI_SUPPORT_SWIPL_EMBEDDING_H

#include "support/util/error.h"

#include <jansson.h>

/* Starts the engine from one of the saved states of metaphi_state.pl, unless it runs already. The modules
 * that a state lacks load on demand. Whatever Prolog code prints goes to standard error. The engine has no
 * other thread, so the process may fork afterwards. */
bool prolog_start_from(const char *state, GError **error);

/* As prolog_start_from(), with the learner's state. */
bool prolog_start(GError **error);

/* Calls Module:Name(+Argument, -Result) once, starting the engine and loading the project's module of that
 * name if need be. Objects are dicts, arrays lists, strings strings, and true, false and null atoms; other
 * atoms in Result become strings, and any other term its quoted text. Steals the reference to
 * `argument`; the caller owns the result. An exception or a failure gives nullptr: for metaphi_error(Text)
 * the message is Text. */
json_t *prolog_request(const char *module, const char *name, json_t *argument, GError **error);

#endif
