/* Writes a decision tree as one Prolog clause of nested if-then-else goals. */
#include "planning/decision_tree/tree.h"

#include "support/util/atoms.h"

#include <math.h>
#include <string.h>

/* Deeper lines are indented no further, so that the text grows only with the number of nodes. */
constexpr int MAX_INDENT_LEVELS = 12;

typedef struct {
    const DecisionTree *tree;
    const Dataset *dataset;
    GString *text;
    GPtrArray *variables; /* for each attribute, and then for the class */
} TreeWriter;

static bool is_plain_integer(const char *category) {
    const char *digits = category + (*category == '-');
    return !strcmp(category, "0") || (*digits >= '1' && !digits[strspn(digits, "0123456789")]);
}

static void append_category(GString *text, const char *category) {
    g_autofree char *atom = is_plain_integer(category) ? nullptr : quote_prolog_atom(category);
    g_string_append(text, atom ? atom : category);
}

static char *make_variable_name(const char *name, bool used, GHashTable *used_names) {
    g_autofree char *plain = g_str_to_ascii(name, "C");
    GString *variable = g_string_new(nullptr);
    for (const char *at = plain; *at; at++)
        if (g_ascii_isalnum(*at))
            g_string_append_c(variable, at == plain || !g_ascii_isalnum(at[-1]) ? g_ascii_toupper(*at) : *at);
    if (!g_ascii_isupper(variable->str[0]))
        g_string_prepend(variable, "Column");
    if (g_hash_table_contains(used_names, variable->str))
        g_string_append_printf(variable, "_%u", g_hash_table_size(used_names) + 1);
    g_hash_table_add(used_names, g_strdup(variable->str));
    return g_string_free(g_string_prepend(variable, used ? "" : "_"), false);
}

static GPtrArray *name_variables(const DecisionTree *tree, const Dataset *dataset) {
    g_autoptr(GHashTable) used_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    g_autofree bool *used = g_new0(bool, dataset->count);
    for (guint index = 0; index < tree->nodes->len; index++)
        used[tree_get_node(tree, index)->attribute] |= tree_get_node(tree, index)->children > 0;
    GPtrArray *variables = g_ptr_array_new_with_free_func(g_free);
    for (size_t index = 0; index < dataset->count; index++)
        g_ptr_array_add(variables,
                        make_variable_name(dataset->attributes[index].name, used[index], used_names));
    g_ptr_array_add(variables, make_variable_name(dataset->target.name, true, used_names));
    return variables;
}

static void start_line(TreeWriter *writer, uint32_t depth, const char *prefix) {
    static const char indent[] = "\n                                                ";
    g_string_append_len(writer->text, indent, 1 + 4 * MIN(depth + 1, MAX_INDENT_LEVELS));
    g_string_append(writer->text, prefix);
}

static void write_class(TreeWriter *writer, uint32_t class) {
    g_string_append(writer->text, writer->variables->pdata[writer->dataset->count]);
    g_string_append(writer->text, " = ");
    append_category(writer->text, attribute_get_category(&writer->dataset->target, class));
}

static void write_condition(TreeWriter *writer, const DecisionNode *node, uint32_t outcome) {
    const Attribute *attribute = &writer->dataset->attributes[node->attribute];
    const char *variable = writer->variables->pdata[node->attribute];
    GString *text = writer->text;
    if (attribute->categories) {
        g_string_append(g_string_append(text, variable), " == ");
        append_category(text, attribute_get_category(attribute, outcome));
        return;
    }
    g_string_append(text, outcome == BRANCH_MISSING ? "\\+ number(" : "number(");
    g_string_append_c(g_string_append(text, variable), ')');
    if (outcome == BRANCH_AT_MOST && node->threshold < INFINITY) {
        g_string_append(g_string_append(g_string_append(text, ", "), variable), " =< ");
        append_threshold(text, node->threshold);
    }
}

static void write_node(TreeWriter *writer, const DecisionNode *node, uint32_t depth) {
    if (!node->children) {
        write_class(writer, node->majority);
        return;
    }
    for (uint32_t index = 0; index < node->children; index++) {
        const DecisionNode *child = tree_get_node(writer->tree, node->first_child + index);
        if (index)
            start_line(writer, depth, ";   ");
        else
            g_string_append(writer->text, "(   ");
        write_condition(writer, node, child->outcome);
        start_line(writer, depth, "->  ");
        write_node(writer, child, depth + 1);
    }
    start_line(writer, depth, ";   ");
    write_class(writer, node->majority);
    start_line(writer, depth, ")");
}

char *tree_to_prolog(const DecisionTree *tree, const Dataset *dataset) {
    g_autoptr(GPtrArray) variables = name_variables(tree, dataset);
    TreeWriter writer = {tree, dataset, g_string_new("classify(["), variables};
    for (size_t index = 0; index < dataset->count; index++)
        g_string_append_printf(writer.text, "%s%s", index ? ", " : "", (char *)variables->pdata[index]);
    g_string_append_printf(writer.text, "], %s) :-\n    ", (char *)variables->pdata[dataset->count]);
    write_node(&writer, tree_get_node(tree, 0), 0);
    g_string_append(writer.text, ".\n");
    if (!g_str_is_ascii(writer.text->str))
        g_string_prepend(writer.text, ":- encoding(utf8).\n");
    return g_string_free(writer.text, false);
}
