/* A command and its options are declared once, as data. Parsing, defaults, help, the manual page and shell
 * completion all come from these declarations. */
#ifndef METAPHI_CLI_COMMAND_H
#define METAPHI_CLI_COMMAND_H

#include "support/report/report.h"
#include "support/util/error.h"

typedef enum {
    OPTION_FLAG,
    OPTION_COUNT,  /* an integer from `min` to `max` */
    OPTION_REAL,   /* a finite number from `min` to `max` */
    OPTION_BYTES,  /* a count with an optional K, M or G */
    OPTION_CHOICE, /* one of the choices in `value`, such as "sum|max" */
    OPTION_TEXT,
    OPTION_INPUT,  /* a file to read */
    OPTION_OUTPUT, /* a file to write: checked before the work starts */
} OptionKind;

typedef struct {
    const char *name; /* nullptr ends a table */
    OptionKind kind;
    const char *value;         /* the value's placeholder in the help */
    const char *default_value; /* the default, as a user would type it, or nullptr */
    const char *help;
    char letter;
    double min, max; /* a `max` of 0 means no upper limit */
} Option;

/* For every command that reads a table or a graph. */
#define ENCODING_OPTION                                                                                      \
    {"encoding", OPTION_TEXT, "NAME", .help = "the character set of tables and graphs (default: UTF-8)"}

/* The exit status of the process. */
typedef enum { EXIT_STATUS_RESULT, EXIT_STATUS_NO_RESULT, EXIT_STATUS_BAD_INPUT } ExitStatus;

typedef struct Arguments Arguments;

typedef struct {
    const char *name;
    const char *operands;           /* such as "PROBLEM [GRAPH...]" */
    int min_operands, max_operands; /* -1: any number */
    const char *summary;            /* one line */
    const char *description;        /* paragraphs, with an example */
    const Option *options;          /* in addition to common_options */
    /* Fills the report, or sets *error and returns EXIT_STATUS_BAD_INPUT. */
    ExitStatus (*run)(const Arguments *arguments, Report *report, GError **error);
} Command;

#define COMMAND(name) extern const Command name##_command;
#include "cli/commands.def"
#undef COMMAND

/* Returns the command called `name` in the nullptr-terminated list `commands`, or nullptr. */
const Command *find_command(const Command *const *commands, const char *name);

/* Parses the options, runs `command`, and prints its result or its error. argv[0] is the command's name. */
ExitStatus run_command(const Command *command, int argc, char **argv);

/* --json, --seed, --report, --csv, --jobs, --quiet and --help. */
extern const Option common_options[];

#endif
