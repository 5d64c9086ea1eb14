#include "ilp/space/metarule_space.h"

#include "ilp/space/forward_checking.h"
#include "ilp/space/pruning_rule.h"

typedef struct {
    HypothesisSpace base;
    SearchContext *context;
    const PruningRule **skeleton_rules, **program_rules;
    ForwardCheckCache forward_checks;
} MetaruleSpace;

/* A guard that could not run before the metavariables of `clause` were bound runs now. */
static bool satisfies_guard(SearchContext *context, const Clause *clause) {
    const Problem *problem = context->problem;
    const Template *template = clause->template;
    if (clause->unbound_count || !template->needs_check)
        return true;
    Term values[MAX_METAVARIABLES];
    for (int index = 0; index < template->metavariable_count; index++)
        if (term_is_nonground(values[index] = program_resolve(&context->program, clause->values[index])))
            return true;
    Term arguments[] = {term_make(TAG_INTEGER, template->number + 1),
                        problem_make_list(problem, template->metavariable_count, values)};
    MemoEntry *entry =
        memo_find(&context->memo, problem->guard_symbol, hash_arguments(2, arguments), 2, arguments, 0);
    memo_complete(&context->memo, entry, context->limit.maximum);
    return entry->count > 0;
}

static bool is_redundant(MetaruleSpace *space, const Clause *changed) {
    Skeleton *skeleton = program_get_skeleton(&space->context->program);
    if (skeleton->redundancy == REDUNDANCY_UNKNOWN)
        skeleton->redundancy = is_rejected(space->skeleton_rules, space->context, changed)
                                   ? REDUNDANCY_PERMANENT
                                   : REDUNDANCY_AVOIDABLE;
    return skeleton->redundancy == REDUNDANCY_PERMANENT ||
           is_rejected(space->program_rules, space->context, changed);
}

/* A skeleton tells background predicates apart only by whether they may have several answers. */
static uint64_t get_refined_skeleton_key(const SearchContext *context, Refinement refinement) {
    const Problem *problem = context->problem;
    int64_t choice = refinement.kind == REFINE_BIND_CONSTANT ? 0
                     : refinement.kind == REFINE_ADD_CLAUSE
                         ? problem->templates[refinement.choice].variant_class
                         : refinement.choice;
    if (refinement.kind == REFINE_BIND_PREDICATE && choice >= problem->head_count)
        choice =
            problem->head_count + (problem->symbols[choice].clause_count ||
                                   (problem->objective.measure == MEASURE_INFERENCES &&
                                    context->memo.profiles[choice].observed & OBSERVED_MULTIPLE_ANSWERS));
    return hash_step(context->program.skeleton_key, (uint64_t)choice << 32 | refinement.target_index << 18 |
                                                        refinement.arity << 2 | refinement.kind);
}

static bool is_known_redundant(SearchContext *context, uint64_t skeleton_key) {
    bool is_redundant =
        skeleton_find(context->program.skeletons, skeleton_key)->redundancy == REDUNDANCY_PERMANENT;
    context->counters.redundant += is_redundant;
    return is_redundant;
}

/* Returns what the visitor does, or true if the refinement is not visited. */
static bool visit_refinement(MetaruleSpace *space, const BranchPoint *branch_point,
                             const RefinementVisitor *visitor, Refinement refinement, uint64_t skeleton_key) {
    SearchContext *context = space->context;
    Program *program = &context->program;
    if (context->is_over)
        return true;
    bool has_live_goal = true;
    uint64_t parent_key = program->skeleton_key;
    program_refine(program, refinement);
    program->skeleton_key = skeleton_key;
    const Clause *changed =
        &program->clauses[refinement.kind == REFINE_ADD_CLAUSE ? program->clause_count - 1
                                                               : refinement.target_index / MAX_METAVARIABLES];
    if (is_redundant(space, changed))
        context->counters.redundant++;
    else if (satisfies_guard(context, changed))
        has_live_goal = visitor->visit(visitor, branch_point, refinement, NEXT_RESUME);
    program->skeleton_key = parent_key;
    program_undo(program, refinement);
    return has_live_goal;
}

static bool try_refinement(MetaruleSpace *space, const BranchPoint *branch_point,
                           const RefinementVisitor *visitor, Refinement refinement) {
    uint64_t skeleton_key = get_refined_skeleton_key(space->context, refinement);
    return is_known_redundant(space->context, skeleton_key) ||
           visit_refinement(space, branch_point, visitor, refinement, skeleton_key);
}

static bool fits_head(const Template *template, int head, int arity) {
    return template->arity == arity && (template->head == NO_SYMBOL || template->head == head);
}

static bool can_define(const Problem *problem, int head, int arity) {
    for (int number = 0; number < problem->template_count; number++)
        if (fits_head(&problem->templates[number], head, arity))
            return true;
    return false;
}

/* Goals that are dropped before a clause makes its one call are dropped for its whole variant class. */
static void try_clauses(MetaruleSpace *space, const BranchPoint *branch_point,
                        const RefinementVisitor *visitor) {
    const Problem *problem = space->context->problem;
    Refinement refinement = branch_point->refinement;
    int failed_class = -1;
    for (refinement.choice = 0; refinement.choice < problem->template_count; refinement.choice++) {
        const Template *template = &problem->templates[refinement.choice];
        if (template->variant_class != failed_class &&
            fits_head(template, refinement.target_index, refinement.arity) &&
            !try_refinement(space, branch_point, visitor, refinement) &&
            is_rule_enabled(problem, RULE_FORWARD_CHECKING))
            failed_class = template->variant_class;
    }
}

static void try_background_predicates(MetaruleSpace *space, const BranchPoint *branch_point,
                                      const RefinementVisitor *visitor) {
    SearchContext *context = space->context;
    Refinement refinement = branch_point->refinement;
    const Candidates *candidates = problem_get_candidates(context->problem, refinement.arity);
    uint64_t failing =
        find_failing_predicates(&space->forward_checks, &context->memo, visitor->example, branch_point);
    if (candidates->count < 64 && failing == (UINT64_C(1) << candidates->count) - 1)
        return;
    DistanceTable *const *distances = &context->bounds.distances[visitor->example->index];
    DistanceCheck check = prepare_distance_check(&context->program, *distances, visitor->example,
                                                 branch_point, visitor->cost_limit);
    for (int index = 0; index < candidates->count; index++, failing >>= 1) {
        if (failing & 1)
            continue;
        refinement.choice = candidates->symbols[index];
        uint64_t skeleton_key = get_refined_skeleton_key(context, refinement);
        if (check.distances) /* an earlier subtree may have evicted the table */
            check.distances = *distances;
        if (!is_known_redundant(context, skeleton_key) &&
            !exceeds_distance_bound(&check, &context->memo, candidates->symbols[index]))
            visit_refinement(space, branch_point, visitor, refinement, skeleton_key);
    }
}

static void try_predicates(MetaruleSpace *space, const BranchPoint *branch_point,
                           const RefinementVisitor *visitor) {
    const Problem *problem = space->context->problem;
    const Program *program = &space->context->program;
    Refinement refinement = branch_point->refinement;
    const Clause *clause = &program->clauses[refinement.target_index / MAX_METAVARIABLES];
    bool needs_head = clause->template->metavariables[refinement.target_index % MAX_METAVARIABLES].kind ==
                      METAVARIABLE_HEAD_PREDICATE;
    if (!needs_head)
        try_background_predicates(space, branch_point, visitor);
    uint64_t callers = needs_head ? 0 : program_find_callers(program, clause->head);
    for (refinement.choice = 0; refinement.choice < program->head_count; refinement.choice++)
        if (program->definitions[refinement.choice].arity == refinement.arity &&
            (!(callers >> refinement.choice & 1) || problem->symbols[refinement.choice].candidate))
            try_refinement(space, branch_point, visitor, refinement);
    if (program->clause_budget > 0 && program->head_count < problem->head_count &&
        can_define(problem, program->head_count, refinement.arity))
        try_refinement(space, branch_point, visitor, refinement);
}

static bool belongs_to(Refinement refinement, const BranchPoint *branch_point) {
    Refinement open = branch_point->refinement;
    return open.kind == refinement.kind && open.target_index == refinement.target_index &&
           open.arity == refinement.arity &&
           (open.kind != REFINE_BIND_CONSTANT || open.choice == refinement.choice);
}

static void refine_program(HypothesisSpace *base, const BranchPoint *branch_point,
                           const RefinementVisitor *visitor) {
    MetaruleSpace *space = (MetaruleSpace *)base;
    if (visitor->required) {
        if (belongs_to(*visitor->required, branch_point))
            try_refinement(space, branch_point, visitor, *visitor->required);
    } else if (branch_point->refinement.kind == REFINE_BIND_PREDICATE) {
        try_predicates(space, branch_point, visitor);
    } else if (branch_point->refinement.kind == REFINE_ADD_CLAUSE) {
        try_clauses(space, branch_point, visitor);
    } else {
        try_refinement(space, branch_point, visitor, branch_point->refinement);
    }
}

/* The sum makes the hash independent of the order of the clauses. */
static uint64_t hash_program(HypothesisSpace *base) {
    const Program *program = &((MetaruleSpace *)base)->context->program;
    uint64_t sum = 0;
    for (const Clause *clause = program->clauses; clause < program->clauses + program->clause_count;
         clause++) {
        uint64_t hash = hash_step(clause->template->number, clause->head);
        for (int index = 0; index < clause->template->metavariable_count; index++)
            hash = hash_step(hash, clause->values[index]);
        sum += hash_step(hash, 0);
    }
    return sum;
}

static void evict_forward_checks(void *cache) {
    memset(cache, 0, sizeof(ForwardCheckCache));
}

static void free_space(HypothesisSpace *base) {
    MetaruleSpace *space = (MetaruleSpace *)base;
    g_free(space->skeleton_rules);
    g_free(space->program_rules);
    g_free(space);
}

HypothesisSpace *metarule_space_new(SearchContext *context) {
    MetaruleSpace *space = g_new0(MetaruleSpace, 1);
    space->base = (HypothesisSpace){refine_program, hash_program, .free = free_space};
    space->context = context;
    space->skeleton_rules = select_pruning_rules(context, true);
    space->program_rules = select_pruning_rules(context, false);
    memory_limit_register(&context->memory, (Cache){&space->forward_checks, .evict = evict_forward_checks});
    return &space->base;
}
