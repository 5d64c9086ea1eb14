#include "ilp/backend/program_term.h"

static Term prepend_literal(const Problem *problem, int symbol, int arity, const Term *variables, Term rest) {
    while (arity-- > 0)
        rest = term_make_pair(problem->store, FUNCTOR_LIST,
                              term_make(TAG_INTEGER, term_get_index(variables[arity])), rest);
    return term_make_pair(problem->store, FUNCTOR_LIST, problem->symbols[symbol].name, rest);
}

static Term encode_mode_clause(Bridge *bridge, const Problem *problem, const Template *template) {
    Term values = bridge_make_list(bridge, 0, nullptr);
    for (const Literal *literal = template->literals + template->literal_count;
         literal-- > template->literals;)
        values = prepend_literal(problem, literal->callee, literal->arity, literal->arguments, values);
    Term parts[] = {term_make(TAG_INTEGER, 0), problem->symbols[template->head].name,
                    prepend_literal(problem, template->head, template->arity, template->arguments, values)};
    return bridge_make_compound(bridge, "c", 3, parts);
}

static Term encode_clause(Bridge *bridge, const Program *program, const Clause *clause) {
    if (program->modes)
        return encode_mode_clause(bridge, program->problem, clause->template);
    Term values[MAX_METAVARIABLES];
    for (int metavariable = 0; metavariable < clause->template->metavariable_count; metavariable++) {
        Term value = program_resolve(
            program, term_make(TAG_METAVARIABLE, get_metavariable_index(clause, metavariable)));
        values[metavariable] = term_is_nonground(value) ? term_make_variable(term_get_index(value)) : value;
    }
    Term parts[] = {term_make(TAG_INTEGER, clause->template->number + 1),
                    program->problem->symbols[clause->head].name,
                    bridge_make_list(bridge, clause->template->metavariable_count, values)};
    return bridge_make_compound(bridge, "c", 3, parts);
}

Term encode_program(Bridge *bridge, const Program *program) {
    Term clauses[MAX_CLAUSES];
    int count = 0;
    for (int head = 0; head < program->head_count; head++)
        for (int index = 0; index < program->definitions[head].count; index++)
            clauses[count++] = encode_clause(bridge, program, program->definitions[head].clauses[index]);
    return bridge_make_list(bridge, count, clauses);
}
