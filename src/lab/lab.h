/* A lab is a directory with a handout (README.md), the starter files (starter/) and a checker
 * (check.pl). Labs are found in the directories of METAPHI_LABS, then among the installed tasks. */
#ifndef METAPHI_LAB_LAB_H
#define METAPHI_LAB_LAB_H

#include "lab/sandbox.h"
#include "support/report/report.h"
#include "support/util/error.h"

typedef struct {
    char *name;
    char *directory; /* absolute */
} Lab;

/* Returns the lab called `name`. A `name` that contains a slash is the path of the lab's directory. */
Lab *lab_find(const char *name, GError **error);
void lab_free(Lab *lab);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lab, lab_free)

/* Returns a sandbox that hides every lab and `submission_directory`, which may be nullptr. See sandbox_new().
 */
[[nodiscard]] Sandbox *lab_create_sandbox(const Lab *lab, const char *submission_directory, GError **error);

bool list_labs(Report *report, GError **error);

/* Copies the handout and the starter files into ./NAME, which must be absent or empty. */
bool lab_start(const Lab *lab, Report *report, GError **error);

#endif
