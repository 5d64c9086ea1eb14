#include "ilp/backend/problem_reader.h"

#include "ilp/backend/prolog_backend.h"
#include "ilp/model/modes.h"

static Term get_argument(const Problem *problem, Term term, size_t position) {
    return term_get_argument(problem->store, term, position);
}

static int get_integer(const Problem *problem, Term term, size_t position) {
    return term_get_integer(get_argument(problem, term, position));
}

static Term get_field(const Problem *problem, Term description, const char *key) {
    return bridge_get_field(get_bridge(problem), description, key);
}

static int get_integer_field(const Problem *problem, Term description, const char *key) {
    return term_get_integer(get_field(problem, description, key));
}

static Term *read_list(Problem *problem, Term list, int *count) {
    *count = (int)term_list_get_length(problem->store, list);
    Term *items = problem_allocate(problem, Term, *count);
    for (Term *item = items; term_list_pop(problem->store, &list, item);)
        item++;
    return items;
}

static void read_integers(const Problem *problem, Term list, int *integers) {
    for (Term item; term_list_pop(problem->store, &list, &item);)
        *integers++ = term_get_integer(item);
}

/* Each part is requested by itself, so that its variables are numbered from 0. Returns NO_TERM on an
 * exception. */
static Term request_part(Problem *problem, const char *predicate, int index) {
    Term part =
        bridge_call(get_bridge(problem), "metaphi_problem", predicate, term_make(TAG_INTEGER, index + 1));
    stack_push(problem->roots, part);
    return part;
}

/* template(Variables, Head, Arguments, Metavariables, Literals, IsIdentity, HasGuard, NeedsCheck,
 * IsOverapproximate, Rotations), with literal(Kind, Callee, Arguments) */
static void read_template(Problem *problem, Term term, Template *template) {
    template->variables = (int)term_list_get_length(problem->store, get_argument(problem, term, 0));
    template->head = get_integer(problem, term, 1);
    template->arguments = read_list(problem, get_argument(problem, term, 2), &template->arity);
    const Term *items = read_list(problem, get_argument(problem, term, 3), &template->metavariable_count);
    for (int index = 0; index < template->metavariable_count; index++)
        template->metavariables[index] = (Metavariable){get_integer(problem, items[index], 0),
                                                        get_integer(problem, items[index], 1), .arity = -1};
    items = read_list(problem, get_argument(problem, term, 4), &template->literal_count);
    template->literals = problem_allocate(problem, Literal, template->literal_count);
    for (int index = 0; index < template->literal_count; index++) {
        Literal *literal = &template->literals[index];
        literal->kind = get_integer(problem, items[index], 0);
        literal->callee = get_integer(problem, items[index], 1);
        literal->arguments = read_list(problem, get_argument(problem, items[index], 2), &literal->arity);
    }
    template->is_identity = get_integer(problem, term, 5);
    template->has_guard = get_integer(problem, term, 6);
    template->needs_check = get_integer(problem, term, 7);
    template->is_overapproximate = get_integer(problem, term, 8);
    template->rotations = read_list(problem, get_argument(problem, term, 9), &template->rotation_count);
}

static void read_interpreted_clauses(Problem *problem, Term numbers, int head) {
    Symbol *symbol = &problem->symbols[head];
    const Term *items = read_list(problem, numbers, &symbol->clause_count);
    symbol->clauses = problem_allocate(problem, Clause *, symbol->clause_count);
    for (int index = 0; index < symbol->clause_count; index++) {
        Template *template = problem_allocate(problem, Template, 1);
        Clause *clause = problem_allocate(problem, Clause, 1);
        Term part = request_part(problem, "interpreted_part", term_get_integer(items[index]) - 1);
        if (part)
            read_template(problem, part, template);
        *clause = (Clause){template, .head = head};
        symbol->clauses[index] = clause;
    }
}

/* symbol(Name, Arity, Stub, IsCandidate, IsMemoised, MinInferences, IsCounted, InterpretedClauses, FactCount,
 * IsPure) */
static void read_symbols(Problem *problem, Term list) {
    const Term *terms = read_list(problem, list, &problem->symbol_count);
    problem->symbols = problem_allocate(problem, Symbol, problem->symbol_count);
    for (int index = 0; index < problem->symbol_count; index++) {
        Term term = terms[index];
        problem->symbols[index] =
            (Symbol){.name = get_argument(problem, term, 0),
                     .arity = get_integer(problem, term, 1),
                     .stub = get_integer(problem, term, 2),
                     .candidate = get_integer(problem, term, 3),
                     .is_memoised = get_integer(problem, term, 4),
                     .min_inferences = get_integer(problem, term, 5),
                     .is_counted = get_integer(problem, term, 6),
                     .fact_count = get_integer(problem, term, 8),
                     .pure = get_integer(problem, term, 9) && get_integer(problem, term, 4)};
        read_interpreted_clauses(problem, get_argument(problem, term, 7), index);
    }
}

/* example(Variables, Kind, Symbol, Arguments, Expected, IsCosted), where Expected is 0 or has is(Term) or 0
 * for each variable */
static void read_example(Problem *problem, Term term, Example *example) {
    example->variables = (int)term_list_get_length(problem->store, get_argument(problem, term, 0));
    example->kind = get_integer(problem, term, 1);
    example->symbol = get_integer(problem, term, 2);
    example->arguments = read_list(problem, get_argument(problem, term, 3), &example->arity);
    example->is_costed = get_integer(problem, term, 5);
    problem->max_example_cells = MAX(problem->max_example_cells, term_get_size(problem->store, term));
    if (term_get_tag(get_argument(problem, term, 4)) == TAG_INTEGER)
        return;
    int count;
    Term *expected = example->expected = read_list(problem, get_argument(problem, term, 4), &count);
    for (int index = 0; index < count; index++)
        expected[index] =
            term_is_compound(expected[index]) ? get_argument(problem, expected[index], 0) : NO_TERM;
}

/* signature(Symbol, Types, Inputs, MaxUses, NeedsRecursion), where Inputs is -1 without directions */
static void read_declaration(const Problem *problem, Term term, Modes *modes) {
    int symbol = get_integer(problem, term, 0), inputs = get_integer(problem, term, 2);
    modes->declarations[symbol] = (ModeDeclaration){
        problem->symbols[symbol].arity, .directed = inputs >= 0, .inputs = MAX(inputs, 0),
        .max_uses = get_integer(problem, term, 3), .needs_recursion = get_integer(problem, term, 4)};
    read_integers(problem, get_argument(problem, term, 1), modes->declarations[symbol].types);
}

static Modes *read_modes(Problem *problem, Term description) {
    Term type_limits = get_field(problem, description, "type_limits");
    int type_count = (int)term_list_get_length(problem->store, type_limits);
    Modes *modes = problem_allocate(problem, Modes, 1);
    *modes = (Modes){.declarations = problem_allocate(problem, ModeDeclaration, problem->symbol_count),
                     .type_limits = problem_allocate(problem, int, type_count),
                     .max_variables = get_integer_field(problem, description, "max_vars"),
                     .max_body = get_integer_field(problem, description, "max_body"),
                     .max_clauses = get_integer_field(problem, description, "max_clauses"),
                     .max_literals = get_integer_field(problem, description, "max_literals"),
                     .type_count = type_count,
                     .recursion = get_integer_field(problem, description, "recursion"),
                     .tabling = get_integer_field(problem, description, "tabling"),
                     .datalog = get_integer_field(problem, description, "datalog")};
    read_integers(problem, type_limits, modes->type_limits);
    for (Term list = get_field(problem, description, "signatures"), item;
         term_list_pop(problem->store, &list, &item);)
        read_declaration(problem, item, modes);
    return modes;
}

static GStrv read_names(const Problem *problem, Term list) {
    GStrv names = g_new0(char *, term_list_get_length(problem->store, list) + 1), next = names;
    for (Term item; term_list_pop(problem->store, &list, &item);)
        *next++ = bridge_get_atom_text(get_bridge(problem), item);
    return names;
}

Problem *problem_read(Bridge *bridge, Term description) {
    Problem *problem = g_new(Problem, 1);
    *problem = (Problem){.store = bridge_get_store(bridge),
                         .empty_list = bridge_make_list(bridge, 0, nullptr),
                         .call_name = bridge_make_atom(bridge, "call")};
    problem->backend = prolog_backend_new(&problem->arena, bridge);
    stack_push(problem->roots, description);
    g_autofree char *objective = bridge_get_atom_text(bridge, get_field(problem, description, "objective"));
    problem->objective = *find_objective(objective);
    problem->aggregates_by_max = get_integer_field(problem, description, "by_maximum");
    problem->is_noisy = get_integer_field(problem, description, "noisy");
    problem->is_overapproximate = get_integer_field(problem, description, "overapproximate");
    problem->disabled_rules = read_names(problem, get_field(problem, description, "disable"));
    problem->target_count = get_integer_field(problem, description, "targets");
    problem->head_count = get_integer_field(problem, description, "heads");
    problem->answer_check_symbol = get_integer_field(problem, description, "answer_check");
    problem->guard_symbol = get_integer_field(problem, description, "guard_check");
    problem->template_count = get_integer_field(problem, description, "templates");
    problem->example_count = get_integer_field(problem, description, "goals");
    read_symbols(problem, get_field(problem, description, "symbols"));
    if (term_is_compound(get_field(problem, description, "bias")))
        problem->modes = read_modes(problem, get_field(problem, description, "bias"));
    problem->templates = problem_allocate(problem, Template, problem->template_count);
    problem->examples = problem_allocate(problem, Example, problem->example_count);
    Term part;
    for (int index = 0;
         index < problem->template_count && (part = request_part(problem, "template_part", index)); index++)
        read_template(problem, part, &problem->templates[index]);
    for (int index = 0; index < problem->example_count && (part = request_part(problem, "goal_part", index));
         index++)
        read_example(problem, part, &problem->examples[index]);
    derive_problem_properties(problem);
    return problem;
}
