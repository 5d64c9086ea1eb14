#include "graph/rewriting/syntax.h"

#define COPY_TO_PROGRAM(syntax, value)                                                                       \
    memcpy(graph_program_allocate((syntax)->program, sizeof(value)), &(value), sizeof(value))

bool syntax_fail(Gp2ParserState *syntax, SourceOffset offset, const char *format, ...) {
    if (syntax->failed)
        return false;
    syntax->failed = true;
    va_list values;
    va_start(values, format);
    g_autofree char *cause = g_strdup_vprintf(format, values);
    va_end(values);
    return fail_at_offset(syntax->error, syntax->file, syntax->text, offset, "%s", cause);
}

Gp2Identifier *syntax_make_identifier(Gp2ParserState *syntax, SourceOffset offset, size_t length) {
    char *text = graph_program_allocate(syntax->program, length + 1);
    Gp2Identifier identifier = {memcpy(text, syntax->text + offset, length), offset};
    return COPY_TO_PROGRAM(syntax, identifier);
}

GPtrArray *syntax_append(Gp2ParserState *syntax, GPtrArray *array_or_null, void *item) {
    GPtrArray *array = array_or_null ? array_or_null : graph_program_new_array(syntax->program);
    g_ptr_array_add(array, item);
    return array;
}

static void add_part(Gp2ParserState *syntax, Gp2Formula *formula, Gp2Formula *part) {
    int count = formula->part_count++;
    bool is_full = (count & (count - 1)) == 0; /* the capacity doubles at each power of two */
    if (is_full) {
        Gp2Formula **parts =
            graph_program_allocate(syntax->program, MAX(2 * count, 1) * sizeof(Gp2Formula *));
        formula->parts = count ? memcpy(parts, formula->parts, count * sizeof(Gp2Formula *)) : parts;
    }
    formula->parts[count] = part;
    formula->depth = MAX(formula->depth, part->depth + 1);
    if (formula->depth > MAX_NESTING_DEPTH)
        syntax_fail(syntax, formula->offset, "this is nested more than %d deep; split it", MAX_NESTING_DEPTH);
}

Gp2Formula *syntax_make_formula(Gp2ParserState *syntax, FormulaKind kind, SourceOffset offset, ...) {
    Gp2Formula formula = {.kind = kind, .offset = offset};
    va_list parts;
    va_start(parts, offset);
    for (Gp2Formula *part; (part = va_arg(parts, Gp2Formula *));)
        add_part(syntax, &formula, part);
    va_end(parts);
    return COPY_TO_PROGRAM(syntax, formula);
}

Gp2Formula *syntax_make_named(Gp2ParserState *syntax, FormulaKind kind, const Gp2Identifier *name) {
    Gp2Formula *formula = syntax_make_formula(syntax, kind, name->offset, (Gp2Formula *)nullptr);
    formula->text = name->text;
    return syntax_set_number(formula, (int64_t)strlen(name->text));
}

Gp2Formula *syntax_set_number(Gp2Formula *formula, int64_t number) {
    formula->number = number;
    return formula;
}

/* Negating a constant gives a constant, so that it is allowed in a left-hand label. */
Gp2Formula *syntax_make_negation(Gp2ParserState *syntax, SourceOffset offset, Gp2Formula *operand) {
    if (operand->kind == FORMULA_INTEGER)
        return syntax_set_number(operand, -operand->number);
    Gp2Formula *zero = syntax_make_formula(syntax, FORMULA_INTEGER, offset, (Gp2Formula *)nullptr);
    return syntax_make_formula(syntax, FORMULA_SUBTRACT, offset, zero, operand, (Gp2Formula *)nullptr);
}

Gp2Formula *syntax_extend(Gp2ParserState *syntax, Gp2Formula *flat, Gp2Formula *item) {
    if (item->kind != flat->kind)
        add_part(syntax, flat, item);
    else
        for (int part = 0; part < item->part_count; part++)
            add_part(syntax, flat, item->parts[part]);
    return flat;
}

Gp2Formula *syntax_join(Gp2ParserState *syntax, Gp2Formula *first, Gp2Formula *second) {
    if (first->kind != FORMULA_JOIN)
        first = syntax_make_formula(syntax, FORMULA_JOIN, first->offset, first, (Gp2Formula *)nullptr);
    return syntax_extend(syntax, first, second);
}

Gp2Statement *syntax_make_statement(Gp2ParserState *syntax, StatementKind kind, SourceOffset offset, ...) {
    Gp2Statement statement = {kind, offset, .parts = graph_program_new_array(syntax->program)};
    va_list parts;
    va_start(parts, offset);
    for (Gp2Statement *part; (part = va_arg(parts, Gp2Statement *));)
        g_ptr_array_add(statement.parts, part);
    va_end(parts);
    return COPY_TO_PROGRAM(syntax, statement);
}

Gp2Statement *syntax_make_call(Gp2ParserState *syntax, StatementKind kind, SourceOffset offset,
                               GPtrArray *names) {
    Gp2Statement *call = syntax_make_statement(syntax, kind, offset, (Gp2Statement *)nullptr);
    call->names = names;
    return call;
}

GPtrArray *syntax_declare(Gp2ParserState *syntax, GPtrArray *variables_or_null, GPtrArray *names,
                          ValueType type) {
    for (guint index = 0; index < names->len; index++) {
        RuleVariable variable = {*(Gp2Identifier *)names->pdata[index], .type = type};
        variables_or_null = syntax_append(syntax, variables_or_null, COPY_TO_PROGRAM(syntax, variable));
    }
    return variables_or_null;
}

RuleItem *syntax_make_item(Gp2ParserState *syntax, RuleItem item) {
    item.partner = item.mark_source = NO_ITEM;
    return COPY_TO_PROGRAM(syntax, item);
}

/* Copies the structures that `array`, which may be null, points to into one contiguous block. */
static void *flatten_array(Gp2ParserState *syntax, const GPtrArray *array, size_t size, int *count) {
    *count = array ? (int)array->len : 0;
    char *block = graph_program_allocate(syntax->program, *count * size);
    for (int index = 0; index < *count; index++)
        memcpy(block + index * size, array->pdata[index], size);
    return block;
}

RuleGraph *syntax_make_graph(Gp2ParserState *syntax, SourceOffset offset, GPtrArray *nodes,
                             GPtrArray *edges) {
    RuleGraph graph;
    graph.items[ITEM_NODE] = flatten_array(syntax, nodes, sizeof(RuleItem), &graph.count[ITEM_NODE]);
    graph.items[ITEM_EDGE] = flatten_array(syntax, edges, sizeof(RuleItem), &graph.count[ITEM_EDGE]);
    if (graph.count[ITEM_NODE] + graph.count[ITEM_EDGE] > MAX_RULE_ITEMS)
        syntax_fail(syntax, offset, "this side of the rule has more than %d nodes and edges; split the rule",
                    MAX_RULE_ITEMS);
    return COPY_TO_PROGRAM(syntax, graph);
}

Gp2Declaration *syntax_make_rule(Gp2ParserState *syntax, GraphRule rule, GPtrArray *variables) {
    rule.variables = flatten_array(syntax, variables, sizeof(RuleVariable), &rule.variable_count);
    rule.index = (int)syntax->program->rules->len;
    Gp2Declaration declaration = {rule.name, .rule = COPY_TO_PROGRAM(syntax, rule)};
    g_ptr_array_add(syntax->program->rules, declaration.rule);
    return COPY_TO_PROGRAM(syntax, declaration);
}

Gp2Declaration *syntax_make_procedure(Gp2ParserState *syntax, const Gp2Identifier *name, GPtrArray *locals,
                                      Gp2Statement *body) {
    Gp2Declaration declaration = {*name, .body = body, .locals = locals};
    return COPY_TO_PROGRAM(syntax, declaration);
}
