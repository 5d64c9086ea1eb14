#include "ilp/strategy/bottom_up/sketch_rules.h"

#include "ilp/strategy/bottom_up/candidate.h"

/* Writes the term of each slot in `slots` to `terms`. Returns false if one has none. */
static bool get_slot_terms(const Term *slot_terms, const SlotList *slots, Term *terms) {
    bool is_complete = true;
    for (int index = 0; index < slots->count; index++)
        is_complete &= (terms[index] = slot_terms[slots->items[index]]) != NO_TERM;
    return is_complete;
}

static Term make_hole_term(Language *language, const Hole *hole, const Expression *expression,
                           const Term *slot_terms) {
    Term variables[MAX_SCOPE_VARIABLES];
    get_slot_terms(slot_terms, &hole->scope, variables);
    for (int variable = 0; variable < hole->scope.count; variable++)
        if (expression->variable_mask >> variable & 1 && !variables[variable])
            return NO_TERM;
    return make_expression_term(language, expression, variables);
}

/* select([Test-Value, ...]) */
static Term make_selection_term(Language *language, int slot, const Term *slot_terms) {
    Term alternatives[MAX_HOLE_PARTS];
    int count = 0;
    for (int part = 0; part < MAX_HOLE_PARTS; part++) {
        Term pair[] = {slot_terms[get_selection_test(slot, part)],
                       slot_terms[get_selected_value(slot, part)]};
        if (pair[0] && pair[1])
            alternatives[count++] = make_compound(language, "-", 2, pair);
    }
    Term list = make_list(language, count, alternatives);
    return count ? make_compound(language, "select", 1, &list) : NO_TERM;
}

/* A slot depends only on slots before it. */
static void make_slot_terms(Language *language, const Sketch *sketch, const Procedure *procedure,
                            const HoleFilling *filling, Term *slot_terms) {
    for (int number = 0; number < procedure->slot_count; number++) {
        SketchSlot slot = procedure->slots[number];
        Term arguments[MAX_SCOPE_VARIABLES];
        slot_terms[number] = NO_TERM;
        if (slot.source == SLOT_PARAMETER) {
            slot_terms[number] = make_parameter_term(language, slot.index);
        } else if (slot.source == SLOT_SELECTION) {
            slot_terms[number] = make_selection_term(language, number, slot_terms);
        } else if (slot.source == SLOT_HOLE) {
            const Choice *choice = filling->choices[slot.owner];
            if (choice && choice->parts[slot.index])
                slot_terms[number] = make_hole_term(language, &sketch->holes[slot.owner],
                                                    choice->parts[slot.index], slot_terms);
        } else if (get_slot_terms(slot_terms, &procedure->call_arguments[slot.owner], arguments)) {
            slot_terms[number] =
                make_call_term(language, slot.index, sketch->helper.parameter_count, arguments);
        }
    }
}

static int append_rules(Language *language, const Sketch *sketch, const Procedure *procedure,
                        const HoleFilling *filling, Term *rules) {
    Term slot_terms[MAX_SLOTS] = {0}, conditions[MAX_SCOPE_VARIABLES], outputs[MAX_SCOPE_VARIABLES];
    make_slot_terms(language, sketch, procedure, filling, slot_terms);
    int count = 0;
    for (int number = 0; number < procedure->case_count; number++) {
        const Case *clause = &procedure->cases[number];
        if (get_slot_terms(slot_terms, &clause->conditions, conditions) &&
            get_slot_terms(slot_terms, &clause->outputs, outputs))
            rules[count++] =
                make_rule_term(language, procedure == &sketch->helper, procedure->parameter_count,
                               make_list(language, clause->conditions.count, conditions),
                               make_list(language, clause->outputs.count, outputs));
    }
    return count;
}

Term make_sketch_rules(Language *language, const Sketch *sketch, const HoleFilling *filling) {
    Term rules[2 * MAX_CASES];
    int count = append_rules(language, sketch, &sketch->entry, filling, rules);
    count += append_rules(language, sketch, &sketch->helper, filling, rules + count);
    return make_list(language, count, rules);
}
