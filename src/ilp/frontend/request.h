/* Sends a request to Prolog with the search engine installed, so that the request can run searches. */
#ifndef METAPHI_ILP_FRONTEND_REQUEST_H
#define METAPHI_ILP_FRONTEND_REQUEST_H

#include "ilp/model/settings.h"
#include "support/util/error.h"

#include <jansson.h>

/* As prolog_request(), after reading any tables among the `files` of `request`. `observer` receives the
 * progress of the search. The result of a single search gets `improvements`: the clauses, cost and seconds of
 * each program that tightened the bound. */
json_t *send_learner_request(const char *module, const char *name, json_t *request, Observer observer,
                             GError **error);

#endif
