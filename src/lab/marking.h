/* Marking one student's answer, or a directory of submissions. Each runs in its own process group, on a copy
 * of its files. */
#ifndef METAPHI_LAB_MARKING_H
#define METAPHI_LAB_MARKING_H

#include "lab/isolation.h"
#include "lab/lab.h"

/* Marks ./NAME or, if that is the current directory, `.`. */
bool lab_check(const Lab *lab, RunLimits limits, Report *report, bool *passed, GError **error);

/* Reports one row for each entry of the directory `submissions`. After Ctrl-C, the remaining rows have no
 * marks. */
bool lab_mark(const Lab *lab, const char *submissions, RunLimits limits, int worker_count, Report *report,
              GError **error);

#endif
