/* Converts JSON values to Prolog terms and back, by the rules in embedding.h. Private to support/swipl. */
#ifndef METAPHI_SUPPORT_SWIPL_JSON_H
#define METAPHI_SUPPORT_SWIPL_JSON_H

#include <SWI-Prolog.h>
#include <jansson.h>

/* Returns false only if Prolog's stacks overflow. */
bool unify_json(term_t term, json_t *value);

/* The caller owns the result. A number that JSON cannot hold becomes null. */
json_t *term_to_json(term_t term);

#endif
