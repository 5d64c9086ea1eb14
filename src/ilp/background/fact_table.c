#include "ilp/background/fact_table.h"

#include "support/term/relation.h"

#include <assert.h>

struct FactTable {
    const MemoEntry *answers;
    Relation *relation;
    struct KeyIndex {
        const RelationIndex *index; /* built on first use */
        int checked_rows;           /* rows that have been checked for a duplicate key */
        bool has_duplicates;
    } keys[1 << MAX_FACT_TABLE_ARITY]; /* indexed by the bit set of key columns */
};

FactTable *fact_table_new(const MemoEntry *rows) {
    assert(rows->status == CALL_EXHAUSTED && rows->arity <= MAX_FACT_TABLE_ARITY);
    for (uint32_t row = 0; row < rows->count; row++)
        if (memo_entry_get_answer(rows, row)->header.fresh)
            return nullptr;
    FactTable *table = g_new(FactTable, 1);
    *table = (FactTable){rows, .relation = relation_new(rows->count, rows->arity)};
    for (uint32_t row = 1; row <= rows->count; row++)
        for (int position = 0; position < rows->arity; position++)
            relation_get_row(table->relation, row)[position] =
                fact_table_get_answer(table, (int)row)->values[position];
    return table;
}

void fact_table_free(FactTable *table) {
    relation_free(table->relation);
    g_free(table);
}

const Answer *fact_table_get_answer(const FactTable *table, int row) {
    return memo_entry_get_answer(table->answers, row - 1);
}

const Term *fact_table_get_values(const FactTable *table, int row) {
    return relation_get_row(table->relation, row);
}

bool fact_table_can_answer(size_t arity, const Term *arguments) {
    uint32_t variables = 0;
    for (size_t position = 0; position < arity; position++)
        if (term_is_nonground(arguments[position]) && arguments[position] != term_make_variable(variables++))
            return false;
    return arity <= MAX_FACT_TABLE_ARITY;
}

int fact_table_find_next(FactTable *table, const Term *arguments, int row) {
    unsigned key_columns = 0;
    for (int position = 0; position < table->answers->arity; position++)
        key_columns |= (unsigned)!term_is_nonground(arguments[position]) << position;
    return fact_table_find_next_by_key(table, key_columns, arguments, row);
}

bool fact_table_has_key(FactTable *table, unsigned key_columns) {
    struct KeyIndex *key = &table->keys[key_columns];
    while (!key->has_duplicates && key->checked_rows < (int)table->relation->rows) {
        int row = ++key->checked_rows;
        key->has_duplicates =
            fact_table_find_next_by_key(table, key_columns, fact_table_get_values(table, row), row) != NO_ROW;
    }
    return !key->has_duplicates;
}

int fact_table_find_next_by_key(FactTable *table, unsigned key_columns, const Term *arguments, int row) {
    const RelationIndex *index = table->keys[key_columns].index;
    if (!index)
        index = table->keys[key_columns].index = relation_get_index(table->relation, key_columns);
    uint32_t next =
        row == NO_ROW ? relation_find_chain(index, relation_hash_key(index, arguments)) : index->next[row];
    for (; next; next = index->next[next]) {
        const Term *values = relation_get_row(table->relation, next);
        unsigned unchecked = key_columns;
        while (unchecked && values[__builtin_ctz(unchecked)] == arguments[__builtin_ctz(unchecked)])
            unchecked &= unchecked - 1;
        if (!unchecked)
            break;
    }
    return (int)next;
}
