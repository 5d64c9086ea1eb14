#include "cli/arguments.h"

#include "support/util/files.h"

#include <getopt.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const Option *option;
    const char *text;
    bool given;
    int64_t count;
    double real;
} OptionValue;

struct Arguments {
    GArray *values;
    char **operands;
    int operand_count;
};

const Option common_options[] = {
    {"json", OPTION_FLAG, .help = "print the result as one JSON object"},
    {"report", OPTION_OUTPUT, "FILE.html",
     .help = "write a self-contained HTML report, or with FILE.svg its first figure"},
    {"csv", OPTION_OUTPUT, "FILE", .help = "write the report's data as CSV"},
    {"seed", OPTION_COUNT, "N", "1", .help = "random seed; the same seed gives the same result"},
    {"jobs", OPTION_COUNT, "N", .help = "worker processes (default: all cores)", 'j', 1, 1024},
    {"quiet", OPTION_FLAG, .help = "show no progress", 'q'},
    {"help", OPTION_FLAG, .help = "show this help", 'h'},
    {0},
};

constexpr int FIRST_LONG_CODE = 256;

static bool check_range(const OptionValue *value, GError **error) {
    const Option *option = value->option;
    if (value->real < option->min)
        return fail(error, "--%s %s: must be at least %.15g", option->name, value->text, option->min);
    if (option->max > 0 && value->real > option->max)
        return fail(error, "--%s %s: must be at most %.15g", option->name, value->text, option->max);
    return true;
}

static bool parse_number(OptionValue *value, GError **error) {
    OptionKind kind = value->option->kind;
    char *end;
    value->real = g_ascii_strtod(value->text, &end);
    bool parsed = end != value->text && isfinite(value->real);
    const char *units = "KMGT", *unit = *end ? strchr(units, g_ascii_toupper(*end)) : nullptr;
    if (kind == OPTION_BYTES && unit) {
        value->real = floor(ldexp(value->real, 10 * (int)(unit - units + 1)));
        end += 1 + (g_ascii_toupper(end[1]) == 'B');
    }
    bool is_integer = value->real == floor(value->real) && fabs(value->real) <= 0x1p53;
    if (!parsed || *end || (kind != OPTION_REAL && !is_integer))
        return fail(error, "--%s %s: expected %s", value->option->name, value->text,
                    kind == OPTION_REAL    ? "a number, such as 2.5"
                    : kind == OPTION_BYTES ? "a size, such as 256M or 2G"
                                           : "an integer");
    value->count = is_integer ? (int64_t)value->real : 0;
    return check_range(value, error);
}

static bool parse_choice(OptionValue *value, GError **error) {
    g_auto(GStrv) choices = g_strsplit(value->option->value, "|", 0);
    for (value->count = 0; choices[value->count]; value->count++)
        if (!g_ascii_strcasecmp(choices[value->count], value->text))
            return true;
    return fail(error, "--%s %s: expected one of %s", value->option->name, value->text, value->option->value);
}

static bool is_same_file(const char *one, const char *other) {
    struct stat first, second;
    if (stat(one, &first) == 0 && stat(other, &second) == 0)
        return S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
    g_autofree char *canonical = g_canonicalize_filename(one, nullptr);
    g_autofree char *other_canonical = g_canonicalize_filename(other, nullptr);
    return !strcmp(canonical, other_canonical);
}

static bool has_unsupported_extension(const char *path) {
    static const char *const formats[] = {"pdf", "png", "jpg", "jpeg", "eps", "csv", "json", nullptr};
    const char *const *format = formats;
    while (*format && !has_extension(path, *format))
        format++;
    return *format;
}

/* Checked before the command runs, so that a long run cannot end with an unwritable path or overwrite one of
 * its inputs. */
static bool check_output(const Arguments *arguments, const OptionValue *value, GError **error) {
    const char *name = value->option->name, *path = value->text;
    g_autofree char *directory = g_path_get_dirname(path);
    if (!*path || g_file_test(path, G_FILE_TEST_IS_DIR))
        return fail(error, "--%s %s: expected the name of a file", name, path);
    if (!g_file_test(path, G_FILE_TEST_EXISTS) && access(directory, W_OK) != 0)
        return fail(error, "--%s %s: the directory %s is missing or cannot be written", name, path,
                    directory);
    if (!strcmp(name, "report") && has_unsupported_extension(path))
        return fail(error, "--report %s: a report is HTML or SVG; name an .html or .svg file", path);
    bool conflict = false;
    for (int index = 0; index < arguments->operand_count; index++)
        conflict |= is_same_file(path, arguments->operands[index]);
    for (guint index = 0; index < arguments->values->len; index++) {
        const OptionValue *other = &g_array_index(arguments->values, OptionValue, index);
        OptionKind kind = other->option->kind;
        if (other != value && other->text && (kind == OPTION_INPUT || kind == OPTION_OUTPUT))
            conflict |= is_same_file(path, other->text);
    }
    return !conflict ||
           fail(error, "--%s %s: this command uses that file already; choose another", name, path);
}

static bool check_value(const Arguments *arguments, OptionValue *value, GError **error) {
    switch (value->option->kind) {
    case OPTION_COUNT:
    case OPTION_REAL:
    case OPTION_BYTES:
        return parse_number(value, error);
    case OPTION_CHOICE:
        return parse_choice(value, error);
    case OPTION_OUTPUT:
        return check_output(arguments, value, error);
    default:
        return true;
    }
}

static void declare_options(GArray *values, const Option *options) {
    for (; options && options->name; options++) {
        OptionValue value = {.option = options, .text = options->default_value};
        g_array_append_val(values, value);
    }
}

static OptionValue *find_value_by_code(GArray *values, int code) {
    for (guint index = 0; index < values->len; index++) {
        OptionValue *value = &g_array_index(values, OptionValue, index);
        if (code == FIRST_LONG_CODE + (int)index || (code && code == value->option->letter))
            return value;
    }
    return nullptr;
}

static bool read_options(GArray *values, int argc, char **argv, GError **error) {
    g_autofree struct option *names = g_new0(struct option, values->len + 1);
    g_autoptr(GString) letters = g_string_new(":");
    for (guint index = 0; index < values->len; index++) {
        const Option *option = g_array_index(values, OptionValue, index).option;
        bool takes_value = option->kind != OPTION_FLAG;
        names[index] = (struct option){option->name, takes_value, nullptr, FIRST_LONG_CODE + (int)index};
        if (option->letter)
            g_string_append_printf(letters, "%c%s", option->letter, takes_value ? ":" : "");
    }
    for (int code; (code = getopt_long(argc, argv, letters->str, names, nullptr)) != -1;) {
        OptionValue *value = find_value_by_code(values, code);
        if (code == ':')
            return fail(error, "%s needs a value", argv[optind - 1]);
        if (!value && optopt > 0 && optopt < FIRST_LONG_CODE)
            return fail(error, "unknown option -%c; see `metaphi %s --help`", optopt, argv[0]);
        if (!value)
            return fail(error, "unknown option %s; see `metaphi %s --help`", argv[optind - 1], argv[0]);
        value->given = true;
        value->text = optarg;
    }
    return true;
}

Arguments *arguments_parse(const Command *command, int argc, char **argv, GError **error) {
    g_autoptr(Arguments) arguments = g_new0(Arguments, 1);
    GArray *values = arguments->values = g_array_new(false, false, sizeof(OptionValue));
    declare_options(values, command->options);
    declare_options(values, common_options);
    if (!read_options(values, argc, argv, error))
        return nullptr;
    arguments->operands = argv + optind;
    int count = arguments->operand_count = argc - optind;
    if (option_is_given(arguments, "help"))
        return g_steal_pointer(&arguments);
    if (count < command->min_operands || (command->max_operands >= 0 && count > command->max_operands)) {
        fail(error, "usage: metaphi %s %s; see `metaphi %s --help`", argv[0], command->operands, argv[0]);
        return nullptr;
    }
    for (guint index = 0; index < values->len; index++) {
        OptionValue *value = &g_array_index(values, OptionValue, index);
        if (value->text && !check_value(arguments, value, error))
            return nullptr;
    }
    return g_steal_pointer(&arguments);
}

void arguments_free(Arguments *arguments) {
    g_array_unref(arguments->values);
    g_free(arguments);
}

int get_operand_count(const Arguments *arguments) {
    return arguments->operand_count;
}

const char *const *get_operands(const Arguments *arguments) {
    return (const char *const *)arguments->operands;
}

json_t *operands_to_json(const Arguments *arguments, int count, GError **error) {
    json_auto_t *array = json_array();
    for (int index = 0; index < count; index++) {
        if (!check_file_name(arguments->operands[index], error))
            return nullptr;
        json_array_append_new(array, json_string(arguments->operands[index]));
    }
    return g_steal_pointer(&array);
}

static const OptionValue *find_value(const Arguments *arguments, const char *name) {
    for (guint index = 0; index < arguments->values->len; index++) {
        const OptionValue *value = &g_array_index(arguments->values, OptionValue, index);
        if (!strcmp(value->option->name, name))
            return value;
    }
    g_error("the option --%s is not declared", name);
}

bool option_is_given(const Arguments *arguments, const char *name) {
    return find_value(arguments, name)->given;
}

const char *option_get_text(const Arguments *arguments, const char *name) {
    return find_value(arguments, name)->text;
}

int64_t option_get_integer(const Arguments *arguments, const char *name) {
    return find_value(arguments, name)->count;
}

double option_get_real(const Arguments *arguments, const char *name) {
    return find_value(arguments, name)->real;
}

int option_get_choice(const Arguments *arguments, const char *name) {
    const OptionValue *value = find_value(arguments, name);
    return value->text ? (int)value->count : -1;
}

json_t *option_to_json(const Arguments *arguments, const char *name) {
    const OptionValue *value = find_value(arguments, name);
    OptionKind kind = value->option->kind;
    if (kind == OPTION_FLAG)
        return json_boolean(value->given);
    if (kind == OPTION_COUNT || kind == OPTION_REAL || kind == OPTION_BYTES)
        return number_to_json(value->real);
    g_autofree char *text =
        kind == OPTION_CHOICE ? g_ascii_strdown(value->text, -1) : g_utf8_make_valid(value->text, -1);
    return json_string(text);
}

int option_get_jobs(const Arguments *arguments) {
    return option_is_given(arguments, "jobs") ? (int)option_get_integer(arguments, "jobs")
                                              : (int)g_get_num_processors();
}
