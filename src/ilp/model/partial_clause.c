#include "ilp/model/partial_clause.h"

static uint32_t make_variable_set(int count) {
    return (UINT32_C(1) << count) - 1;
}

PartialClause partial_clause_new(const Modes *modes, int head) {
    const ModeDeclaration *declaration = &modes->declarations[head];
    uint32_t all = make_variable_set(declaration->arity);
    PartialClause clause = {head,
                            declaration->arity,
                            declaration->arity,
                            .bound = declaration->directed ? declaration->inputs : all,
                            .required = modes->datalog ? all : 0,
                            .open = true};
    for (int position = 0; position < declaration->arity; position++)
        clause.types[position] = (int16_t)declaration->types[position];
    return clause;
}

static uint32_t get_variables_at(const Modes *modes, PackedLiteral literal, unsigned positions) {
    uint32_t variables = 0;
    for (int position = 0; position < modes->declarations[literal_get_symbol(literal)].arity; position++)
        variables |= (positions >> position & 1) << literal_get_argument(literal, position);
    return variables;
}

uint32_t literal_get_variables(const Modes *modes, PackedLiteral literal) {
    return get_variables_at(modes, literal, ~0U);
}

uint32_t literal_get_inputs(const Modes *modes, PackedLiteral literal) {
    return get_variables_at(modes, literal, modes->declarations[literal_get_symbol(literal)].inputs);
}

void partial_clause_add_literal(const Modes *modes, PartialClause *clause, PackedLiteral literal) {
    const ModeDeclaration *declaration = &modes->declarations[literal_get_symbol(literal)];
    uint32_t old_variables = literal_get_variables(modes, literal) & ~(UINT32_C(1) << FRESH);
    for (int position = 0; position < declaration->arity; position++) {
        int variable = literal_get_argument(literal, position);
        if (variable == FRESH) {
            literal = literal_with_argument(literal, position, variable = clause->variables++);
            clause->types[variable] = ANY_TYPE;
        }
        if (clause->types[variable] == ANY_TYPE)
            clause->types[variable] = (int16_t)declaration->types[position];
    }
    uint32_t variables = literal_get_variables(modes, literal);
    clause->bound |= variables;
    clause->required &= ~variables;
    if (!(old_variables & ~clause->detached))
        clause->detached |= variables;
    else if (old_variables & clause->detached)
        clause->detached = 0;
    clause->body[clause->length++] = literal;
    if (literal_get_symbol(literal) == clause->head)
        clause->required &= ~REQUIRED_RECURSION;
    else if (declaration->needs_recursion && !partial_clause_count_uses(clause, clause->head))
        clause->required |= REQUIRED_RECURSION;
}

int partial_clause_count_uses(const PartialClause *clause, int symbol) {
    int use_count = 0;
    for (int index = 0; index < clause->length; index++)
        use_count += literal_get_symbol(clause->body[index]) == symbol;
    return use_count;
}

typedef struct {
    const Modes *modes;
    const PartialClause *clause;
    const ModeDeclaration *declaration;
    LiteralList *literals;
} LiteralEnumerator;

static bool is_within_type_limit(const LiteralEnumerator *enumerator, PackedLiteral literal, int position) {
    int type = enumerator->declaration->types[position], count = 0;
    if (type == ANY_TYPE || enumerator->modes->type_limits[type] >= enumerator->modes->max_variables)
        return true;
    for (int variable = 0; variable < enumerator->clause->variables; variable++)
        count += enumerator->clause->types[variable] == type;
    for (int earlier = 0; earlier < position; earlier++)
        count += literal_get_argument(literal, earlier) == FRESH &&
                 enumerator->declaration->types[earlier] == type;
    return count < enumerator->modes->type_limits[type];
}

/* Chooses the arguments from `position` on. Earlier ones took `used` and `fresh_count` new variables. */
static void enumerate_arguments(const LiteralEnumerator *enumerator, PackedLiteral literal, int position,
                                uint32_t used, int fresh_count) {
    const PartialClause *clause = enumerator->clause;
    const ModeDeclaration *declaration = enumerator->declaration;
    if (position == declaration->arity) {
        for (uint32_t copies = used & clause->copies; copies; copies &= copies - 1)
            if (!(used >> clause->originals[__builtin_ctz(copies)] & 1))
                return;
        if (used || !fresh_count || enumerator->modes->allows_detached ||
            (!clause->length && !enumerator->modes->datalog))
            stack_push(*enumerator->literals, literal);
        return;
    }
    bool is_input = declaration->inputs >> position & 1;
    int type = declaration->types[position];
    for (uint32_t options = (is_input ? clause->bound : make_variable_set(clause->variables)) & ~used;
         options; options &= options - 1) {
        int variable = __builtin_ctz(options);
        if (type == ANY_TYPE || clause->types[variable] == ANY_TYPE || clause->types[variable] == type)
            enumerate_arguments(enumerator, literal_with_argument(literal, position, variable), position + 1,
                                used | 1U << variable, fresh_count);
    }
    if (!is_input && clause->variables + fresh_count < enumerator->modes->max_variables &&
        is_within_type_limit(enumerator, literal, position))
        enumerate_arguments(enumerator, literal_with_argument(literal, position, FRESH), position + 1, used,
                            fresh_count + 1);
}

void list_literals(const Modes *modes, const PartialClause *clause, int symbol, LiteralList *literals) {
    const ModeDeclaration *declaration = &modes->declarations[symbol];
    if (declaration->max_uses > clause->length ||
        partial_clause_count_uses(clause, symbol) < declaration->max_uses)
        enumerate_arguments(&(LiteralEnumerator){modes, clause, declaration, literals}, literal_new(symbol),
                            0, 0, 0);
}

/* One round of colour refinement. Returns the sum of the literals' hashes, with each variable replaced by its
 * entry in `colours`, and adds a hash of each variable's occurrences to `next_colours`. */
static uint64_t refine_colours(const Modes *modes, const PartialClause *clause, const uint64_t *colours,
                               uint64_t *next_colours) {
    uint64_t sum = 0;
    for (int index = 0; index < clause->length; index++) {
        PackedLiteral literal = clause->body[index];
        int arity = modes->declarations[literal_get_symbol(literal)].arity;
        uint64_t hash = hash_step(1, literal_get_symbol(literal));
        for (int position = 0; position < arity; position++)
            hash = hash_step(hash, colours[literal_get_argument(literal, position)]);
        for (int position = 0; position < arity; position++)
            next_colours[literal_get_argument(literal, position)] += hash_step(hash, position + 1);
        sum += hash_step(hash, 0);
    }
    return sum;
}

/* The body variables are renamed in the order of their colours. The renaming is a bijection whatever the
 * colours are, so clauses that are not variants never get the same canonical form. */
uint64_t partial_clause_hash(const Modes *modes, const PartialClause *clause, bool is_ordered) {
    if (is_ordered) {
        uint64_t hash = hash_step(clause->head, clause->open);
        for (int index = 0; index < clause->length; index++)
            hash = hash_step(hash, clause->body[index]);
        return hash;
    }
    uint64_t first[MAX_VARIABLES], second[MAX_VARIABLES] = {0}, third[MAX_VARIABLES] = {0};
    for (int variable = 0; variable < clause->variables; variable++)
        first[variable] = MIN(variable, clause->arity);
    refine_colours(modes, clause, first, second);
    refine_colours(modes, clause, second, third);
    for (int variable = clause->arity; variable < clause->variables; variable++)
        for (int other = clause->arity; other < clause->variables; other++)
            first[variable] += third[other] < third[variable] + (other < variable);
    return hash_step(refine_colours(modes, clause, first, second), 2 * clause->head + clause->open);
}

void partial_clause_compile(const Modes *modes, const PartialClause *clause, int number,
                            CompiledClause *compiled) {
    compiled->source = *clause;
    Template *template = &compiled->template;
    *template = (Template){.number = number,
                           .variant_class = number,
                           .head = clause->head,
                           .arity = clause->arity,
                           .variables = clause->variables,
                           .metavariable_count = clause->open,
                           .literal_count = clause->length + clause->open,
                           .arguments = compiled->variables,
                           .metavariables = {{METAVARIABLE_PREDICATE, -1, clause->variables}},
                           .literals = compiled->literals,
                           .has_plain_head_arguments = true};
    for (int variable = 0; variable < clause->variables; variable++)
        compiled->variables[variable] = term_make_variable(variable);
    compiled->literals[clause->length] =
        (Literal){CALLEE_METAVARIABLE, 0, clause->variables, .arguments = compiled->variables};
    uint64_t used = clause->open ? make_variable_set(clause->variables) : 0;
    for (int index = clause->length - 1; index >= 0; index--) {
        PackedLiteral literal = clause->body[index];
        int symbol = literal_get_symbol(literal), arity = modes->declarations[symbol].arity;
        for (int position = 0; position < arity; position++)
            compiled->arguments[index][position] =
                term_make_variable(literal_get_argument(literal, position));
        compiled->literals[index] =
            (Literal){CALLEE_SYMBOL, symbol, arity, compiled->arguments[index], .used_later = used};
        used |= literal_get_variables(modes, literal);
        template->is_recursive |= symbol == clause->head;
    }
}
