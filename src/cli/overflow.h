/* Reports C stack overflows. SWI-Prolog reads, compiles and writes terms recursively in C, and detects an
 * overflow only if it handles the signals itself. */
#ifndef METAPHI_CLI_OVERFLOW_H
#define METAPHI_CLI_OVERFLOW_H

/* Installs a SIGSEGV handler that reports a stack overflow as an error in `input` and exits with the status
 * for bad input. Other faults go to the previous handler. */
void catch_stack_overflow(const char *input);

#endif
