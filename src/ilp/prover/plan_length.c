#include "ilp/prover/plan_length.h"

#include "ilp/prover/shortest_paths.h"

constexpr int UNBOUNDED = MAX_COUNTED_ACTIONS;

/* `lengths` is for a program that may gain `clause_budget` clauses; lengths[-1] is for one clause fewer. */
typedef struct {
    const Program *program;
    PlanLengths *lengths;
    int clause_budget;
} LengthCache;

static int compute_head_length(LengthCache cache, int head);
static int compute_unbound_length(LengthCache cache, int head);

static inline int get_head_length(LengthCache cache, int head) {
    return cache.lengths->known_heads >> head & 1 ? cache.lengths->of_head[head]
                                                  : compute_head_length(cache, head);
}

static inline int get_unbound_length(LengthCache cache, int head) {
    return cache.lengths->known_metavariables >> head & 1 ? cache.lengths->of_open_metavariable[head]
                                                          : compute_unbound_length(cache, head);
}

/* Bounds a new clause of `head`, or of a predicate that it invents. Its callees may gain one clause fewer. */
static int get_new_clause_length(LengthCache cache, int head) {
    if (!cache.clause_budget)
        return 0;
    LengthCache callee_cache = {cache.program, cache.lengths - 1, cache.clause_budget - 1};
    return cache.program->problem->max_path_length * get_unbound_length(callee_cache, head);
}

/* An unbound metavariable in a clause of `head` may name an action, a new predicate, any head that does not
 * call `head`, or a target that is a body predicate. */
static int compute_unbound_length(LengthCache cache, int head) {
    const Program *program = cache.program;
    uint64_t callers = program_find_callers(program, head);
    int longest = get_new_clause_length(cache, head);
    for (int other = 0; other < program->head_count && longest < UNBOUNDED; other++)
        if (!(callers >> other & 1) || program->problem->symbols[other].candidate) {
            int length = get_head_length(cache, other);
            longest = MAX(longest, length);
        }
    cache.lengths->known_metavariables |= UINT64_C(1) << head;
    return cache.lengths->of_open_metavariable[head] = CLAMP(longest, 1, UNBOUNDED);
}

static inline int get_literal_length(LengthCache cache, const Clause *clause, const Literal *literal) {
    int symbol = literal->kind == CALLEE_SYMBOL ? literal->callee : clause->symbols[literal->callee];
    if (symbol != NO_SYMBOL)
        return symbol < cache.program->problem->head_count ? get_head_length(cache, symbol) : 1;
    return clause->template->metavariables[literal->callee].kind == METAVARIABLE_PREDICATE
               ? get_unbound_length(cache, clause->head)
               : UNBOUNDED;
}

static inline int get_suffix_length(LengthCache cache, const Clause *clause, const Literal *literal) {
    int length = 0;
    for (const Literal *end = clause->template->literals + clause->template->literal_count; literal < end;
         literal++)
        if (literal->on_path)
            length += get_literal_length(cache, clause, literal);
    return length;
}

/* `head` is UNBOUNDED during the computation, which is the right result if it is recursive. */
static int compute_head_length(LengthCache cache, int head) {
    const Definition *definition = &cache.program->definitions[head];
    cache.lengths->known_heads |= UINT64_C(1) << head;
    cache.lengths->of_head[head] = UNBOUNDED;
    int longest = get_new_clause_length(cache, head);
    for (int index = 0; index < definition->count && longest < UNBOUNDED; index++) {
        const Clause *clause = definition->clauses[index];
        int length = get_suffix_length(cache, clause, clause->template->literals);
        longest = MAX(longest, length);
    }
    return cache.lengths->of_head[head] = MIN(longest, UNBOUNDED);
}

int get_max_plan_length(const Program *program, const Clause *clause, const Literal *literal,
                        const Continuation *frame) {
    if (!has_max_plan_length(program))
        return UNBOUNDED;
    LengthCache cache = {program, &program_get_skeleton(program)->lengths[program->clause_budget],
                         program->clause_budget};
    int length = literal ? get_suffix_length(cache, clause, literal) : 0;
    for (; frame && length < UNBOUNDED; frame = frame->parent)
        length += frame->cycles ? UNBOUNDED : get_suffix_length(cache, frame->clause, frame->literal + 1);
    return MIN(length, UNBOUNDED);
}
