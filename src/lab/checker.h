/* Running a lab's checker on one submission. */
#ifndef METAPHI_LAB_CHECKER_H
#define METAPHI_LAB_CHECKER_H

#include "lab/isolation.h"
#include "lab/lab.h"

/* Returns a new JSON array of the titles of the lab's checks, or nullptr if check.pl does not load. */
json_t *load_check_titles(const Lab *lab, RunLimits limits, GError **error);

/* Returns a new array with one {title, passed, hint} for each of `titles`; a check that passed has no hint.
 * `submission` is as in submission.h. Every error is reported as a hint. */
json_t *run_checks(const Lab *lab, const json_t *titles, const char *submission, RunLimits limits);

#endif
