#include "ilp/strategy/bottom_up/value.h"

#include <assert.h>
#include <stdlib.h>

/* A set is a chain of cells in decreasing order of Term, so equal sets are equal terms. */
Value unite_values(Language *language, Value first, Value second) {
    if (!first || !second || first == second)
        return first ? first : second;
    Value members[MAX_ANSWER_COUNT], left, right;
    int count = 0;
    take_member(language, &first, &left);
    take_member(language, &second, &right);
    while ((left || right) && count < MAX_ANSWER_COUNT) {
        Value member = members[count++] = MAX(left, right);
        if (left == member)
            take_member(language, &first, &left);
        if (right == member)
            take_member(language, &second, &right);
    }
    language->tick_count += count * APPLICATION_TICKS;
    assert(count > 0);
    Value set = members[--count];
    while (count > 0)
        set = term_make_pair(language->store, language->set_functor, members[--count], set);
    return set;
}

bool is_subset(const Language *language, Value subset, Value set) {
    if (subset == set)
        return true;
    for (Value member, other; take_member(language, &subset, &member);) {
        while (take_member(language, &set, &other) && other > member) {
        }
        if (other != member)
            return false;
    }
    return true;
}

Value make_tuple(Language *language, int count, const Value *items) {
    return count == 0 ? VALUE_TRUE : count == 1 ? items[0] : make_list(language, count, items);
}

Value get_tuple_item(const Language *language, Value tuple, int index) {
    Value item = UNDEFINED;
    for (; index >= 0; index--)
        term_list_pop(language->store, &tuple, &item);
    return item;
}

int64_t get_value_size(const Language *language, Value value) {
    int64_t size = 0;
    for (Value member; take_member(language, &value, &member);) {
        int64_t member_size = term_get_size(language->store, member);
        if (term_get_tag(member) == TAG_INTEGER)
            member_size = abs(term_get_integer(member));
        else if (member_size && term_get_cell(language->store, member)->functor == FUNCTOR_BYTES)
            member_size += SMALL_INTEGER_LIMIT; /* a big integer is larger than every small one */
        size = MAX(size, member_size);
    }
    return size;
}

int64_t get_total_size(const Language *language, int count, const Value *values) {
    int64_t size = 0;
    for (int index = 0; index < count; index++)
        size += get_value_size(language, values[index]);
    return size;
}
