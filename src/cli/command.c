#include "cli/command.h"

#include "cli/help.h"
#include "cli/output.h"
#include "cli/overflow.h"
#include "support/process/interrupt.h"

#include <string.h>

const Command *find_command(const Command *const *commands, const char *name) {
    while (*commands && strcmp((*commands)->name, name) != 0)
        commands++;
    return *commands;
}

static ExitStatus parse_and_run(const Command *command, int argc, char **argv, GError **error) {
    g_autofree char *line = g_strjoinv(" ", argv);
    g_autoptr(Arguments) arguments = arguments_parse(command, argc, argv, error);
    if (!arguments)
        return EXIT_STATUS_BAD_INPUT;
    if (option_is_given(arguments, "help")) {
        print_command_help(stdout, command);
        return EXIT_STATUS_RESULT;
    }
    json_object_seed(1); /* objects keep insertion order, and a fixed seed avoids reading /dev/urandom */
    g_autoptr(Report) report = report_new(line, option_get_integer(arguments, "seed"));
    catch_interrupts();
    catch_stack_overflow(get_operand_count(arguments) ? get_operands(arguments)[0] : command->name);
    ExitStatus status = command->run(arguments, report, error);
    return status != EXIT_STATUS_BAD_INPUT && write_report(arguments, report, error) ? status
                                                                                     : EXIT_STATUS_BAD_INPUT;
}

ExitStatus run_command(const Command *command, int argc, char **argv) {
    g_autoptr(GError) error = nullptr;
    ExitStatus status = parse_and_run(command, argc, argv, &error);
    if (error)
        print_diagnostic("%s", error->message);
    return status;
}
