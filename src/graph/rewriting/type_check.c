#include "graph/rewriting/type_check.h"

#include "graph/rewriting/rule_check.h"

#include <inttypes.h>

typedef struct {
    const GraphProgram *program;
    GraphRule *rule;
    GHashTable *variables; /* name -> RuleVariable */
    bool on_left;
    GError **error;
} TypeChecker;

#define REPORT_ERROR(checker, ...) fail_in_program((checker)->error, (checker)->program, __VA_ARGS__)

static const char *const type_names[] = {"an int", "a char", "a string", "an atom", "a list"};

static bool bind_variable(const TypeChecker *checker, Gp2Formula *use) {
    RuleVariable *variable = g_hash_table_lookup(checker->variables, use->text);
    if (!variable)
        return REPORT_ERROR(checker, use->offset,
                            "the variable %s is not declared; add it to %s(...) with its type", use->text,
                            checker->rule->name.text);
    variable->on_left |= checker->on_left;
    use->number = variable - checker->rule->variables;
    use->type = variable->type;
    return variable->on_left ||
           REPORT_ERROR(checker, use->offset, "%s is not in the left graph, so it has no value; use it there",
                        use->text);
}

static bool bind_node(const TypeChecker *checker, Gp2Formula *use) {
    const RuleGraph *left = &checker->rule->left;
    use->number = rule_graph_find_node(left, use->text);
    return (use->number != NO_ITEM && left->items[ITEM_NODE][use->number].partner != NO_ITEM) ||
           REPORT_ERROR(checker, use->offset, "the node %s is not in the interface; add it there", use->text);
}

/* A match must determine every variable, so at most one part of `pattern` may have variable length. */
static bool find_variable_length_part(const TypeChecker *checker, Gp2Formula *pattern,
                                      ValueType variable_length_type) {
    pattern->number = -1;
    for (int index = 0; index < pattern->part_count; index++) {
        const Gp2Formula *part = pattern->parts[index];
        if (part->kind != FORMULA_VARIABLE || part->type != variable_length_type)
            continue;
        if (pattern->number >= 0)
            return REPORT_ERROR(
                checker, part->offset, "a second %s makes this left label ambiguous; keep one",
                variable_length_type == TYPE_LIST ? "list variable" : "string variable in a concatenation");
        pattern->number = index;
    }
    return true;
}

static bool check_operands(const TypeChecker *checker, const Gp2Formula *formula, ValueType expected_type) {
    for (int index = 0; index < formula->part_count; index++) {
        const Gp2Formula *part = formula->parts[index];
        if (part->type != expected_type && !(expected_type == TYPE_STRING && part->type == TYPE_CHAR))
            return REPORT_ERROR(checker, part->offset, "%s is %s, but %s is needed here",
                                part->kind == FORMULA_VARIABLE ? part->text : "this", type_names[part->type],
                                type_names[expected_type]);
    }
    return true;
}

/* The parts of `formula` are already typed. A formula that is assigned no type here is an int or a
 * condition. */
static bool check_operator(const TypeChecker *checker, Gp2Formula *formula) {
    switch (formula->kind) {
    case FORMULA_VARIABLE:
        return bind_variable(checker, formula);
    case FORMULA_NODE:
        return bind_node(checker, formula);
    case FORMULA_LIST:
        formula->type = TYPE_LIST;
        return !checker->on_left || find_variable_length_part(checker, formula, TYPE_LIST);
    case FORMULA_STRING:
        formula->type = TYPE_STRING;
        return true;
    case FORMULA_JOIN:
        formula->type = TYPE_STRING;
        return check_operands(checker, formula, TYPE_STRING) &&
               (!checker->on_left || find_variable_length_part(checker, formula, TYPE_STRING));
    case FORMULA_INTEGER:
        return formula->number == (int32_t)formula->number ||
               REPORT_ERROR(checker, formula->offset, "%" PRId64 " does not fit in 32 bits", formula->number);
    case FORMULA_ADD ... FORMULA_BOUND:
    case FORMULA_LESS:
        return check_operands(checker, formula, TYPE_INT);
    default:
        return true;
    }
}

static bool check_formula(const TypeChecker *checker, Gp2Formula *formula) {
    if (checker->on_left && formula->kind > FORMULA_INTEGER)
        return REPORT_ERROR(
            checker, formula->offset,
            "a left label cannot contain an operator; match a variable, and test it after `where`");
    for (int index = 0; index < formula->part_count; index++)
        if (!check_formula(checker, formula->parts[index]))
            return false;
    return check_operator(checker, formula);
}

static bool check_labels(const TypeChecker *checker, const RuleGraph *graph) {
    for (ItemKind kind = ITEM_NODE; kind <= ITEM_EDGE; kind++)
        for (int index = 0; index < graph->count[kind]; index++)
            if (!check_formula(checker, graph->items[kind][index].label))
                return false;
    return true;
}

bool type_check_rule(const GraphProgram *program, GraphRule *rule, GError **error) {
    g_autoptr(GHashTable) variables = g_hash_table_new(g_str_hash, g_str_equal);
    TypeChecker checker = {program, rule, variables, true, error};
    for (int index = 0; index < rule->variable_count; index++) {
        RuleVariable *variable = &rule->variables[index];
        const RuleVariable *earlier = g_hash_table_lookup(variables, variable->name.text);
        if (earlier && earlier->type != variable->type)
            return REPORT_ERROR(&checker, variable->name.offset, "%s is declared with two types; remove one",
                                variable->name.text);
        g_hash_table_insert(variables, (char *)variable->name.text, variable);
    }
    if (!check_labels(&checker, &rule->left))
        return false;
    checker.on_left = false;
    return check_labels(&checker, &rule->right) &&
           (!rule->condition || check_formula(&checker, rule->condition));
}
