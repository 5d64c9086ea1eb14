/* The bindings of a partial clause's variables after its body, and their join with one more literal. The
 * joins select the literals to add; the prover evaluates the programs. */
#ifndef METAPHI_ILP_BACKGROUND_BINDING_TABLE_H
#define METAPHI_ILP_BACKGROUND_BINDING_TABLE_H

#include "ilp/background/independence.h"
#include "ilp/background/memo_table.h"

/* A row holds its example's index, the number of variables in its values, and then the values. */
enum { ROW_EXAMPLE, ROW_VARIABLES, ROW_VALUES };

/* The rows of one example are contiguous. A zero-initialised table is empty. */
typedef struct {
    STACK_OF(Term) cells;
    int width; /* values per row */
} BindingTable;

typedef struct {
    const Modes *modes;
    MemoTable *memo;
    Assumptions assumptions;
    int64_t limit;      /* inferences per call */
    size_t max_cells;   /* per table */
    uint8_t **presence; /* caches by symbol, position and term whether a fact has that argument */
    Renaming renamed;

    /* The outcome of the last join or scan. */
    bool faulty;          /* a call raised an error or did not terminate */
    bool has_constraints; /* an answer had constraints, which the rows omit */
    bool limit_hit;       /* a call reached `limit` */
    bool too_large;       /* the join exceeded `max_cells`, and is incomplete */
    bool filtered;        /* a row was dropped, or a variable in one was bound */
} Joiner;

void joiner_init(Joiner *joiner, const Modes *modes, MemoTable *memo);
void joiner_clear(Joiner *joiner);

/* Clears `presence`. Call it before terms are garbage-collected. */
void joiner_clear_cache(Joiner *joiner);

/* Returns true if the facts of `symbol` show that the arguments at `positions` determine the others. */
bool has_key(Joiner *joiner, int symbol, unsigned positions);

void table_reset(BindingTable *table, int width);
void table_add(BindingTable *table, int example, int variables, const Term *values);

/* Returns a view of the rows between the cells `from` and `to`, valid until `table` grows. */
static inline BindingTable table_get_slice(const BindingTable *table, size_t from, size_t to) {
    return (BindingTable){{table->cells.items + from, .count = to - from}, table->width};
}

/* `table` must not be empty. */
static inline int table_get_last_example(const BindingTable *table) {
    return (int)table->cells.items[table->cells.count - ROW_VALUES - table->width + ROW_EXAMPLE];
}

/* Returns the first cell after `cell` at which an example's rows begin, or the number of cells. */
size_t table_find_next_example(const BindingTable *table, size_t cell);

/* Appends to `joined` a row for each answer of `call` on each row of `table`. */
void table_join(Joiner *joiner, const BindingTable *table, PackedLiteral call, BindingTable *joined);

/* Counts the examples that have a row on which `call` succeeds, up to `max_count`, and adds them to the bit
 * set `examples` unless it is nullptr. */
int table_scan(Joiner *joiner, const BindingTable *table, PackedLiteral call, int max_count,
               uint64_t *examples);

/* Counts the examples with a row on which `call` raises an error or does not terminate, up to `max_count`. */
int table_count_faults(Joiner *joiner, const BindingTable *table, PackedLiteral call, int max_count);

/* Returns true if the columns `one` and `other` are equal in every row. */
bool table_has_equal_columns(const BindingTable *table, int one, int other);

#endif
