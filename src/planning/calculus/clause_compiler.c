/* Compiles simple clauses to instructions, and caches them together with the fact tables that they use. */
#include "planning/calculus/clause_instructions.h"

/* In the order of Opcode. */
static const char *const opcode_names[] = {"+", "-",   "*",    "//",    "mod",  "min",     "max", "distance",
                                           "<", "=:=", "fact", "unify", "same", "between", "not", "cut"};

static Relation *read_columns(const TermStore *store, Term lists) {
    Relation *relation = relation_new(term_list_get_length(store, term_get_argument(store, lists, 0)),
                                      term_list_get_length(store, lists));
    for (Term list, column = 0; term_list_pop(store, &lists, &list); column++)
        for (uint32_t row = 1; row <= relation->rows; row++)
            term_list_pop(store, &list, relation_get_row(relation, row) + column);
    return relation;
}

Relation *clause_cache_get_relation(CompiledClauseCache *cache, Term predicate) {
    gpointer relation;
    if (!g_hash_table_lookup_extended(cache->tables, GUINT_TO_POINTER(predicate), nullptr, &relation)) {
        Term columns = cache->query_prolog("fetch_facts", predicate, cache->context);
        relation = term_is_compound(columns) ? read_columns(cache->store, columns) : nullptr;
        g_hash_table_insert(cache->tables, GUINT_TO_POINTER(predicate), relation);
    }
    return relation;
}

/* The state of the left-to-right mode analysis of one clause. */
typedef struct {
    CompiledClauseCache *cache;
    size_t variable_count;
    bool *bound; /* by variable: whether it is bound at the current goal */
} ModeAnalysis;

static bool is_bound(const ModeAnalysis *analysis, Term pattern) {
    if (!term_is_nonground(pattern) || term_get_tag(pattern) == TAG_VARIABLE)
        return !term_is_nonground(pattern) || analysis->bound[term_get_index(pattern)];
    const Cell *cell = term_get_cell(analysis->cache->store, pattern);
    return is_bound(analysis, cell->first) && is_bound(analysis, cell->rest);
}

/* Returns `pattern` with the first occurrence of each unbound variable tagged as a metavariable, and marks
 * those variables as bound. */
static Term bind_pattern(const ModeAnalysis *analysis, Term pattern) {
    if (term_get_tag(pattern) == TAG_VARIABLE && !analysis->bound[term_get_index(pattern)]) {
        analysis->bound[term_get_index(pattern)] = true;
        return term_make(TAG_METAVARIABLE, term_get_index(pattern));
    }
    if (term_get_tag(pattern) != TAG_NONGROUND)
        return pattern;
    Cell cell = *term_get_cell(analysis->cache->store, pattern);
    Term first = bind_pattern(analysis, cell.first);
    return term_make_pair(analysis->cache->store, cell.functor, first, bind_pattern(analysis, cell.rest));
}

static ArgumentPattern *add_arguments(const ModeAnalysis *analysis, Term pairs, bool bound,
                                      ArgumentPattern *end) {
    TermStore *store = analysis->cache->store;
    for (Term pair; term_list_pop(store, &pairs, &pair);)
        if (is_bound(analysis, term_get_argument(store, pair, 1)) == bound)
            *end++ = (ArgumentPattern){term_get_integer(term_get_argument(store, pair, 0)),
                                       term_get_argument(store, pair, 1)};
    return end;
}

/* Arguments that are already bound come first, in their original order, and are returned in *keys too. */
static ArgumentPatterns compile_arguments(const ModeAnalysis *analysis, Term pairs, ArgumentPatterns *keys) {
    CompiledClauseCache *cache = analysis->cache;
    ArgumentPattern *first =
        arena_alloc(&cache->arena, term_list_get_length(cache->store, pairs) * sizeof(ArgumentPattern));
    *keys = (ArgumentPatterns){first, add_arguments(analysis, pairs, true, first)};
    ArgumentPattern *end = add_arguments(analysis, pairs, false, keys->end);
    for (ArgumentPattern *argument = keys->end; argument < end; argument++)
        argument->pattern = bind_pattern(analysis, argument->pattern);
    return (ArgumentPatterns){first, end};
}

static ClauseInstruction *compile_goals(const ModeAnalysis *analysis, Term list, ClauseInstruction last);

static ClauseInstruction *compile_negation(ModeAnalysis analysis, Term list) {
    g_autofree bool *bound = g_memdup2(analysis.bound, analysis.variable_count);
    analysis.bound = bound;
    return compile_goals(&analysis, list, (ClauseInstruction){.kind = OP_END_NEGATION});
}

/* Marks the variables that `goal` binds. Returns false if `goal` reads an unbound variable. */
static bool analyse_modes(const ModeAnalysis *analysis, ClauseInstruction *goal) {
    Term *terms = goal->terms;
    if (goal->kind == OP_FACT) {
        goal->arguments = compile_arguments(analysis, terms[1], &goal->keys);
        return true;
    }
    if (goal->kind == OP_NOT) {
        goal->negated = compile_negation(*analysis, terms[0]);
        return true;
    }
    if (goal->kind == OP_UNIFY) {
        int bound_side = !is_bound(analysis, terms[0]);
        Term other = terms[!bound_side];
        terms[0] = terms[bound_side];
        bool inputs_bound = is_bound(analysis, terms[0]);
        terms[1] = bind_pattern(analysis, other);
        return inputs_bound;
    }
    bool inputs_bound = is_bound(analysis, terms[0]) && is_bound(analysis, terms[1]) &&
                        (term_get_tag(terms[2]) != TAG_NONGROUND || is_bound(analysis, terms[2]));
    terms[2] = bind_pattern(analysis, terms[2]);
    return inputs_bound;
}

/* Each element of `list` is [OpcodeName|Operands]. `last` is appended as the terminator. */
static ClauseInstruction *compile_goals(const ModeAnalysis *analysis, Term list, ClauseInstruction last) {
    CompiledClauseCache *cache = analysis->cache;
    TermStore *store = cache->store;
    ClauseInstruction *goals = arena_alloc(&cache->arena, (term_list_get_length(store, list) + 1) *
                                                              sizeof(ClauseInstruction)),
                      *goal = goals;
    for (Term fields, name; term_list_pop(store, &list, &fields) && term_list_pop(store, &fields, &name);
         goal++) {
        *goal = (ClauseInstruction){0};
        while (cache->opcode_atoms[goal->kind] != name)
            goal->kind++;
        for (Term *term = goal->terms; term_list_pop(store, &fields, term); term++)
            ;
        if (!analyse_modes(analysis, goal))
            goal->kind = OP_UNSUPPORTED;
    }
    *goal = is_bound(analysis, last.terms[0]) ? last : (ClauseInstruction){.kind = OP_UNSUPPORTED};
    return goals;
}

static SimpleClause compile_clause(CompiledClauseCache *cache, size_t variable_count, Term clause) {
    TermStore *store = cache->store;
    g_autofree bool *bound = g_new0(bool, variable_count);
    ModeAnalysis analysis = {cache, variable_count, bound};
    ArgumentPatterns constants,
        head = compile_arguments(&analysis, term_get_argument(store, clause, 2), &constants);
    ClauseInstruction last = {
        OP_ANSWER, .terms = {term_get_argument(store, clause, 0), term_get_argument(store, clause, 1)}};
    return (SimpleClause){head, compile_goals(&analysis, term_get_argument(store, clause, 3), last)};
}

SimpleClauses *clause_cache_get_clauses(CompiledClauseCache *cache, const char *predicate, Term call) {
    TermStore *store = cache->store;
    Term query = bridge_make_compound(cache->bridge, predicate, 1, &call);
    Term answer = cache->query_prolog("compile_clauses", query, cache->context);
    if (!term_is_compound(answer))
        return nullptr;
    size_t variable_count = term_get_integer(term_get_argument(store, answer, 0));
    Term list = term_get_argument(store, answer, 1);
    SimpleClauses *clauses = g_new(SimpleClauses, 1);
    *clauses = (SimpleClauses){cache, store, .items = g_new(SimpleClause, term_list_get_length(store, list)),
                               .values = g_new0(Term, variable_count + 1)};
    clauses->answer_arena_start = arena_mark(&clauses->answer_arena);
    for (Term clause; term_list_pop(store, &list, &clause);)
        clauses->items[clauses->count++] = compile_clause(cache, variable_count, clause);
    g_ptr_array_add(cache->clause_sets, clauses);
    return clauses;
}

static void free_clauses(void *pointer) {
    SimpleClauses *clauses = pointer;
    g_free(clauses->items);
    g_free(clauses->values);
    g_free(clauses->answers.items);
    arena_clear(&clauses->answer_arena);
    g_free(clauses);
}

CompiledClauseCache *clause_cache_new(Bridge *bridge, PrologQueryFunction query_prolog, void *context) {
    CompiledClauseCache *cache = g_new(CompiledClauseCache, 1);
    *cache = (CompiledClauseCache){
        bridge,
        bridge_get_store(bridge),
        query_prolog,
        context,
        .tables = g_hash_table_new_full(nullptr, nullptr, nullptr, (GDestroyNotify)relation_free),
        .clause_sets = g_ptr_array_new_with_free_func(free_clauses)};
    for (size_t kind = 0; kind < G_N_ELEMENTS(opcode_names); kind++)
        cache->opcode_atoms[kind] = bridge_make_atom(bridge, opcode_names[kind]);
    return cache;
}

void clause_cache_free(CompiledClauseCache *cache) {
    g_hash_table_unref(cache->tables);
    g_ptr_array_unref(cache->clause_sets);
    arena_clear(&cache->arena);
    g_free(cache);
}
