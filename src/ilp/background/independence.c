#include "ilp/background/independence.h"

bool is_pure_call(const Assumptions *assumptions, PackedLiteral call) {
    const ModeDeclaration *declaration = &assumptions->modes->declarations[literal_get_symbol(call)];
    return declaration->is_joinable ? declaration->pure : assumptions->modes->is_all_pure;
}

/* Returns true if every answer of a learned predicate is ground. */
static bool are_head_answers_ground(const Assumptions *assumptions) {
    const Modes *modes = assumptions->modes;
    bool is_ground = modes->datalog && !(assumptions->memo->any_assumed & OBSERVED_NON_GROUND_ANSWER);
    for (int symbol = 0; symbol < modes->problem->symbol_count; symbol++)
        is_ground &= !modes->problem->symbols[symbol].clause_count;
    return is_ground;
}

/* Where bodies call heads, the inputs are ground by induction over the calls, provided that the queries start
 * so and that everything which binds a variable grounds it. */
static uint32_t find_ground_head_variables(const Assumptions *assumptions, const PartialClause *clause) {
    const Modes *modes = assumptions->modes;
    const ModeDeclaration *declaration = &modes->declarations[clause->head];
    if (!modes->calls_heads)
        return declaration->ground_in_examples & ((1U << clause->arity) - 1);
    for (const ModeDeclaration *target = modes->declarations;
         target < modes->declarations + modes->problem->target_count; target++)
        if (!target->directed || target->inputs & ~target->ground_in_examples)
            return 0;
    return are_head_answers_ground(assumptions) ? declaration->inputs : 0;
}

void find_ground_variables(const Assumptions *assumptions, const PartialClause *clause, uint32_t *ground) {
    const Modes *modes = assumptions->modes;
    ground[0] = find_ground_head_variables(assumptions, clause);
    for (int index = 0; index < clause->length; index++) {
        int symbol = literal_get_symbol(clause->body[index]);
        bool grounds = modes->declarations[symbol].is_joinable
                           ? !(assumptions->memo->profiles[symbol].assumed & OBSERVED_NON_GROUND_ANSWER)
                           : are_head_answers_ground(assumptions);
        ground[index + 1] = ground[index] | (grounds ? literal_get_variables(modes, clause->body[index]) : 0);
    }
}

/* Two distinct variables that are not ground may share a subterm, so at most one call may hold any. */
bool are_independent(const Assumptions *assumptions, PackedLiteral first, PackedLiteral second,
                     uint32_t ground) {
    const Modes *modes = assumptions->modes;
    return !modes->problem->has_effects && (!(literal_get_variables(modes, first) & ~ground & ~FRESH_BIT) ||
                                            !(literal_get_variables(modes, second) & ~ground & ~FRESH_BIT));
}

bool can_move_before(const Assumptions *assumptions, PackedLiteral call, PackedLiteral earlier,
                     uint32_t ground, bool uses_output) {
    if (assumptions->memo->profiles[literal_get_symbol(call)].assumed & OBSERVED_FAULT)
        return false;
    return (is_pure_call(assumptions, call) && is_pure_call(assumptions, earlier)) ||
           (!uses_output && are_independent(assumptions, call, earlier, ground));
}

bool is_order_irrelevant(const Assumptions *assumptions, const PartialClause *clause) {
    for (int index = 0; index < clause->length; index++) {
        int symbol = literal_get_symbol(clause->body[index]);
        const ModeDeclaration *declaration = &assumptions->modes->declarations[symbol];
        if (!declaration->is_joinable || !declaration->pure ||
            assumptions->memo->profiles[symbol].assumed & OBSERVED_FAULT)
            return false;
    }
    return true;
}
