#include "circuit/target.h"

#include "graph/core/scanner.h"
#include "support/util/files.h"

constexpr int MAX_TARGET_FILE_BYTES = 256 << 20;

/* A family of functions of N-bit operands. Inputs and outputs count from the least significant bit. */
typedef struct {
    const char *prefix;
    int operands, carries;              /* the inputs: N bits for each operand, then the carry */
    int outputs_per_bit, extra_outputs; /* the outputs, as a function of N */
    const char *output_name;
    uint64_t (*value)(uint64_t first, uint64_t second, uint64_t carry);
} BuiltinTarget;

static uint64_t compute_odd_parity(uint64_t first, G_GNUC_UNUSED uint64_t second,
                                   G_GNUC_UNUSED uint64_t carry) {
    return __builtin_parityll(first);
}

static uint64_t compute_even_parity(uint64_t first, uint64_t second, uint64_t carry) {
    return !compute_odd_parity(first, second, carry);
}

static uint64_t compute_sum(uint64_t first, uint64_t second, uint64_t carry) {
    return first + second + carry;
}

static uint64_t compute_product(uint64_t first, uint64_t second, G_GNUC_UNUSED uint64_t carry) {
    return first * second;
}

static const BuiltinTarget families[] = {
    {"odd-parity-", 1, 0, 0, 1, "odd", compute_odd_parity},
    {"even-parity-", 1, 0, 0, 1, "even", compute_even_parity},
    {"adder-", 2, 1, 1, 1, "sum", compute_sum},
    {"multiplier-", 2, 0, 2, 0, "product", compute_product},
};

static void set_port_names(TruthTable *table, const BuiltinTarget *family, int bits) {
    char name[32];
    for (int input = 0; input < table->input_count; input++) {
        g_snprintf(name, sizeof name, "%c%d", 'a' + input / bits, input % bits);
        truth_table_set_port_name(table, input, input < family->operands * bits ? name : "carry");
    }
    for (int output = 0; output < table->output_count; output++) {
        g_snprintf(name, sizeof name, "%s%d", family->output_name, output);
        truth_table_set_port_name(table, table->input_count + output,
                                  table->output_count > 1 ? name : family->output_name);
    }
}

static TruthTable *build_truth_table(const char *name, const BuiltinTarget *family, GError **error) {
    guint64 bits, max_bits = (MAX_DENSE_INPUTS - family->carries) / family->operands;
    if (!g_ascii_string_to_unsigned(name + strlen(family->prefix), 10, 1, max_bits, &bits, nullptr)) {
        fail(error, "%s: no such file, and the N of %sN must be from 1 to %d", name, family->prefix,
             (int)max_bits);
        return nullptr;
    }
    int width = (int)bits;
    g_assert(width <= MAX_DENSE_INPUTS);
    TruthTable *table = truth_table_new(name, family->operands * width + family->carries,
                                        family->outputs_per_bit * width + family->extra_outputs);
    set_port_names(table, family, width);
    for (uint64_t inputs = 0; inputs <= make_low_mask(table->input_count); inputs++) {
        uint64_t ones = family->value(inputs & make_low_mask(width), inputs >> width & make_low_mask(width),
                                      inputs >> 2 * width);
        TruthRow row = {inputs, ones, ~ones & make_low_mask(table->output_count)};
        g_array_append_val(table->rows, row);
    }
    return table;
}

/* The first non-comment line of a PLA file is a keyword, which starts with a dot. */
static bool is_pla(const char *path, const char *text) {
    Scanner first = scanner_new(path, text, nullptr);
    return (scan_content_line(&first, "#") && *first.cursor == '.' && g_ascii_isalpha(first.cursor[1])) ||
           has_extension(path, "pla");
}

TruthTable *target_parse(const char *path, const char *text, int outputs, GError **error) {
    g_autoptr(TruthTable) table = is_pla(path, text) ? truth_table_from_pla(path, text, error)
                                                     : truth_table_from_csv(path, text, outputs, error);
    for (guint index = 0; table && index < table->rows->len; index++) {
        const TruthRow *row = &g_array_index(table->rows, TruthRow, index);
        if (row->ones | row->zeros)
            return g_steal_pointer(&table);
    }
    if (table)
        fail_at(error, path, 1, "no row fixes any output, so any circuit would do; add rows");
    return nullptr;
}

TruthTable *target_load(const char *name, const char *encoding, int outputs, GError **error) {
    if (g_file_test(name, G_FILE_TEST_EXISTS)) {
        g_autofree char *text = read_data_file(name, encoding, MAX_TARGET_FILE_BYTES, nullptr, error);
        return text ? target_parse(name, text, outputs, error) : nullptr;
    }
    for (size_t index = 0; index < G_N_ELEMENTS(families); index++)
        if (!g_ascii_strncasecmp(name, families[index].prefix, strlen(families[index].prefix)))
            return build_truth_table(name, &families[index], error);
    fail_at(error, name, 0,
            "no such file; give a truth table (CSV or PLA), or odd-parity-N, even-parity-N, adder-N or "
            "multiplier-N");
    return nullptr;
}
