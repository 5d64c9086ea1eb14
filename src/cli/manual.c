#include "cli/manual.h"

#include "config.h"

#include "cli/help.h"

#include <string.h>

/* Prints `text` between `before` and `after`, escaped so that roff neither interprets nor restyles it. */
static void print_roff(const char *before, const char *text, const char *after) {
    printf("%s\\&", before);
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text);
        if (letter == '-')
            fputs("\\-", stdout);
        else if (letter > '}' || strchr("\\'`^\"", (int)letter))
            printf("\\[u%04X]", letter);
        else
            putchar((int)letter);
    }
    fputs(after, stdout);
}

static void print_manual_options(const Option *option) {
    for (; option && option->name; option++) {
        puts(".TP");
        if (option->letter)
            printf("\\fB\\-%c\\fR, ", option->letter);
        print_roff("\\fB\\-\\-", option->name, "\\fR");
        if (option->value)
            print_roff(" \\fI", option->value, "\\fR");
        print_roff("\n", option->help, "\n");
        if (option->default_value)
            print_roff("(default: ", option->default_value, ")\n");
    }
}

/* An indented line of a description is an example. */
static void print_manual_command(const Command *command) {
    printf(".SS metaphi %s", command->name);
    print_roff(" ", command->operands, "\n");
    printf("%c", g_ascii_toupper(command->summary[0]));
    print_roff("", command->summary + 1, ".\n.PP\n");
    g_auto(GStrv) lines = g_strsplit(command->description, "\n", 0);
    for (char **line = lines; *line; line++)
        if (!**line)
            puts(".PP");
        else if (**line == ' ')
            print_roff(".EX\n", *line, "\n.EE\n");
        else
            print_roff("", *line, "\n");
    print_manual_options(command->options);
}

void print_manual(const Command *const *commands) {
    printf(".TH METAPHI 1 \"\" \"" PACKAGE_STRING "\"\n.nh\n.ad l\n.SH NAME\nmetaphi \\- %s\n",
           metaphi_purpose);
    puts(".SH SYNOPSIS\n\\fBmetaphi\\fR \\fICOMMAND\\fR [\\fIOPTION\\fR...]\n.br\n"
         "\\fBmetaphi \\-\\-help\\fR | \\fB\\-\\-version\\fR | \\fB\\-\\-manual\\fR | "
         "\\fB\\-\\-completion\\fR\n"
         ".SH DESCRIPTION\n"
         "The result goes to standard output; progress and warnings go to standard error.\n"
         "Ctrl\\-C prints the best result so far.\n"
         "A task file is Prolog code, and runs with your privileges.\n.PP\n"
         "\\fB\\-\\-manual\\fR prints this page, and \\fB\\-\\-completion\\fR a completion script for bash.\n"
         ".SH OPTIONS\nEvery command takes these.");
    print_manual_options(common_options);
    puts(".SH COMMANDS");
    for (; *commands; commands++)
        print_manual_command(*commands);
    puts(".SH EXIT STATUS\n.TP\n0\nA result.\n.TP\n1\nNone exists, or none was found in time.\n"
         ".TP\n2\nBad input or usage.\n"
         ".SH SEE ALSO\n\\fBswipl\\fR(1), and the pages in \\fIshare/doc/metaphi\\fR of the installation.");
}

/* The cases match COMMAND,PREVIOUS WORD,CURRENT WORD. */
static void print_value_cases(const char *command, const Option *option) {
    for (; option && option->name; option++) {
        if (option->kind != OPTION_CHOICE)
            continue;
        g_autofree char *words = g_strdelimit(g_strdup(option->value), "|", ' ');
        printf("    %s,--%s,*) words='%s' ;;\n", command, option->name, words);
    }
}

static void print_option_names(const Option *option) {
    for (; option && option->name; option++)
        printf(" --%s", option->name);
}

void print_completion(const Command *const *commands) {
    puts("# Completion of metaphi for bash. Where no word fits, the shell completes file names.\n"
         "_metaphi() {\n    local words= command=${COMP_WORDS[1]}\n"
         "    ((COMP_CWORD > 1)) || command=help\n    case $command,$3,$2 in");
    fputs("    help,*) words='--help --version", stdout);
    for (const Command *const *command = commands; *command; command++)
        printf(" %s", (*command)->name);
    puts("' ;;");
    for (; *commands; commands++) {
        print_value_cases((*commands)->name, (*commands)->options);
        printf("    %s,*,-*) words='", (*commands)->name);
        print_option_names((*commands)->options);
        print_option_names(common_options);
        puts("' ;;");
    }
    puts("    esac\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}\n"
         "complete -o default -F _metaphi metaphi");
}
