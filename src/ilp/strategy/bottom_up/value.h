/* Sets of answers, tuples of outputs, and the size of a value. A set of one answer is that answer. */
#ifndef METAPHI_ILP_STRATEGY_BOTTOM_UP_VALUE_H
#define METAPHI_ILP_STRATEGY_BOTTOM_UP_VALUE_H

#include "ilp/strategy/bottom_up/language.h"

/* Returns true if `value` has two or more members. */
static inline bool is_set(const Language *language, Value value) {
    return term_is_compound(value) && term_get_cell(language->store, value)->functor == language->set_functor;
}

/* Strings count too, since they are stored as big integers are. */
static inline bool is_number(const Language *language, Value value) {
    return term_get_tag(value) == TAG_INTEGER ||
           (term_is_compound(value) && term_get_cell(language->store, value)->functor == FUNCTOR_BYTES);
}

/* Removes one member from *set. Returns false if *set is empty. */
static inline bool take_member(const Language *language, Value *set, Value *member) {
    if (is_set(language, *set))
        return term_list_pop(language->store, set, member);
    *member = *set;
    *set = UNDEFINED;
    return *member;
}

/* The union keeps at most MAX_ANSWER_COUNT members. */
Value unite_values(Language *language, Value first, Value second);
bool is_subset(const Language *language, Value subset, Value set);

/* No items give VALUE_TRUE, one item gives itself, and more give a list. */
Value make_tuple(Language *language, int count, const Value *items);
Value get_tuple_item(const Language *language, Value tuple, int index);

/* The measure that a recursive call must decrease: an integer's magnitude, a term's cell count, or the
 * largest size in a set. */
int64_t get_value_size(const Language *language, Value value);
int64_t get_total_size(const Language *language, int count, const Value *values);

#endif
