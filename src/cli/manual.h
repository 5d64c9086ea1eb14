/* Generates the manual page and the bash completion script from the command declarations, on standard output.
 * `commands` ends with nullptr. */
#ifndef METAPHI_CLI_MANUAL_H
#define METAPHI_CLI_MANUAL_H

#include "cli/command.h"

void print_manual(const Command *const *commands);
void print_completion(const Command *const *commands);

#endif
