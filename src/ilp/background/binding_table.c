#include "ilp/background/binding_table.h"

#include "ilp/background/fact_table.h"

#include <string.h>

enum { UNKNOWN, ABSENT, PRESENT };

void joiner_init(Joiner *joiner, const Modes *modes, MemoTable *memo) {
    int symbols = modes->problem->symbol_count;
    *joiner = (Joiner){modes, memo, .presence = g_new0(uint8_t *, (size_t)symbols *MAX_ARITY)};
    for (int symbol = 0; symbol < symbols; symbol++)
        if (modes->declarations[symbol].is_joinable && modes->problem->symbols[symbol].is_memoised)
            memo_copy_facts(memo, symbol, FACT_COPY_INFERENCES);
    joiner->assumptions = (Assumptions){modes, memo};
}

void joiner_clear_cache(Joiner *joiner) {
    for (int index = 0; index < joiner->modes->problem->symbol_count * MAX_ARITY; index++)
        g_clear_pointer(&joiner->presence[index], g_free);
}

void joiner_clear(Joiner *joiner) {
    joiner_clear_cache(joiner);
    g_free(joiner->presence);
    g_free(joiner->renamed.items);
}

bool has_key(Joiner *joiner, int symbol, unsigned positions) {
    const PredicateProfile *profile = &joiner->memo->profiles[symbol];
    if (profile->table)
        return fact_table_has_key(profile->table, positions);
    if (!profile->patterns || profile->patterns->count != 1 ||
        memo_entry_get_answer(profile->patterns, 0)->header.fresh > 64)
        return false;
    uint64_t variables[2] = {0}; /* of the fact: [0] outside `positions`, [1] inside */
    for (int position = 0; position < profile->patterns->arity; position++)
        variables[positions >> position & 1] |= collect_variables(
            joiner->modes->problem->store, 1, &memo_entry_get_answer(profile->patterns, 0)->values[position]);
    return !(variables[0] & ~variables[1]);
}

void table_reset(BindingTable *table, int width) {
    table->cells.count = 0;
    table->width = width;
}

/* Appends a row to `table`, and copies the first `cells` cells of `row` into it. */
static inline Term *copy_row(BindingTable *table, const Term *row, int cells) {
    stack_reserve(table->cells, (size_t)ROW_VALUES + table->width);
    Term *copy = table->cells.items + table->cells.count;
    table->cells.count += ROW_VALUES + table->width;
    for (int cell = 0; cell < cells; cell++)
        copy[cell] = row[cell];
    return copy;
}

void table_add(BindingTable *table, int example, int variables, const Term *values) {
    Term *row = copy_row(table, (Term[]){example, variables}, ROW_VALUES);
    memcpy(row + ROW_VALUES, values, table->width * sizeof(Term));
}

size_t table_find_next_example(const BindingTable *table, size_t cell) {
    size_t cells = ROW_VALUES + table->width;
    const Term *items = table->cells.items;
    for (cell = (cell / cells + 1) * cells; cell < table->cells.count; cell += cells)
        if (items[cell + ROW_EXAMPLE] != items[cell - cells + ROW_EXAMPLE])
            return cell;
    return table->cells.count;
}

/* A literal, compiled for the rows of one table. */
typedef struct {
    Joiner *joiner;
    int symbol, arity, cells;
    unsigned bound;         /* bit set of the positions that are not FRESH */
    int sources[MAX_ARITY]; /* the row cell of each argument */
    FactTable *facts;
    uint8_t *presence; /* set if the call only tests whether one value occurs in a fact */
    int key_source;
} Lookup;

static Lookup begin_lookup(Joiner *joiner, const BindingTable *table, PackedLiteral call,
                           bool needs_answers) {
    int symbol = literal_get_symbol(call);
    Lookup lookup = {joiner, symbol, joiner->modes->declarations[symbol].arity, ROW_VALUES + table->width,
                     .facts = joiner->memo->profiles[symbol].table};
    for (int position = 0, fresh = table->width; position < lookup.arity; position++) {
        int variable = literal_get_argument(call, position);
        lookup.bound |= (unsigned)(variable != FRESH) << position;
        lookup.sources[position] = ROW_VALUES + (variable == FRESH ? fresh++ : variable);
    }
    if (lookup.facts && __builtin_popcount(lookup.bound) == 1 && (!needs_answers || lookup.arity == 1)) {
        uint8_t **presence = &joiner->presence[symbol * MAX_ARITY + __builtin_ctz(lookup.bound)];
        lookup.presence = *presence ? *presence : (*presence = g_malloc0(PRESENCE_TABLE_TERMS));
        lookup.key_source = lookup.sources[__builtin_ctz(lookup.bound)];
    }
    joiner->faulty = joiner->has_constraints = joiner->limit_hit = joiner->too_large = joiner->filtered =
        false;
    joiner->memo->counters->background_ticks +=
        (int64_t)(table->cells.count / lookup.cells / ROWS_PER_TICK) + 1;
    return lookup;
}

static inline bool match_facts(const Lookup *lookup, const Term *row, const Term *key, BindingTable *joined) {
    bool matched = false;
    for (int fact_row = NO_ROW;
         (fact_row = fact_table_find_next_by_key(lookup->facts, lookup->bound, key, fact_row)) != NO_ROW;) {
        if (!joined)
            return true;
        matched = true;
        const Term *fact = fact_table_get_values(lookup->facts, fact_row);
        Term *copy = copy_row(joined, row, lookup->cells);
        for (int position = 0; position < lookup->arity; position++)
            copy[lookup->sources[position]] = fact[position];
    }
    return matched;
}

static const MemoEntry *query_memo(const Lookup *lookup, const Term *key) {
    Joiner *joiner = lookup->joiner;
    Term arguments[MAX_ARITY];
    unsigned ground = 0;
    joiner->renamed.count = 0;
    for (int position = 0; position < lookup->arity; position++) {
        arguments[position] =
            term_map(joiner->modes->problem->store, key[position], rename_variable, &joiner->renamed);
        ground |= (unsigned)!term_is_nonground(key[position]) << position;
    }
    MemoEntry *entry = memo_find(joiner->memo, lookup->symbol, hash_arguments(lookup->arity, arguments),
                                 lookup->arity, arguments, joiner->renamed.count);
    if (entry->status == CALL_LIMIT_REACHED)
        memo_complete(joiner->memo, entry, joiner->limit);
    if (entry->status == CALL_LIMIT_REACHED || entry->status == CALL_DIVERGED)
        memo_report_cut_off(joiner->memo, entry);
    joiner->faulty |= entry->status != CALL_EXHAUSTED;
    joiner->limit_hit |= entry->status == CALL_LIMIT_REACHED;
    joiner->filtered |= ground != lookup->bound;
    if (joiner->memo->profiles[lookup->symbol].observed & OBSERVED_CONSTRAINT)
        for (uint32_t index = 0; index < entry->count; index++)
            joiner->has_constraints |= memo_entry_get_answer(entry, index)->header.has_constraints;
    return entry;
}

/* In the query, each FRESH argument is a variable numbered after those of `row`. */
static bool match_answers(const Lookup *lookup, const Term *row, Term *key, BindingTable *joined) {
    Joiner *joiner = lookup->joiner;
    uint32_t variables = row[ROW_VARIABLES];
    for (int position = 0; position < lookup->arity; position++)
        if (!(lookup->bound >> position & 1))
            key[position] = term_make_variable(variables++);
    const MemoEntry *entry = query_memo(lookup, key);
    /* As in the prover, an impure call may succeed on a variable whose constraints the row omits. */
    if (!entry->count && joiner->memo->any_assumed & OBSERVED_CONSTRAINT &&
        !joiner->modes->declarations[lookup->symbol].pure &&
        entry->variables > variables - row[ROW_VARIABLES]) {
        Term *copy = joined ? copy_row(joined, row, lookup->cells) : nullptr;
        for (int position = 0; copy && position < lookup->arity; position++)
            copy[lookup->sources[position]] = key[position];
        if (copy)
            copy[ROW_VARIABLES] = variables;
        return joiner->has_constraints = true;
    }
    for (uint32_t index = 0; joined && index < entry->count; index++) {
        const Answer *answer = memo_entry_get_answer(entry, index);
        Substitution substitution = {joiner->modes->problem->store, joiner->renamed.items, answer->values,
                                     joiner->renamed.count, variables};
        Term *copy = copy_row(joined, row, lookup->cells);
        for (int position = 0; position < lookup->arity; position++)
            copy[lookup->sources[position]] = key[position];
        for (int cell = ROW_VALUES; cell < ROW_VALUES + joined->width; cell++)
            copy[cell] = term_map(substitution.store, copy[cell], substitute, &substitution);
        copy[ROW_VARIABLES] = variables + answer->header.fresh;
    }
    return entry->count > 0;
}

static bool look_up_row(const Lookup *lookup, const Term *row, BindingTable *joined) {
    Term key[MAX_ARITY], tags = 0;
    for (unsigned bound = lookup->bound; bound; bound &= bound - 1)
        tags |= key[__builtin_ctz(bound)] = row[lookup->sources[__builtin_ctz(bound)]];
    return lookup->facts && !term_is_nonground(tags) ? match_facts(lookup, row, key, joined)
                                                     : match_answers(lookup, row, key, joined);
}

static inline bool match_row(const Lookup *lookup, const Term *row, BindingTable *joined) {
    Term key = row[lookup->key_source];
    if (!lookup->presence || key >= PRESENCE_TABLE_TERMS || term_is_nonground(key))
        return look_up_row(lookup, row, joined);
    if (lookup->presence[key] == UNKNOWN)
        lookup->presence[key] = look_up_row(lookup, row, nullptr) ? PRESENT : ABSENT;
    if (lookup->presence[key] == PRESENT && joined)
        copy_row(joined, row, lookup->cells);
    return lookup->presence[key] == PRESENT;
}

void table_join(Joiner *joiner, const BindingTable *table, PackedLiteral call, BindingTable *joined) {
    Lookup lookup = begin_lookup(joiner, table, call, true);
    for (size_t offset = 0; offset < table->cells.count && !joiner->too_large && !joiner->limit_hit;
         offset += lookup.cells) {
        if (!match_row(&lookup, table->cells.items + offset, joined))
            joiner->filtered = true;
        joiner->too_large = joined->cells.count > joiner->max_cells;
    }
}

int table_scan(Joiner *joiner, const BindingTable *table, PackedLiteral call, int max_count,
               uint64_t *examples) {
    Lookup lookup = begin_lookup(joiner, table, call, false);
    int count = 0;
    Term last_example = UINT32_MAX;
    for (size_t offset = 0; offset < table->cells.count && count < max_count && !joiner->limit_hit;
         offset += lookup.cells) {
        const Term *row = table->cells.items + offset;
        if (row[ROW_EXAMPLE] == last_example || !match_row(&lookup, row, nullptr))
            continue;
        last_example = row[ROW_EXAMPLE];
        count++;
        if (examples)
            examples[last_example / 64] |= UINT64_C(1) << last_example % 64;
    }
    return count;
}

int table_count_faults(Joiner *joiner, const BindingTable *table, PackedLiteral call, int max_count) {
    Lookup lookup = begin_lookup(joiner, table, call, true);
    int count = 0;
    Term last_example = UINT32_MAX;
    for (size_t offset = 0; offset < table->cells.count && count < max_count; offset += lookup.cells) {
        const Term *row = table->cells.items + offset;
        joiner->faulty = false;
        if (row[ROW_EXAMPLE] != last_example && (look_up_row(&lookup, row, nullptr), joiner->faulty)) {
            last_example = row[ROW_EXAMPLE];
            count++;
        }
    }
    return count;
}

bool table_has_equal_columns(const BindingTable *table, int one, int other) {
    for (size_t offset = ROW_VALUES; offset < table->cells.count; offset += ROW_VALUES + table->width)
        if (table->cells.items[offset + one] != table->cells.items[offset + other])
            return false;
    return true;
}
