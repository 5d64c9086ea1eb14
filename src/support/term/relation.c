#include "support/term/relation.h"

static void free_index(void *pointer) {
    RelationIndex *index = pointer;
    g_free(index->first);
    g_free(index->next);
    g_free(index->filter);
    g_free(index);
}

Relation *relation_new(uint32_t rows, uint32_t columns) {
    Relation *relation = g_new(Relation, 1);
    *relation = (Relation){rows, columns, g_new(Term, (size_t)rows * columns + 1),
                           g_ptr_array_new_with_free_func(free_index)};
    return relation;
}

void relation_free(Relation *relation) {
    if (!relation)
        return;
    g_ptr_array_unref(relation->indexes);
    g_free(relation->cells);
    g_free(relation);
}

static RelationIndex *make_index(const Relation *relation, uint32_t columns) {
    /* The minimum size makes collisions rare in small tables, at little cost. */
    size_t size = (size_t)1 << g_bit_storage(MAX(relation->rows, 255));
    RelationIndex *index = g_new(RelationIndex, 1);
    *index = (RelationIndex){columns, size - 1, g_new0(uint32_t, size), g_new(uint32_t, relation->rows + 1),
                             g_malloc0(size)};
    for (uint32_t row = relation->rows; row > 0; row--) {
        size_t bucket = get_filter_bit(index, relation_hash_key(index, relation_get_row(relation, row)));
        index->filter[bucket / 8] |= 1 << bucket % 8;
        index->next[row] = index->first[bucket / 8];
        index->first[bucket / 8] = row;
    }
    return index;
}

const RelationIndex *relation_get_index(Relation *relation, uint32_t columns) {
    for (guint position = 0; position < relation->indexes->len; position++)
        if (((RelationIndex *)relation->indexes->pdata[position])->columns == columns)
            return relation->indexes->pdata[position];
    RelationIndex *index = make_index(relation, columns);
    g_ptr_array_add(relation->indexes, index);
    return index;
}
