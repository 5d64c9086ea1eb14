/* The entry point: dispatches to a command, or prints the help, version, manual page or completion script. */
#include "config.h"

#include "cli/help.h"
#include "cli/manual.h"
#include "cli/output.h"

#include <string.h>

static const Command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "cli/commands.def"
#undef COMMAND
    nullptr,
};

static bool print_information(const char *argument, const char *topic) {
    const Command *command = topic ? find_command(commands, topic) : nullptr;
    bool help = !strcmp(argument, "--help") || !strcmp(argument, "-h") || !strcmp(argument, "help");
    if (help && command)
        print_command_help(stdout, command);
    else if (help)
        print_overview(stdout, commands);
    else if (!strcmp(argument, "--version"))
        puts(PACKAGE " " PACKAGE_VERSION);
    else if (!strcmp(argument, "--manual"))
        print_manual(commands);
    else if (!strcmp(argument, "--completion"))
        print_completion(commands);
    else
        return false;
    return true;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr, commands);
        return EXIT_STATUS_BAD_INPUT;
    }
    const Command *command = find_command(commands, argv[1]);
    if (command)
        return (int)run_command(command, argc - 1, argv + 1);
    if (!print_information(argv[1], argv[2]))
        print_diagnostic("unknown command %s; `metaphi --help` lists the commands", argv[1]);
    else if (fflush(stdout) != 0 || ferror(stdout))
        print_diagnostic("standard output cannot be written");
    else
        return EXIT_STATUS_RESULT;
    return EXIT_STATUS_BAD_INPUT;
}
