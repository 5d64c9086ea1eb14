/* Interrupt handling and clocks. Long loops poll for Ctrl-C and deadlines, and then return their best result
 * so far. */
#ifndef METAPHI_SUPPORT_PROCESS_INTERRUPT_H
#define METAPHI_SUPPORT_PROCESS_INTERRUPT_H

/* Installs a handler with which the first SIGINT or SIGTERM only sets a flag, and a second terminates the
 * process. */
void catch_interrupts(void);

/* Returns true once SIGINT or SIGTERM has been received. Costs one memory load. */
bool is_interrupt_pending(void);

/* Returns the time of a monotonic clock, in seconds. */
double get_monotonic_seconds(void);

/* Returns the CPU time of this process, in seconds. */
double get_cpu_seconds(void);

#endif
