/* The foreign predicate through which metaphi_bottom_up.pl runs the searches of the bottom-up strategy. */
#ifndef METAPHI_ILP_BACKEND_BOTTOM_UP_JOB_PREDICATE_H
#define METAPHI_ILP_BACKEND_BOTTOM_UP_JOB_PREDICATE_H

#include "support/swipl/bridge.h"

/* `description` is a list of Key-Value with a list of `jobs`. Returns the accepted programs of each job. Each
 * job starts from the same state in a process of its own, so the results do not depend on the number of
 * workers. */
Term run_bottom_up_jobs(Bridge *bridge, Term description, void *context);

#endif
