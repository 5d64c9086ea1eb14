/* The foreign predicate metaphi_foreign:run_process/5. Loading library(process) would take longer than a
 * small search does. */
#ifndef METAPHI_SUPPORT_SWIPL_SUBPROCESS_H
#define METAPHI_SUPPORT_SWIPL_SUBPROCESS_H

/* Registers run_process(+Arguments, +Directory, +Input, +MaxOutputBytes, -Result). It runs the program
 * Arguments[0], found in PATH, in Directory with the string Input as standard input. Result is
 * not_started(Cause) or finished(Status, Output, Errors), where Status is exit(Code), signal(Number) or
 * output_limit. All text is UTF-8. */
void subprocess_install(void);

#endif
