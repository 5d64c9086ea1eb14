#include "ilp/strategy/bottom_up/hole_choices.h"

#include "ilp/strategy/bottom_up/term_bank.h"
#include "ilp/strategy/bottom_up/value.h"

constexpr int MAX_RANKS_PER_SIZE = 1 << 20;

typedef struct {
    int variable_count, input_count, types[MAX_SCOPE_VARIABLES];
    Row rows[MAX_BANK_ROWS];
    TermBank *bank;
} Scope;

struct ChoiceSource {
    Language *language;
    const ValuePool *pool;
    Random random;
    bool avoids_nested_loops;
    STACK_OF(Scope *) scopes;
};

ChoiceSource *create_choice_source(Language *language, const ValuePool *pool, uint64_t seed,
                                   bool avoids_nested_loops) {
    ChoiceSource *source = g_new(ChoiceSource, 1);
    *source = (ChoiceSource){.language = language,
                             .pool = pool,
                             .random = random_stream(seed, 0),
                             .avoids_nested_loops = avoids_nested_loops};
    return source;
}

void free_choice_source(ChoiceSource *source) {
    for (size_t index = 0; index < source->scopes.count; index++) {
        free_term_bank(source->scopes.items[index]->bank);
        g_free(source->scopes.items[index]);
    }
    g_free(source->scopes.items);
    g_free(source);
}

static Scope *create_scope(ChoiceSource *source, const Hole *hole) {
    Scope *scope = g_new(Scope, 1);
    *scope = (Scope){.variable_count = hole->scope.count, .input_count = hole->input_count};
    memcpy(scope->types, hole->scope_types, sizeof scope->types);
    for (int row = 0; row < MAX_BANK_ROWS; row++)
        for (int variable = 0; variable < scope->variable_count; variable++)
            scope->rows[row].variables[variable] =
                draw_value(source->pool, scope->types[variable], &source->random);
    scope->bank = create_term_bank(source->language, scope->rows, MAX_BANK_ROWS, SKETCH_BANK_LEVEL_TICKS);
    for (int variable = 0; variable < scope->variable_count; variable++)
        (variable < scope->input_count ? add_seed_with_selectors : add_seed)(
            scope->bank, make_variable(source->language, variable, scope->types[variable]));
    return scope;
}

static Scope *find_scope(ChoiceSource *source, const Hole *hole) {
    for (size_t index = 0; index < source->scopes.count; index++) {
        Scope *scope = source->scopes.items[index];
        if (scope->variable_count == hole->scope.count && scope->input_count == hole->input_count &&
            !memcmp(scope->types, hole->scope_types, sizeof scope->types))
            return scope;
    }
    Scope *scope = create_scope(source, hole);
    stack_push(source->scopes, scope);
    return scope;
}

/* Sizes up to 1 need not decrease, since a base case may handle them. */
static bool is_decreasing(const Language *language, const Scope *scope, const BankEntry *entry, int subject) {
    int64_t max_size = 0;
    for (int row = 0; row < MAX_BANK_ROWS; row++) {
        int64_t size = get_value_size(language, entry->values[row]);
        if (size > 1 && size >= get_value_size(language, scope->rows[row].variables[subject]))
            return false;
        max_size = MAX(max_size, size);
    }
    return max_size > 1 && entry->expression->variable_mask >> subject & 1;
}

static bool is_boundary(const Language *language, const Scope *scope, const BankEntry *entry) {
    uint32_t mask = entry->expression->variable_mask;
    if (__builtin_popcount(mask) != 1)
        return false;
    for (int row = 0; row < MAX_BANK_ROWS; row++)
        if (entry->values[row] && get_value_size(language, scope->rows[row].variables[__builtin_ctz(mask)]) >
                                      MAX_BOUNDARY_VALUE_SIZE)
            return false;
    return true;
}

/* The rows on which the arguments of `test` are defined, so that it is either true or false. */
static RowSet get_domain(const Scope *scope, const Expression *test) {
    if (test->op->kind == OPERATOR_DEFINED)
        test = test->arguments[0];
    RowSet rows = UINT64_MAX;
    for (int index = 0; test->op && index < test->op->arity; index++)
        rows &= get_defined_rows(scope->bank, test->arguments[index]);
    return rows;
}

/* If `entry` is a strict comparison, returns less, equal and greater. Otherwise the parts are nullptr. */
static Choice find_trichotomy(Language *language, const Scope *scope, const BankEntry *entry,
                              RowSet *greater_rows) {
    const Expression *less = entry->expression;
    const Operator *op = less->op;
    if (op->kind != OPERATOR_PREDICATE || op->arity != 2 || op->argument_types[0] != op->argument_types[1])
        return (Choice){};
    const Expression *equal =
        make_application(language, &language->equal_operators[op->argument_types[0]], less->arguments);
    const Expression *greater =
        make_application(language, op, (const Expression *[]){less->arguments[1], less->arguments[0]});
    RowSet equal_rows = get_defined_rows(scope->bank, equal);
    *greater_rows = get_defined_rows(scope->bank, greater);
    bool is_partition = *greater_rows && !(entry->defined_rows & (equal_rows | *greater_rows)) &&
                        (entry->defined_rows | equal_rows | *greater_rows) == get_domain(scope, less);
    return is_partition ? (Choice){.parts = {less, equal, greater}} : (Choice){};
}

/* Where the branches of a sketch are symmetric, of two mirrored choices only one is added. */
static void add_branchings(Language *language, const Scope *scope, const BankEntry *entry, HoleKind kind,
                           ChoiceList *choices) {
    RowSet greater_rows = 0;
    Choice order = find_trichotomy(language, scope, entry, &greater_rows);
    bool is_first_of_pair = order.parts[0] && entry->defined_rows < greater_rows;
    if (kind == HOLE_THREE_WAY) {
        if (is_first_of_pair)
            stack_push(choices->list, order);
        return;
    }
    const BankEntry *negation =
        find_test(scope->bank, get_domain(scope, entry->expression) & ~entry->defined_rows);
    if (negation && negation->size <= entry->size + 1) {
        if (kind == HOLE_NEGATABLE || negation->size != entry->size ||
            entry->defined_rows < negation->defined_rows)
            stack_push(choices->list, (Choice){.parts = {entry->expression, negation->expression}});
    } else if (order.parts[0]) {
        stack_push(choices->list, order);
    }
    if (is_first_of_pair)
        stack_push(choices->list, (Choice){.parts = {order.parts[1], order.parts[0], order.parts[2]}});
}

static bool is_pivot(const Scope *scope, const BankEntry *entry) {
    bool is_ever_inside = false;
    for (int row = 0; row < MAX_BANK_ROWS; row++) {
        if (term_get_tag(entry->values[row]) != TAG_INTEGER)
            continue;
        int32_t first = term_get_integer(scope->rows[row].variables[0]);
        int32_t second = term_get_integer(scope->rows[row].variables[1]),
                pivot = term_get_integer(entry->values[row]);
        if (pivot < MIN(first, second) || pivot > MAX(first, second))
            return false;
        is_ever_inside |= pivot != first && pivot != second;
    }
    return is_ever_inside;
}

static bool fits_hole(const Language *language, const Scope *scope, const Hole *hole,
                      const BankEntry *entry) {
    if (hole->kind == HOLE_DECREASING)
        return is_decreasing(language, scope, entry, hole->subject);
    if (hole->kind == HOLE_PIVOT)
        return is_pivot(scope, entry);
    if (hole->kind == HOLE_BOUNDARY)
        return is_boundary(language, scope, entry);
    return hole->default_choice != DEFAULT_SUBJECT || entry->expression->op ||
           entry->expression->variable != hole->subject;
}

static bool is_comparison_with_constant(const Expression *test) {
    return test->op && test->op->kind == OPERATOR_EQUAL &&
           (!test->arguments[0]->variable_mask || !test->arguments[1]->variable_mask);
}

/* The few boundary tests, and the constants, are likelier than their sizes say. */
static int get_choice_size(const Hole *hole, const BankEntry *entry) {
    int size = hole->kind == HOLE_BOUNDARY ? MAX(entry->size - BOUNDARY_DISCOUNT, 0)
               : entry->size == 1 && !entry->expression->variable_mask              ? 0
               : entry->size == 2 && is_comparison_with_constant(entry->expression) ? 1
                                                                                    : entry->size;
    if (hole->default_choice == DEFAULT_NONE)
        return size;
    return hole->kind == HOLE_BOUNDARY ? size + 2 : MAX(size, 1);
}

static bool calls_loop(const Language *language, const Expression *expression) {
    const Operator *op = expression->op;
    bool has_loop = op && op->predicate && get_profile(language, op->predicate)->loops;
    for (int index = 0; op && index < op->arity && !has_loop; index++)
        has_loop = calls_loop(language, expression->arguments[index]);
    return has_loop;
}

static void add_choices(const ChoiceSource *source, const Scope *scope, Hole *hole, int entry_size,
                        int size) {
    Language *language = source->language;
    const EntryList *entries = get_entries(scope->bank, hole->type, entry_size);
    for (size_t index = 0; index < entries->count; index++) {
        const BankEntry *entry = entries->items[index];
        bool is_nested_loop =
            source->avoids_nested_loops && hole->is_in_loop && calls_loop(language, entry->expression);
        if (get_choice_size(hole, entry) + is_nested_loop * NESTED_LOOP_SURCHARGE != size)
            continue;
        if (hole->kind >= HOLE_TWO_WAY)
            add_branchings(language, scope, entry, hole->kind, &hole->choices[size]);
        else if (fits_hole(language, scope, hole, entry))
            stack_push(hole->choices[size].list, (Choice){.parts = {entry->expression}});
    }
}

static const Expression *make_default(Language *language, const Hole *hole) {
    return hole->default_choice == DEFAULT_SUBJECT ? make_variable(language, hole->subject, hole->type)
           : hole->default_choice == DEFAULT_TRUE  ? make_true(language)
                                                   : nullptr;
}

void enumerate_choices(ChoiceSource *source, Hole *hole, int size) {
    ChoiceList *choices = &hole->choices[size];
    if (choices->is_enumerated)
        return;
    choices->is_enumerated = true;
    Language *language = source->language;
    if (size == 0 && hole->default_choice != DEFAULT_NONE) {
        stack_push(choices->list, (Choice){.parts = {make_default(language, hole)}});
        return;
    }
    int max_entry_size = hole->kind == HOLE_BOUNDARY     ? MAX_BOUNDARY_TEST_SIZE
                         : hole->kind == HOLE_DECREASING ? MIN(size, MAX_DESCENT_SIZE)
                         : hole->type == TYPE_BOOLEAN    ? (size == 1 ? 2 : size)
                                                         : MAX(size, 1);
    const Scope *scope = find_scope(source, hole);
    for (int entry_size = 0; entry_size <= max_entry_size; entry_size++)
        add_choices(source, scope, hole, entry_size, size);
    for (size_t index = 0; index < choices->list.count; index++)
        choices->list.items[index].rank = size * MAX_RANKS_PER_SIZE + (int)index;
}
