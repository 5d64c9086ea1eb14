#include "support/swipl/native.h"

#include "support/swipl/watchdog.h"

#include <math.h>

static const Native *current_native;

static bool get_integers(term_t list, GArray *integers) {
    term_t head = PL_new_term_ref(), tail = PL_copy_term_ref(list);
    for (int integer; PL_get_list(tail, head, tail); g_array_append_val(integers, integer))
        if (!PL_get_integer_ex(head, &integer))
            return false;
    return PL_get_nil_ex(tail);
}

static bool unify_numbers(term_t list, const GArray *numbers) {
    term_t head = PL_new_term_ref(), tail = PL_copy_term_ref(list);
    for (guint i = 0; i < numbers->len; i++) {
        double number = g_array_index(numbers, double, i);
        if (!PL_unify_list(tail, head, tail) ||
            !(number == floor(number) ? PL_unify_int64(head, (int64_t)number) : PL_unify_float(head, number)))
            return false;
    }
    return PL_unify_nil(tail);
}

static foreign_t call_native(term_t operation, term_t in, term_t out) {
    g_autoptr(GArray) integers = g_array_new(false, false, sizeof(int));
    g_autoptr(GArray) numbers = g_array_new(false, false, sizeof(double));
    char *name;
    if (!PL_get_chars(operation, &name, CVT_ATOM | CVT_EXCEPTION) || !get_integers(in, integers))
        return FALSE;
    NativeOutcome outcome = current_native
                                ? current_native->call(name, integers, numbers, current_native->context)
                                : NATIVE_REFUSED;
    if (outcome == NATIVE_REFUSED)
        return PL_domain_error(name, in);
    return outcome == NATIVE_TRUE && unify_numbers(out, numbers);
}

static void set_current_native(const Native *native) {
    current_native = native;
    watchdog_set_deadline(native && native->deadline > 0 ? native->deadline : INFINITY);
}

json_t *prolog_request_with(const Native *native, const char *module, const char *name, json_t *argument,
                            GError **error) {
    static bool registered;
    if (!prolog_start(error)) {
        json_decref(argument);
        return nullptr;
    }
    if (!registered)
        registered = PL_register_foreign_in_module("metaphi_foreign", "native", 3, (void *)call_native, 0);
    const Native *previous = current_native;
    set_current_native(native);
    json_t *result = prolog_request(module, name, argument, error);
    set_current_native(previous);
    return result;
}
