#include "ilp/strategy/bottom_up/native.h"

#include "ilp/strategy/bottom_up/value.h"

#include <stdlib.h>

constexpr int MAX_NATIVE_VARIABLES = 16;
constexpr int MAX_NATIVE_GOALS = 8;

typedef enum : uint8_t {
    NODE_ADD,
    NODE_SUBTRACT,
    NODE_MULTIPLY,
    NODE_DIVIDE,
    NODE_MODULO,
    NODE_MIN,
    NODE_MAX,
    NODE_LESS,
    NODE_LESS_OR_EQUAL,
    NODE_GREATER,
    NODE_GREATER_OR_EQUAL,
    NODE_EQUAL,
    NODE_NOT_EQUAL,
    NODE_IS,
    NODE_ABS,
    NODE_OTHER_CELL,
    NODE_CONSTANT,
    NODE_VARIABLE,
} NodeKind;

/* By NodeKind. */
static const char *const FUNCTION_NAMES[] = {"+",  "-", "*",  "//",  "mod",  "min", "max", "<",
                                             "=<", ">", ">=", "=:=", "=\\=", "is",  "abs"};

/* A cell of the clause, read as a pattern or as arithmetic. */
typedef struct NativeNode {
    NodeKind kind;
    uint32_t operand; /* a cell's functor, a constant's term or a variable's index */
    const struct NativeNode *first, *rest;
} NativeNode;

struct NativeClause {
    int input_count, goal_count, output_count;
    const NativeNode *inputs[MAX_OPERATOR_ARITY], *goals[MAX_NATIVE_GOALS], *outputs[MAX_OPERATOR_ARITY];
};

static const NativeNode *compile_node(Language *language, Term term) {
    NativeNode *node = arena_alloc(&language->arena, sizeof *node);
    *node = (NativeNode){.kind = NODE_CONSTANT, .operand = term};
    if (!term_is_compound(term))
        return node;
    LanguageBackend *backend = language->backend;
    Cell cell = *term_get_cell(language->store, term);
    if (cell.functor == backend->get_functor(backend, "$var", 1)) {
        *node = (NativeNode){.kind = NODE_VARIABLE, .operand = term_get_integer(cell.rest)};
        return node;
    }
    *node =
        (NativeNode){0, cell.functor, compile_node(language, cell.first), compile_node(language, cell.rest)};
    while (node->kind < NODE_OTHER_CELL &&
           cell.functor !=
               backend->get_functor(backend, FUNCTION_NAMES[node->kind], node->kind == NODE_ABS ? 1 : 2))
        node->kind++;
    return node;
}

static bool is_supported(const NativeNode *node) {
    if (node->kind >= NODE_CONSTANT)
        return node->kind == NODE_CONSTANT || node->operand < MAX_NATIVE_VARIABLES;
    return is_supported(node->first) && is_supported(node->rest);
}

/* Returns the number of nodes, or -1 if `list` does not fit. */
static int compile_nodes(Language *language, Term list, int capacity, const NativeNode **nodes) {
    int count = 0;
    for (Term item; term_list_pop(language->store, &list, &item); count++)
        if (count == capacity || !is_supported(nodes[count] = compile_node(language, item)))
            return -1;
    return count;
}

const NativeClause *compile_native_clause(Language *language, Term description) {
    if (!term_is_compound(description))
        return nullptr;
    NativeClause *clause = arena_alloc(&language->arena, sizeof *clause);
    const TermStore *store = language->store;
    clause->input_count =
        compile_nodes(language, term_get_argument(store, description, 0), MAX_OPERATOR_ARITY, clause->inputs);
    clause->goal_count =
        compile_nodes(language, term_get_argument(store, description, 1), MAX_NATIVE_GOALS, clause->goals);
    clause->output_count = compile_nodes(language, term_get_argument(store, description, 2),
                                         MAX_OPERATOR_ARITY, clause->outputs);
    return clause->input_count < 0 || clause->goal_count < 0 || clause->output_count < 0 ? nullptr : clause;
}

static bool match_pattern(const TermStore *store, const NativeNode *pattern, Term term, Term *variables) {
    if (pattern->kind == NODE_CONSTANT)
        return term == pattern->operand;
    if (pattern->kind == NODE_VARIABLE) {
        if (!variables[pattern->operand])
            variables[pattern->operand] = term;
        return variables[pattern->operand] == term;
    }
    if (!term_is_compound(term))
        return false;
    const Cell *cell = term_get_cell(store, term);
    return cell->functor == pattern->operand &&
           match_pattern(store, pattern->first, cell->first, variables) &&
           match_pattern(store, pattern->rest, cell->rest, variables);
}

static Term build_term(TermStore *store, const NativeNode *pattern, const Term *variables) {
    if (pattern->kind >= NODE_CONSTANT)
        return pattern->kind == NODE_CONSTANT ? pattern->operand : variables[pattern->operand];
    return term_make_pair(store, pattern->operand, build_term(store, pattern->first, variables),
                          build_term(store, pattern->rest, variables));
}

/* A value outside the small integers, which stands for every result that C cannot compute. */
constexpr int64_t NOT_SMALL = SMALL_INTEGER_LIMIT;

static int64_t apply_function(NodeKind kind, int64_t left, int64_t right) {
    switch (kind) {
    case NODE_ADD:
        return left + right;
    case NODE_SUBTRACT:
        return left - right;
    case NODE_MULTIPLY:
        return left * right;
    case NODE_DIVIDE:
        return right ? left / right : NOT_SMALL;
    case NODE_MODULO: /* Prolog's result has the sign of the divisor */
        return right ? (left % right + right) % right : NOT_SMALL;
    case NODE_MIN:
        return MIN(left, right);
    case NODE_MAX:
        return MAX(left, right);
    case NODE_LESS:
        return left < right;
    case NODE_LESS_OR_EQUAL:
        return left <= right;
    case NODE_GREATER:
        return left > right;
    case NODE_GREATER_OR_EQUAL:
        return left >= right;
    case NODE_EQUAL:
        return left == right;
    case NODE_NOT_EQUAL:
        return left != right;
    case NODE_ABS:
        return llabs(right);
    default:
        return NOT_SMALL;
    }
}

static int64_t evaluate_node(const NativeNode *node, const Term *variables) {
    if (node->kind >= NODE_CONSTANT) {
        Term term = node->kind == NODE_CONSTANT ? node->operand : variables[node->operand];
        return term_get_tag(term) == TAG_INTEGER ? term_get_integer(term) : NOT_SMALL;
    }
    int64_t left = node->kind == NODE_ABS ? 0 : evaluate_node(node->first, variables);
    int64_t right = evaluate_node(node->rest, variables);
    int64_t result =
        left == NOT_SMALL || right == NOT_SMALL ? NOT_SMALL : apply_function(node->kind, left, right);
    return llabs(result) < NOT_SMALL ? result : NOT_SMALL;
}

bool run_native_clause(Language *language, const NativeClause *clause, const Value *inputs, Value *result) {
    Term variables[MAX_NATIVE_VARIABLES] = {}, outputs[MAX_OPERATOR_ARITY];
    bool succeeds = true;
    int goal_index = 0;
    for (int index = 0; succeeds && index < clause->input_count; index++)
        succeeds = match_pattern(language->store, clause->inputs[index], inputs[index], variables);
    for (; succeeds && goal_index < clause->goal_count; goal_index++) {
        const NativeNode *goal = clause->goals[goal_index];
        int64_t number = evaluate_node(goal->kind == NODE_IS ? goal->rest : goal, variables);
        if (number == NOT_SMALL)
            return false;
        succeeds = goal->kind == NODE_IS ? match_pattern(language->store, goal->first,
                                                         term_make(TAG_INTEGER, number), variables)
                                         : number;
    }
    size_t cell_count = language->store->cells.count;
    for (int index = 0; succeeds && index < clause->output_count; index++)
        outputs[index] = build_term(language->store, clause->outputs[index], variables);
    language->inference_count += 1 + goal_index;
    *result = succeeds ? make_tuple(language, clause->output_count, outputs) : UNDEFINED;
    language->tick_count += NEW_CELL_TICKS * (int64_t)(language->store->cells.count - cell_count);
    return true;
}

bool is_native_selector(const NativeClause *clause, int output_index) {
    return clause->input_count == 1 && clause->goal_count == 0 && output_index < clause->output_count &&
           clause->inputs[0]->kind < NODE_CONSTANT && clause->outputs[output_index]->kind == NODE_VARIABLE;
}
