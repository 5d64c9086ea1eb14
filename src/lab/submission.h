/* Overlaying a submission on a lab's starter files. */
#ifndef METAPHI_LAB_SUBMISSION_H
#define METAPHI_LAB_SUBMISSION_H

#include "lab/lab.h"

/* Copies the starter files, then the file or directory `submission`, into the current directory. *replaced is
 * true if a starter file was overwritten. */
bool overlay_submission(const Lab *lab, const char *submission, bool *replaced, GError **error);

#endif
