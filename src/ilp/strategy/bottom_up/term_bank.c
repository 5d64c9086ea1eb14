#include "ilp/strategy/bottom_up/term_bank.h"

#include "ilp/strategy/bottom_up/value.h"

#include <assert.h>

constexpr size_t INITIAL_CLASS_SLOTS = 256;

typedef struct {
    uint64_t hash;
    const BankEntry *cheapest;
} EquivalenceClass;

typedef struct {
    EntryList entries;
    bool is_enumerated;
} Level;

struct TermBank {
    Language *language;
    const Row *rows;
    int row_count;
    int64_t level_ticks;
    Arena arena;
    Level (*levels)[MAX_TERM_SIZE + 1]; /* by type and size */
    HASH_TABLE_OF(EquivalenceClass) classes;
    size_t class_count;
};

/* The enumeration of one operator's applications of one size. */
typedef struct {
    TermBank *bank;
    const Operator *op;
    int size;
    const Value *expected; /* or nullptr */
    const BankEntry *arguments[MAX_OPERATOR_ARITY];
    int64_t tick_limit;
    size_t entry_limit;
} Enumeration;

TermBank *create_term_bank(Language *language, const Row *rows, int row_count, int64_t level_ticks) {
    TermBank *bank = g_new(TermBank, 1);
    *bank = (TermBank){language, rows, row_count, level_ticks,
                       .levels = g_malloc0_n(language->type_count, sizeof *bank->levels)};
    hash_table_reset(bank->classes, INITIAL_CLASS_SLOTS);
    return bank;
}

void free_term_bank(TermBank *bank) {
    for (int type = 0; type < bank->language->type_count; type++)
        for (int size = 0; size <= MAX_TERM_SIZE; size++)
            g_free(bank->levels[type][size].entries.items);
    arena_clear(&bank->arena);
    g_free(bank->levels);
    g_free(bank->classes.items);
    g_free(bank);
}

static EquivalenceClass *find_class(const TermBank *bank, int type, const Value *values, uint64_t *hash) {
    *hash = hash_step(hash_arguments(bank->row_count, values), type);
    EquivalenceClass *class;
    hash_table_probe(bank->classes, class, *hash,
                     !class->cheapest ||
                         (class->hash == *hash && class->cheapest->expression->type == type &&
                          !memcmp(class->cheapest->values, values, bank->row_count * sizeof *values)));
    return class;
}

static bool is_occupied(const EquivalenceClass *class) {
    return class->cheapest;
}

static uint64_t get_class_hash(const EquivalenceClass *class) {
    return class->hash;
}

/* Returns a new entry whose expression the caller must set, or nullptr if the bank has no use for it. */
static BankEntry *insert_entry(TermBank *bank, int type, int size, const Value *values,
                               int64_t inference_count) {
    RowSet defined_rows = 0;
    for (int row = 0; row < bank->row_count; row++)
        defined_rows |= (RowSet)(values[row] != UNDEFINED) << row;
    bank->language->tick_count += bank->row_count / 2;
    if (!defined_rows || (type == TYPE_BOOLEAN && __builtin_popcountll(defined_rows) == bank->row_count))
        return nullptr;
    if (bank->class_count > bank->classes.mask / 2)
        hash_table_resize(bank->classes, 2 * hash_table_get_capacity(bank->classes), is_occupied,
                          get_class_hash);
    uint64_t hash;
    EquivalenceClass *class = find_class(bank, type, values, &hash);
    if (class->cheapest &&
        (double)inference_count >= CHEAPER_FRACTION * (double)class->cheapest->inference_count)
        return nullptr;
    BankEntry *entry = arena_alloc(&bank->arena, sizeof *entry + bank->row_count * sizeof *values);
    *entry = (BankEntry){.expression = nullptr,
                         .size = size,
                         .defined_rows = defined_rows,
                         .inference_count = inference_count};
    memcpy(entry->values, values, bank->row_count * sizeof *values);
    bank->class_count += !class->cheapest;
    *class = (EquivalenceClass){hash, entry};
    stack_push(bank->levels[type][size].entries, entry);
    return entry;
}

static void add_expression(TermBank *bank, const Expression *expression, int size) {
    Language *language = bank->language;
    Value values[MAX_BANK_ROWS];
    int64_t start_count = language->inference_count;
    for (int row = 0; row < bank->row_count; row++) {
        language->clause_number++;
        values[row] = evaluate_expression(language, expression, bank->rows[row].variables);
    }
    BankEntry *entry =
        insert_entry(bank, expression->type, size, values, language->inference_count - start_count);
    if (entry)
        entry->expression = expression;
}

void add_seed(TermBank *bank, const Expression *expression) {
    add_expression(bank, expression, 0);
}

void add_seed_with_selectors(TermBank *bank, const Expression *variable) {
    add_seed(bank, variable);
    for (size_t index = 0; index < bank->language->operators.count; index++) {
        const Operator *op = bank->language->operators.items[index];
        if (op->is_selector && op->argument_types[0] == variable->type)
            add_seed(bank, make_application(bank->language, op, &variable));
    }
}

static Value apply_on_row(const Enumeration *enumeration, int row) {
    Value arguments[MAX_OPERATOR_ARITY];
    for (int index = 0; index < enumeration->op->arity; index++) {
        assert(enumeration->arguments[index]);
        if (!(arguments[index] = enumeration->arguments[index]->values[row]))
            return UNDEFINED;
    }
    enumeration->bank->language->clause_number++;
    return apply_operator(enumeration->bank->language, enumeration->op, arguments);
}

static bool matches_probe_row(const Enumeration *enumeration) {
    for (int row = 0; row < MIN(PROBE_ROW_COUNT, enumeration->bank->row_count); row++) {
        Value value = apply_on_row(enumeration, row);
        if (value && is_subset(enumeration->bank->language, value, enumeration->expected[row]))
            return true;
    }
    return false;
}

static void add_application(const Enumeration *enumeration) {
    TermBank *bank = enumeration->bank;
    const Operator *op = enumeration->op;
    if (enumeration->expected && !matches_probe_row(enumeration))
        return;
    Value values[MAX_BANK_ROWS];
    const Expression *arguments[MAX_OPERATOR_ARITY];
    int64_t inference_count = -bank->language->inference_count;
    for (int row = 0; row < bank->row_count; row++)
        values[row] = apply_on_row(enumeration, row);
    inference_count += bank->language->inference_count;
    for (int index = 0; index < op->arity; index++) {
        assert(enumeration->arguments[index]);
        arguments[index] = enumeration->arguments[index]->expression;
        inference_count += enumeration->arguments[index]->inference_count;
    }
    BankEntry *entry = insert_entry(bank, op->type, enumeration->size, values, inference_count);
    if (entry)
        entry->expression = make_application(bank->language, op, arguments);
}

static bool is_truncated(const Enumeration *enumeration) {
    TermBank *bank = enumeration->bank;
    return bank->language->tick_count > enumeration->tick_limit || is_out_of_time(bank->language) ||
           bank->levels[enumeration->op->type][enumeration->size].entries.count >= enumeration->entry_limit;
}

/* Chooses the arguments from `index` on, with sizes that add up to `remaining_size`. */
static void choose_arguments(Enumeration *enumeration, int index, int remaining_size) {
    const Operator *op = enumeration->op;
    if (index == op->arity) {
        if (remaining_size == 0)
            add_application(enumeration);
        return;
    }
    for (int size = index + 1 == op->arity ? remaining_size : 0; size <= remaining_size; size++) {
        const EntryList *entries = &enumeration->bank->levels[op->argument_types[index]][size].entries;
        for (size_t position = 0; position < entries->count && !is_truncated(enumeration); position++) {
            const BankEntry *first = enumeration->arguments[0];
            enumeration->arguments[index] = entries->items[position];
            /* Equality is symmetric, so its second argument must precede its first. */
            if (op->kind == OPERATOR_EQUAL && index == 1 &&
                (size > first->size || entries->items[position] == first))
                break;
            choose_arguments(enumeration, index + 1, remaining_size - size);
        }
    }
}

/* A partial expression is also a test: tail(A,_) says that A is not empty. */
static void add_definedness_tests(TermBank *bank, int size) {
    Language *language = bank->language;
    for (int type = 1; type < language->type_count; type++) {
        const EntryList *entries = get_entries(bank, type, size - 1);
        for (size_t index = 0; index < entries->count; index++)
            add_application(&(Enumeration){bank, &language->defined_operators[type], size,
                                           .arguments = {entries->items[index]}});
    }
}

static void enumerate_level(TermBank *bank, int type, int size, const Value *expected) {
    Language *language = bank->language;
    get_entries(bank, type, size - 1);
    int64_t operator_count = 0;
    for (size_t index = 0; index < language->operators.count; index++) {
        const Operator *op = language->operators.items[index];
        operator_count += op->type == type;
        for (int position = 0; op->type == type && position < op->arity; position++)
            get_entries(bank, op->argument_types[position], size - 1);
    }
    /* The operators share the limits, and those with few arguments leave their shares to the others. */
    int64_t tick_limit = language->tick_count + bank->level_ticks;
    const EntryList *entries = &bank->levels[type][size].entries;
    for (int arity = 0; arity <= MAX_OPERATOR_ARITY; arity++)
        for (size_t index = 0; index < language->operators.count; index++) {
            const Operator *op = language->operators.items[index];
            if (op->type != type || op->arity != arity)
                continue;
            Enumeration enumeration = {
                bank,
                op,
                size,
                expected,
                .tick_limit = language->tick_count + (tick_limit - language->tick_count) / operator_count,
                .entry_limit = entries->count + MAX_BANK_LEVEL_ENTRIES / (arity > 1 ? operator_count : 1)};
            choose_arguments(&enumeration, 0, size - 1);
            operator_count--;
        }
    if (type == TYPE_BOOLEAN)
        add_definedness_tests(bank, size);
}

const EntryList *get_matching_entries(TermBank *bank, int type, int size, const Value *expected) {
    Level *level = &bank->levels[type][size];
    if (size > 0 && !level->is_enumerated)
        enumerate_level(bank, type, size, expected);
    level->is_enumerated = true;
    return &level->entries;
}

const EntryList *get_entries(TermBank *bank, int type, int size) {
    return get_matching_entries(bank, type, size, nullptr);
}

const BankEntry *find_test(const TermBank *bank, RowSet rows) {
    Value values[MAX_BANK_ROWS];
    for (int row = 0; row < bank->row_count; row++)
        values[row] = rows >> row & 1 ? VALUE_TRUE : UNDEFINED;
    uint64_t hash;
    return find_class(bank, TYPE_BOOLEAN, values, &hash)->cheapest;
}

RowSet get_defined_rows(const TermBank *bank, const Expression *expression) {
    RowSet rows = 0;
    for (int row = 0; row < bank->row_count; row++)
        rows |=
            (RowSet)(evaluate_expression(bank->language, expression, bank->rows[row].variables) != UNDEFINED)
            << row;
    return rows;
}
