#include "ilp/space/head_literals.h"

/* A recursive call that has the head's own inputs could only loop. */
static bool keeps_inputs(const ModeDeclaration *declaration, PackedLiteral literal) {
    for (int position = 0; position < declaration->arity; position++)
        if ((!declaration->directed || declaration->inputs >> position & 1) &&
            literal_get_argument(literal, position) != position)
            return false;
    return true;
}

static void list_recursive_literals(const Modes *modes, const PartialClause *clause, LiteralList *literals) {
    size_t kept_count = literals->count;
    list_literals(modes, clause, clause->head, literals);
    for (size_t index = kept_count; index < literals->count; index++)
        if (!keeps_inputs(&modes->declarations[clause->head], literals->items[index]))
            literals->items[kept_count++] = literals->items[index];
    literals->count = kept_count;
}

void list_head_literals(const Program *program, const PartialClause *clause, LiteralList *literals) {
    const Modes *modes = program->modes;
    const Problem *problem = modes->problem;
    if (modes->recursion && !partial_clause_count_uses(clause, clause->head))
        list_recursive_literals(modes, clause, literals);
    uint64_t callers = program_find_callers(program, clause->head);
    for (int head = 0; head < problem->head_count; head++)
        if (!(callers >> head & 1) && (head < problem->target_count || modes->declarations[head].arity))
            list_literals(modes, clause, head, literals);
    for (int symbol = problem->head_count; symbol < problem->symbol_count; symbol++)
        if (modes->declarations[symbol].is_interpreted)
            list_literals(modes, clause, symbol, literals);
}

int find_unused_head(const Modes *modes) {
    for (int head = modes->problem->target_count; head < modes->problem->target_count + modes->max_inventions;
         head++)
        if (!modes->declarations[head].arity)
            return head;
    return NO_SYMBOL;
}

static PackedLiteral sort_inputs_first(const PartialClause *clause, PackedLiteral literal, int arity) {
    PackedLiteral sorted = literal;
    int sorted_count = 0;
    for (unsigned bound = 2; bound-- > 0;)
        for (int position = 0; position < arity; position++)
            if ((clause->bound >> literal_get_argument(literal, position) & 1) == bound)
                sorted =
                    literal_with_argument(sorted, sorted_count++, literal_get_argument(literal, position));
    return sorted;
}

static void choose_arguments(const Modes *modes, const PartialClause *clause, PackedLiteral literal,
                             int position, int arity, LiteralList *literals) {
    int first = position ? literal_get_argument(literal, position - 1) + 1 : 0;
    for (int variable = first; position < arity && variable < clause->variables; variable++)
        choose_arguments(modes, clause, literal_with_argument(literal, position, variable), position + 1,
                         arity, literals);
    if (position == 0 || clause->variables + arity - position > modes->max_variables)
        return;
    for (; position < arity; position++)
        literal = literal_with_argument(literal, position, FRESH);
    stack_push(*literals, sort_inputs_first(clause, literal, arity));
}

void list_inventions(const Modes *modes, const PartialClause *clause, int head, int arity,
                     LiteralList *literals) {
    choose_arguments(modes, clause, literal_new(head), 0, arity, literals);
}

ModeDeclaration make_invented_declaration(const Modes *modes, const PartialClause *clause,
                                          PackedLiteral literal, int arity) {
    ModeDeclaration declaration = {arity, .directed = modes->has_directions, .max_uses = MAX_BODY_LITERALS};
    for (int position = 0; position < arity; position++) {
        int variable = literal_get_argument(literal, position);
        declaration.types[position] =
            variable == FRESH ? (modes->type_count ? 0 : ANY_TYPE) : clause->types[variable];
        declaration.inputs |= (declaration.directed && clause->bound >> variable & 1) << position;
    }
    return declaration;
}

bool advance_declaration(const Modes *modes, PackedLiteral literal, ModeDeclaration *declaration) {
    for (int position = declaration->arity - 1;
         position >= 0 && literal_get_argument(literal, position) == FRESH; position--) {
        if (modes->type_count && ++declaration->types[position] < modes->type_count)
            return true;
        declaration->types[position] = 0;
    }
    return false;
}

bool are_declarations_alike(const ModeDeclaration *one, const ModeDeclaration *other) {
    int mismatch = 0;
    for (int position = 0; position < one->arity && one->arity == other->arity; position++) {
        int input = (int)(one->inputs >> position & 1), difference = 0;
        for (int index = 0; index < one->arity; index++)
            difference +=
                (one->types[index] == one->types[position] && (int)(one->inputs >> index & 1) == input) -
                (other->types[index] == one->types[position] && (int)(other->inputs >> index & 1) == input);
        mismatch |= difference;
    }
    return one->arity == other->arity && !mismatch;
}

/* Each open body needs a literal. An invented predicate needs two clauses or two calls, for otherwise its
 * body could replace its call. */
int count_required_literals(const Program *program) {
    for (int head = program->problem->target_count; !program->unbound_count && head < program->head_count;
         head++)
        if (program->definitions[head].use_count == 1 && program->definitions[head].count <= 1)
            return 1;
    return program->unbound_count;
}
