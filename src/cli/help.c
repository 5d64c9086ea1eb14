#include "cli/help.h"

constexpr int NAME_WIDTH = 28;

const char metaphi_purpose[] = "finds efficient algorithms, and shows that they are efficient";

void print_overview(FILE *stream, const Command *const *commands) {
    fprintf(stream, "Metaphi %s.\n\nusage: metaphi COMMAND [OPTION...]\n\n", metaphi_purpose);
    for (const Command *const *command = commands; *command; command++)
        fprintf(stream, "  %-9s %s\n", (*command)->name, (*command)->summary);
    fputs("\n`metaphi COMMAND --help` describes one command; `metaphi --version` gives the version.\n",
          stream);
}

static void print_options(FILE *stream, const Option *option) {
    for (; option && option->name; option++) {
        int width = option->letter ? fprintf(stream, "  -%c, ", option->letter) : fprintf(stream, "      ");
        width += fprintf(stream, "--%s %s", option->name, option->value ? option->value : "");
        if (width >= NAME_WIDTH) {
            fputc('\n', stream);
            width = 0;
        }
        fprintf(stream, "%*s%s", NAME_WIDTH - width, "", option->help);
        if (option->default_value)
            fprintf(stream, " (default: %s)", option->default_value);
        fputc('\n', stream);
    }
}

void print_command_help(FILE *stream, const Command *command) {
    fprintf(stream, "usage: metaphi %s %s [OPTION...]\n\n%s\n\n", command->name, command->operands,
            command->description);
    print_options(stream, command->options);
    print_options(stream, common_options);
}
