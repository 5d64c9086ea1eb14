#include "support/swipl/convert.h"

#include <math.h>
#include <string.h>

typedef struct {
    BridgeFunction function;
    void *context;
} ForeignDefinition;

/* Maps predicate names to ForeignDefinitions, because Prolog passes a foreign predicate no user data. */
static GHashTable *definitions;

void bridge_set_exception(Bridge *bridge, term_t exception) {
    if (exception && !bridge->exception)
        bridge->exception = PL_record(exception);
}

static void capture_pending_exception(Bridge *bridge) {
    bridge_set_exception(bridge, PL_exception(0));
    PL_clear_exception();
}

bool bridge_has_exception(Bridge *bridge) {
    if (!bridge->exception && PL_handle_signals() < 0)
        capture_pending_exception(bridge);
    return bridge->exception;
}

static Term import_term(Bridge *bridge, term_t source) {
    reset_writing(bridge);
    reset_reading(bridge, SIZE_MAX);
    return read_term(bridge, source, SIZE_MAX);
}

static bool export_term(Bridge *bridge, Term term, term_t target) {
    reset_writing(bridge);
    return write_term(bridge, term, target);
}

static foreign_t call_definition(term_t arguments, int arity, control_t control) {
    (void)arity;
    atom_t name;
    if (!PL_predicate_info(PL_foreign_context_predicate(control), &name, nullptr, nullptr))
        return FALSE;
    if (!PL_is_acyclic(arguments))
        return PL_type_error("acyclic_term", arguments);
    const ForeignDefinition *definition = g_hash_table_lookup(definitions, PL_atom_chars(name));
    term_t answer = PL_new_term_ref();
    Bridge *bridge = bridge_new();
    Term argument = import_term(bridge, arguments);
    Term result = argument ? definition->function(bridge, argument, definition->context) : NO_TERM;
    record_t exception = bridge->exception;
    bool written = result && !exception && export_term(bridge, result, answer);
    bridge_free(bridge);
    if (!exception)
        return written && PL_unify(arguments + 1, answer);
    bool restored = PL_recorded(exception, answer);
    PL_erase(exception);
    return restored && PL_raise_exception(answer);
}

void bridge_define_predicate(const char *name, BridgeFunction function, void *context) {
    if (!definitions)
        definitions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    ForeignDefinition definition = {function, context};
    if (g_hash_table_insert(definitions, g_strdup(name), g_memdup2(&definition, sizeof definition)))
        PL_register_foreign_in_module("metaphi_foreign", name, 2, (void *)call_definition, PL_FA_VARARGS);
}

TermStore *bridge_get_store(Bridge *bridge) {
    return bridge->store;
}

int64_t bridge_count_cells_read(const Bridge *bridge) {
    return bridge->cells_read;
}

Term bridge_make_atom(Bridge *bridge, const char *name) {
    atom_t atom = PL_new_atom_mbchars(REP_UTF8, (size_t)-1, name);
    Term term = intern_atom(bridge, atom);
    PL_unregister_atom(atom);
    return term;
}

char *bridge_get_atom_text(Bridge *bridge, Term atom) {
    fid_t frame = PL_open_foreign_frame();
    term_t copy = PL_new_term_ref();
    char *text = nullptr;
    PL_STRINGS_MARK();
    bool read = export_term(bridge, atom, copy) && PL_get_chars(copy, &text, CVT_ATOM | REP_UTF8);
    text = g_strdup(read ? text : "");
    PL_STRINGS_RELEASE();
    PL_close_foreign_frame(frame);
    return text;
}

Term bridge_make_number(Bridge *bridge, double value) {
    bool is_integral = value == floor(value) && fabs(value) < 0x1p62;
    if (is_integral && fabs(value) < SMALL_INTEGER_LIMIT)
        return term_make(TAG_INTEGER, (int32_t)value);
    fid_t frame = PL_open_foreign_frame();
    term_t number = PL_new_term_ref();
    bool put = isinf(value)  ? PL_put_atom_chars(number, "inf")
               : is_integral ? PL_put_int64(number, (int64_t)value)
                             : PL_put_float(number, value);
    Term term = put ? import_term(bridge, number) : term_make(TAG_INTEGER, 0);
    PL_close_foreign_frame(frame);
    return term;
}

double bridge_get_number(Bridge *bridge, Term number) {
    if (term_get_tag(number) == TAG_INTEGER)
        return term_get_integer(number);
    fid_t frame = PL_open_foreign_frame();
    term_t copy = PL_new_term_ref();
    double value;
    if (!export_term(bridge, number, copy) || !PL_get_float(copy, &value))
        value = INFINITY;
    PL_close_foreign_frame(frame);
    return value;
}

Term bridge_make_compound(Bridge *bridge, const char *name, size_t arity, const Term *arguments) {
    functor_t functor = PL_new_functor(PL_new_atom(name), arity);
    return term_make_compound(bridge->store, intern_functor(bridge, functor), arity, arguments);
}

Term bridge_make_list(Bridge *bridge, size_t length, const Term *items) {
    Term list = intern_atom(bridge, ATOM_nil);
    while (length--)
        list = term_make_pair(bridge->store, FUNCTOR_LIST, items[length], list);
    return list;
}

Term bridge_get_field(Bridge *bridge, Term pairs, const char *key) {
    Term name = bridge_make_atom(bridge, key);
    for (Term pair; term_list_pop(bridge->store, &pairs, &pair);)
        if (term_get_argument(bridge->store, pair, 0) == name)
            return term_get_argument(bridge->store, pair, 1);
    g_error("the field %s is missing", key);
}

Term bridge_call(Bridge *bridge, const char *module, const char *name, Term argument) {
    if (bridge->exception)
        return NO_TERM;
    fid_t frame = PL_open_foreign_frame();
    term_t call = PL_new_term_refs(2);
    Term result = NO_TERM;
    if (export_term(bridge, argument, call) &&
        PL_call_predicate(nullptr, PL_Q_PASS_EXCEPTION | PL_Q_NODEBUG, PL_predicate(name, 2, module), call))
        result = import_term(bridge, call + 1);
    capture_pending_exception(bridge);
    PL_close_foreign_frame(frame);
    return result;
}

Term bridge_take_exception(Bridge *bridge) {
    if (!bridge->exception)
        return NO_TERM;
    term_t copy = PL_new_term_ref();
    Term term = PL_recorded(bridge->exception, copy) ? import_term(bridge, copy) : NO_TERM;
    g_clear_pointer(&bridge->exception, PL_erase);
    return term;
}

GBytes *bridge_pack(Bridge *bridge, Term term) {
    fid_t frame = PL_open_foreign_frame();
    term_t copy = PL_new_term_ref();
    size_t length = 0;
    char *record = export_term(bridge, term, copy) ? PL_record_external(copy, &length) : nullptr;
    GBytes *bytes = g_bytes_new(record, record ? length : 0);
    if (record)
        PL_erase_external(record);
    capture_pending_exception(bridge);
    PL_close_foreign_frame(frame);
    return bytes;
}

Term bridge_unpack(Bridge *bridge, GBytes *bytes) {
    fid_t frame = PL_open_foreign_frame();
    term_t copy = PL_new_term_ref();
    bool restored = g_bytes_get_size(bytes) && PL_recorded_external(g_bytes_get_data(bytes, nullptr), copy);
    Term term = restored ? import_term(bridge, copy) : intern_atom(bridge, ATOM_nil);
    PL_close_foreign_frame(frame);
    return term;
}
