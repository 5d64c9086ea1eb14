/* Parses and validates a command line. Querying an option that the command does not declare is a bug, and
 * aborts. */
#ifndef METAPHI_CLI_ARGUMENTS_H
#define METAPHI_CLI_ARGUMENTS_H

#include "cli/command.h"

#include <stdint.h>

/* argv[0] is the command's name. The result points into argv. */
Arguments *arguments_parse(const Command *command, int argc, char **argv, GError **error);
void arguments_free(Arguments *arguments);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arguments, arguments_free)

int get_operand_count(const Arguments *arguments);
/* Returns the nullptr-terminated operands. */
const char *const *get_operands(const Arguments *arguments);

/* Returns the first `count` operands as a new JSON array. Fails if one is not a valid file name for
 * Prolog. */
json_t *operands_to_json(const Arguments *arguments, int count, GError **error);

/* Returns true if the option is on the command line; for a flag, that is its value. */
bool option_is_given(const Arguments *arguments, const char *name);
/* Return the option's value or its default; nullptr, 0 or -1 (for a choice) if there is neither. */
const char *option_get_text(const Arguments *arguments, const char *name);
int64_t option_get_integer(const Arguments *arguments, const char *name);
double option_get_real(const Arguments *arguments, const char *name);
/* Returns the index of the value among the option's choices. */
int option_get_choice(const Arguments *arguments, const char *name);

/* Returns the value as a new JSON string, number or boolean. A choice is spelled as declared. */
json_t *option_to_json(const Arguments *arguments, const char *name);

/* Returns --jobs, or the number of cores if it was not given. */
int option_get_jobs(const Arguments *arguments);

#endif
