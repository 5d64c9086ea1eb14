/* Bottom-up enumeration of typed expressions by size, keeping one for each behaviour on a fixed list of rows
 * (observational equivalence). A second one is kept if it is clearly cheaper to run. A row gives a value to
 * each variable. An expression's size is its number of operators, except that a seed has the size given for
 * it. */
#ifndef METAPHI_ILP_STRATEGY_BOTTOM_UP_TERM_BANK_H
#define METAPHI_ILP_STRATEGY_BOTTOM_UP_TERM_BANK_H

#include "ilp/strategy/bottom_up/language.h"

typedef struct {
    Value variables[MAX_SCOPE_VARIABLES];
} Row;

typedef uint64_t RowSet;

typedef struct {
    const Expression *expression;
    int size;
    RowSet defined_rows;
    int64_t inference_count; /* summed over the rows */
    Value values[];          /* by row */
} BankEntry;

typedef STACK_OF(const BankEntry *) EntryList;

typedef struct TermBank TermBank;

/* `rows` must outlive the bank. One size of one type is enumerated for at most `level_ticks`. */
TermBank *create_term_bank(Language *language, const Row *rows, int row_count, int64_t level_ticks);
void free_term_bank(TermBank *bank);

/* Adds a leaf of size 0. Seeds must be added before any entry is requested. */
void add_seed(TermBank *bank, const Expression *expression);

/* Adds `variable` as a seed, and so too each selector applied to it. */
void add_seed_with_selectors(TermBank *bank, const Expression *variable);

/* Returns the entries of exactly `size`, and enumerates them at the first request. A very large level is
 * truncated. */
const EntryList *get_entries(TermBank *bank, int type, int size);

/* As get_entries, but only the expressions whose value is in `expected` on one of the first PROBE_ROW_COUNT
 * rows, which is much quicker. No larger size of `type` may be requested afterwards. */
const EntryList *get_matching_entries(TermBank *bank, int type, int size, const Value *expected);

/* Returns the cheapest enumerated test that holds on exactly `rows`, or nullptr. */
const BankEntry *find_test(const TermBank *bank, RowSet rows);

/* Returns the rows on which `expression` is defined. */
RowSet get_defined_rows(const TermBank *bank, const Expression *expression);

#endif
