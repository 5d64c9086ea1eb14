#include "ilp/model/program.h"

#include <assert.h>

static_assert(MAX_HEADS <= 64, "a set of heads is a uint64_t");

void program_init(Program *program, const Problem *problem) {
    *program = (Program){problem, .skeletons = g_new0(Skeleton, SKELETON_CACHE_SIZE)};
    if (problem->modes) {
        program->modes = g_memdup2(problem->modes, sizeof(Modes));
        program->modes->declarations =
            g_memdup2(problem->modes->declarations, problem->symbol_count * sizeof(ModeDeclaration));
        program->compiled_clauses = g_new(CompiledClause, MAX_CLAUSES);
    }
}

void program_clear(Program *program) {
    if (program->modes)
        g_free(program->modes->declarations);
    g_free(program->modes);
    g_free(program->compiled_clauses);
    g_free(program->skeletons);
}

static void update_head_sets(Program *program, int head) {
    assert(head >= 0);
    const Symbol *symbol = &program->problem->symbols[head];
    const Definition *definition = &program->definitions[head];
    uint64_t lacks_base_case = !definition->base_case_count && (definition->count || definition->use_count) &&
                               symbol->stub < 0 && !symbol->clause_count;
    uint64_t is_alias = definition->count == 1 && definition->clauses[0]->template->is_identity &&
                        head >= program->problem->target_count;
    uint64_t others = ~(UINT64_C(1) << head);
    program->heads_without_base_case = (program->heads_without_base_case & others) | lacks_base_case << head;
    program->alias_heads = (program->alias_heads & others) | is_alias << head;
}

static void add_clause(Program *program, int head, const Template *template) {
    assert(program->clause_count < MAX_CLAUSES && head < program->head_count);
    Clause *clause = &program->clauses[program->clause_count];
    clause->template = template;
    clause->head = head;
    clause->index = program->clause_count++;
    clause->unbound_count = 0;
    for (int metavariable = 0; metavariable < template->metavariable_count; metavariable++) {
        bool is_own = template->metavariables[metavariable].kind == METAVARIABLE_OWN_HEAD;
        clause->values[metavariable] = is_own ? program->problem->symbols[head].name : NO_TERM;
        clause->symbols[metavariable] = is_own ? head : NO_SYMBOL;
        clause->unbound_count += !is_own;
    }
    program->unbound_count += clause->unbound_count;
    program->clause_budget--;
    Definition *definition = &program->definitions[head];
    definition->clauses[definition->count++] = clause;
    definition->base_case_count += !template->is_recursive;
    update_head_sets(program, head);
}

static void update_call_counts(Program *program, const Clause *clause, int metavariable, int delta) {
    Definition *callee = &program->definitions[clause->symbols[metavariable]];
    callee->use_count += delta;
    if (!callee->count)
        update_head_sets(program, clause->symbols[metavariable]);
    if (clause->template->metavariables[metavariable].kind == METAVARIABLE_HEAD_PREDICATE ||
        program->problem->symbols[clause->symbols[metavariable]].candidate)
        return;
    uint64_t bit = UINT64_C(1) << clause->head;
    callee->calls_from[clause->head] += delta;
    callee->callers = callee->calls_from[clause->head] ? callee->callers | bit : callee->callers & ~bit;
}

void program_refine(Program *program, Refinement refinement) {
    const Problem *problem = program->problem;
    if (refinement.kind == REFINE_ADD_CLAUSE) {
        add_clause(program, refinement.target_index, &problem->templates[refinement.choice]);
        return;
    }
    Clause *clause = &program->clauses[refinement.target_index / MAX_METAVARIABLES];
    int metavariable = refinement.target_index % MAX_METAVARIABLES;
    clause->unbound_count--;
    program->unbound_count--;
    if (refinement.kind == REFINE_BIND_CONSTANT) {
        clause->values[metavariable] = (Term)refinement.choice;
        return;
    }
    clause->values[metavariable] = problem->symbols[refinement.choice].name;
    clause->symbols[metavariable] = refinement.choice;
    if (refinement.choice >= problem->head_count)
        return;
    if (refinement.choice == program->head_count)
        program->definitions[program->head_count++].arity = refinement.arity;
    update_call_counts(program, clause, metavariable, 1);
}

void program_undo(Program *program, Refinement refinement) {
    if (refinement.kind == REFINE_ADD_CLAUSE) {
        const Clause *last = &program->clauses[--program->clause_count];
        program->unbound_count -= last->unbound_count;
        program->definitions[refinement.target_index].count--;
        program->definitions[refinement.target_index].base_case_count -= !last->template->is_recursive;
        update_head_sets(program, refinement.target_index);
        program->clause_budget++;
        return;
    }
    Clause *clause = &program->clauses[refinement.target_index / MAX_METAVARIABLES];
    int metavariable = refinement.target_index % MAX_METAVARIABLES;
    if (refinement.kind == REFINE_BIND_PREDICATE && refinement.choice < program->head_count) {
        update_call_counts(program, clause, metavariable, -1);
        program->head_count -= refinement.choice >= program->problem->target_count &&
                               !program->definitions[refinement.choice].use_count;
    }
    clause->values[metavariable] = NO_TERM;
    clause->symbols[metavariable] = NO_SYMBOL;
    clause->unbound_count++;
    program->unbound_count++;
}

static void count_head_literals(Program *program, const PartialClause *clause) {
    for (int index = 0; index < clause->length; index++) {
        int symbol = literal_get_symbol(clause->body[index]);
        if (symbol < program->problem->head_count) {
            program->definitions[symbol].use_count++;
            program->definitions[symbol].callers |= UINT64_C(1) << clause->head;
            update_head_sets(program, symbol);
        }
    }
}

/* Derives the definitions and counts from the first `clause_count` compiled clauses. */
static void index_compiled_clauses(Program *program, int clause_count) {
    const Problem *problem = program->problem;
    const Modes *modes = program->modes;
    program->clause_count = program->unbound_count = program->literal_count = program->head_count = 0;
    program->heads_without_base_case = 0;
    for (int head = 0;
         head < problem->head_count && (head < problem->target_count || modes->declarations[head].arity);
         head++) {
        Definition *definition = &program->definitions[program->head_count++];
        definition->arity = modes->declarations[head].arity;
        definition->count = definition->ordered_count = definition->base_case_count = 0;
        definition->callers = definition->use_count = 0;
    }
    for (const CompiledClause *clause = program->compiled_clauses;
         clause < program->compiled_clauses + clause_count; clause++) {
        add_clause(program, clause->source.head, &clause->template);
        count_head_literals(program, &clause->source);
        program->literal_count += 1 + clause->source.length;
    }
    int remaining_size = program_get_remaining_size(program);
    program->clause_budget = remaining_size > 1 && clause_count < modes->max_clauses ? remaining_size - 1 : 0;
}

void program_reset(Program *program, int target_size) {
    const Problem *problem = program->problem;
    program->clause_count = program->unbound_count = 0;
    program->target_size = program->clause_budget = target_size;
    program->head_count = problem->target_count;
    program->heads_without_base_case = program->alias_heads = 0;
    program->skeleton_key = hash_step(1, target_size);
    memset(program->definitions, 0, problem->head_count * sizeof(Definition));
    for (int target = 0; target < problem->target_count; target++)
        program->definitions[target].arity = problem->symbols[target].arity;
    if (program->modes) {
        ModeDeclaration *declarations = program->modes->declarations;
        *program->modes = *problem->modes;
        program->modes->declarations =
            memcpy(declarations, problem->modes->declarations, problem->head_count * sizeof *declarations);
        index_compiled_clauses(program, 0);
    }
}

void program_set_clause(Program *program, int index, const PartialClause *clause) {
    assert(index <= program->clause_count && index < MAX_CLAUSES);
    partial_clause_compile(program->modes, clause, index, &program->compiled_clauses[index]);
    index_compiled_clauses(program, MAX(program->clause_count, index + 1));
}

void program_remove_last_clause(Program *program) {
    index_compiled_clauses(program, program->clause_count - 1);
}

void program_load(Program *program, const PartialClause *clauses, int count) {
    program->target_size = count;
    for (int index = 0; index < count; index++) {
        assert(!clauses[index].open);
        program->target_size += clauses[index].length;
        partial_clause_compile(program->modes, &clauses[index], index, &program->compiled_clauses[index]);
    }
    index_compiled_clauses(program, count);
}

int program_find_symbol(const Program *program, Term name, int arity) {
    const Problem *problem = program->problem;
    for (int head = 0; head < program->head_count; head++)
        if (problem->symbols[head].name == name && program->definitions[head].arity == arity)
            return head;
    for (int symbol = problem->head_count; symbol < problem->symbol_count; symbol++)
        if (problem->symbols[symbol].name == name && problem->symbols[symbol].arity == arity)
            return symbol;
    return NO_SYMBOL;
}

uint64_t program_find_callers(const Program *program, int head) {
    uint64_t callers = UINT64_C(1) << head;
    for (uint64_t visited = 0; callers != visited;) {
        int next = __builtin_ctzll(callers & ~visited);
        visited |= UINT64_C(1) << next;
        callers |= program->definitions[next].callers;
    }
    return callers;
}
