/* Generates the --help texts from the command declarations. */
#ifndef METAPHI_CLI_HELP_H
#define METAPHI_CLI_HELP_H

#include "cli/command.h"

#include <stdio.h>

extern const char metaphi_purpose[];

/* `commands` ends with nullptr. */
void print_overview(FILE *stream, const Command *const *commands);
void print_command_help(FILE *stream, const Command *command);

#endif
