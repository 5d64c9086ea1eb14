#include "ilp/evaluation/canonical.h"

/* A Term is an index that differs between processes, so its serialised bytes are hashed. */
static uint64_t hash_constant(const Problem *problem, Term value) {
    if (term_is_nonground(value))
        return 0;
    g_autoptr(GBytes) bytes = problem->backend->pack_term(problem->backend, value);
    return g_bytes_hash(bytes);
}

typedef struct {
    uint64_t shallow[MAX_CLAUSES]; /* by clause, ignoring the invented predicates that it calls */
    uint64_t deep[MAX_CLAUSES];    /* by clause, including their definitions */
    uint64_t heads[MAX_HEADS];
} Hashes;

static bool is_invented(const Program *program, int symbol) {
    return symbol >= program->problem->target_count && symbol < program->head_count;
}

/* The high bits sort by recursion, then by the task's order of metarules and of background predicates. */
static uint64_t hash_metarule_clause(const Program *program, const Clause *clause) {
    uint64_t order = (uint64_t)clause->template->is_recursive << 15 | MIN(clause->template->number, 0x7FFF);
    uint64_t hash = clause->template->number;
    int first_background = 0;
    for (int metavariable = 0; metavariable < clause->template->metavariable_count; metavariable++) {
        int symbol = clause->symbols[metavariable];
        if (symbol == NO_SYMBOL)
            hash = hash_step(hash, hash_constant(program->problem,
                                                 program_resolve(program, clause->values[metavariable])));
        else if (!is_invented(program, symbol))
            hash = hash_step(hash, symbol + 1);
        if (!first_background && symbol >= program->problem->head_count)
            first_background = MIN(symbol, 0xFFFF);
        hash = hash_step(hash, metavariable);
    }
    return order << 48 | (uint64_t)first_background << 32 | (uint32_t)hash;
}

/* Variables are numbered by first occurrence, since the body may have been permuted. */
static uint64_t hash_mode_clause(const Clause *clause) {
    const Template *template = clause->template;
    int numbers[MAX_VARIABLES], count = template->arity;
    for (int variable = 0; variable < template->variables; variable++)
        numbers[variable] = variable < template->arity ? variable : -1;
    uint64_t hash = clause->head;
    for (const Literal *literal = template->literals; literal < template->literals + template->literal_count;
         literal++) {
        hash = hash_step(hash, literal->callee);
        for (int position = 0; position < literal->arity; position++) {
            int *number = &numbers[term_get_index(literal->arguments[position])];
            hash = hash_step(hash, *number < 0 ? (*number = count++) : *number);
        }
    }
    return (uint64_t)template->is_recursive << 63 | hash >> 1;
}

/* Mixes each invented predicate's hash into its callers'. `head_count` rounds reach every depth. */
static void propagate_hashes(const Program *program, Hashes *hashes) {
    uint64_t heads[MAX_HEADS] = {0};
    for (int index = 0; index < program->clause_count; index++) {
        const Clause *clause = &program->clauses[index];
        uint64_t hash = hashes->shallow[index];
        for (int metavariable = 0; metavariable < clause->template->metavariable_count; metavariable++)
            if (is_invented(program, clause->symbols[metavariable]) &&
                clause->template->metavariables[metavariable].kind != METAVARIABLE_OWN_HEAD)
                hash = hash_step(hash + program->definitions[clause->symbols[metavariable]].use_count,
                                 hashes->heads[clause->symbols[metavariable]]);
        hashes->deep[index] = hash;
        heads[clause->head] += hash_step(hash, 0);
    }
    memcpy(hashes->heads, heads, sizeof heads);
}

static bool precedes(const Hashes *hashes, const Clause *one, const Clause *other) {
    uint64_t first = hashes->shallow[one->index], second = hashes->shallow[other->index];
    return first != second ? first < second : hashes->deep[one->index] < hashes->deep[other->index];
}

/* Returns the size of the tree of single-use invented predicates whose root is `symbol`. */
static int count_single_use_heads(const Program *program, int symbol) {
    if (!is_single_use_invention(program, symbol))
        return 0;
    const Definition *definition = &program->definitions[symbol];
    int count = 1;
    for (int index = 0; index < definition->count; index++) {
        const Clause *clause = definition->clauses[index];
        for (int metavariable = 0; metavariable < clause->template->metavariable_count; metavariable++)
            if (clause->template->metavariables[metavariable].kind == METAVARIABLE_PREDICATE)
                count += count_single_use_heads(program, clause->symbols[metavariable]);
    }
    return count;
}

/* Decreases with each reassociation to the right, so the form that the search keeps wins a tie. */
static int count_left_nesting(const Program *program) {
    int nesting = 0;
    for (int index = 0; program->problem->is_renameable && index < program->clause_count; index++)
        if (program->clauses[index].template->rotation_count)
            nesting += count_single_use_heads(program, get_first_callee(&program->clauses[index]));
    return nesting;
}

/* Lower for a program whose background predicates are declared earlier, so that it wins a tie. */
static int sum_declaration_indexes(const Program *program) {
    int sum = 0;
    for (int index = 0; index < program->clause_count; index++) {
        const Template *template = program->clauses[index].template;
        for (int position = 0; position < template->literal_count; position++)
            sum += MAX(template->literals[position].callee - program->problem->head_count, 0);
    }
    return sum;
}

uint64_t make_canonical(Program *program, bool by_content) {
    Hashes hashes = {0};
    for (int index = 0; index < program->clause_count; index++) {
        const Clause *clause = &program->clauses[index];
        hashes.shallow[index] = !by_content      ? clause->template->is_recursive
                                : program->modes ? hash_mode_clause(clause)
                                                 : hash_metarule_clause(program, clause);
    }
    for (int round = 0; by_content && round < program->head_count; round++)
        propagate_hashes(program, &hashes);
    uint64_t key = 0;
    for (int head = 0; head < program->head_count; head++) {
        Definition *definition = &program->definitions[head];
        for (int sorted = 1; sorted < definition->count; sorted++) {
            const Clause *clause = definition->clauses[sorted];
            int index = sorted;
            for (; index > 0 && precedes(&hashes, clause, definition->clauses[index - 1]); index--)
                definition->clauses[index] = definition->clauses[index - 1];
            definition->clauses[index] = clause;
        }
        if (head < program->problem->target_count || program->modes)
            key = hash_step(key, hashes.heads[head]);
    }
    int rank = program->modes ? sum_declaration_indexes(program) : count_left_nesting(program);
    return by_content ? ((uint64_t)MIN(rank, UINT8_MAX - 1) << 56 | key >> 8) + 1 : 0;
}
