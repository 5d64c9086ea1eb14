/* Reads the problem that Prolog has encoded for the search. */
#ifndef METAPHI_ILP_BACKEND_PROBLEM_READER_H
#define METAPHI_ILP_BACKEND_PROBLEM_READER_H

#include "ilp/model/problem_analysis.h"
#include "support/swipl/bridge.h"

/* `description` is a list of Key-Value. The problem uses `bridge` until it is freed, and is incomplete if the
 * bridge has halted. */
Problem *problem_read(Bridge *bridge, Term description);

#endif
