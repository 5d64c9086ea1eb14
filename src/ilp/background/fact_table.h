/* Answers calls of a background predicate of ground facts in C. Prolog takes one inference for any such call,
 * and returns the matching rows in order. */
#ifndef METAPHI_ILP_BACKGROUND_FACT_TABLE_H
#define METAPHI_ILP_BACKGROUND_FACT_TABLE_H

#include "ilp/background/memo_table.h"

enum { NO_ROW = 0, MAX_FACT_TABLE_ARITY = 6 };

/* `rows` is the exhausted call with every argument unbound, and must outlive the table. Returns nullptr if an
 * answer is non-ground. */
FactTable *fact_table_new(const MemoEntry *rows);
void fact_table_free(FactTable *table);

/* Returns true if each argument is ground or a variable that occurs once, as the look-ups require. */
bool fact_table_can_answer(size_t arity, const Term *arguments);

/* Returns the first row after `row` that matches `arguments`, or NO_ROW. Pass NO_ROW to start. */
int fact_table_find_next(FactTable *table, const Term *arguments, int row);

/* As fact_table_find_next, comparing only the positions in the bit set `key_columns`. */
int fact_table_find_next_by_key(FactTable *table, unsigned key_columns, const Term *arguments, int row);

/* Returns true if no two rows are equal in `key_columns`. */
bool fact_table_has_key(FactTable *table, unsigned key_columns);

const Answer *fact_table_get_answer(const FactTable *table, int row);
const Term *fact_table_get_values(const FactTable *table, int row);

#endif
