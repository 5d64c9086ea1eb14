#include "support/swipl/json.h"

#include <glib.h>
#include <math.h>
#include <string.h>

static bool unify_array(term_t term, json_t *array) {
    term_t list = PL_copy_term_ref(term), item = PL_new_term_ref();
    for (size_t index = 0; index < json_array_size(array); index++)
        if (!PL_unify_list(list, item, list) || !unify_json(item, json_array_get(array, index)))
            return false;
    bool unified = PL_unify_nil(list);
    PL_reset_term_refs(list);
    return unified;
}

static bool unify_object(term_t term, json_t *object) {
    size_t size = json_object_size(object), count = 0;
    term_t dict = PL_new_term_refs((int)size + 1), values = dict + 1;
    g_autofree atom_t *keys = g_new(atom_t, size + 1);
    bool unified = true;
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        keys[count] = PL_new_atom_mbchars(REP_UTF8, (size_t)-1, key);
        unified = unified && unify_json(values + count, value);
        count++;
    }
    unified = unified && PL_put_dict(dict, 0, size, keys, values) == TRUE && PL_unify(term, dict);
    for (size_t index = 0; index < count; index++)
        PL_unregister_atom(keys[index]);
    PL_reset_term_refs(dict);
    return unified;
}

bool unify_json(term_t term, json_t *value) {
    switch (value ? json_typeof(value) : JSON_NULL) {
    case JSON_OBJECT:
        return unify_object(term, value);
    case JSON_ARRAY:
        return unify_array(term, value);
    case JSON_STRING:
        return PL_unify_chars(term, PL_STRING | REP_UTF8, json_string_length(value),
                              json_string_value(value));
    case JSON_INTEGER:
        return PL_unify_int64(term, json_integer_value(value));
    case JSON_REAL:
        return PL_unify_float(term, json_real_value(value));
    default:
        return PL_unify_atom_chars(term, json_is_true(value)    ? "true"
                                         : json_is_false(value) ? "false"
                                                                : "null");
    }
}

/* Avoids BUF_MALLOC: for a long non-ASCII term it returns a pointer that cannot be freed. */
static json_t *text_to_json(term_t term) {
    char *text;
    size_t length;
    json_t *value = nullptr;
    PL_STRINGS_MARK();
    if (PL_get_nchars(term, &length, &text, CVT_ATOM | CVT_STRING | CVT_WRITEQ | REP_UTF8))
        value = json_stringn(text, length);
    PL_STRINGS_RELEASE();
    return value ? value : json_null();
}

static json_t *atom_to_json(term_t term) {
    char *name;
    if (!PL_get_atom_chars(term, &name))
        return text_to_json(term);
    return !strcmp(name, "true")    ? json_true()
           : !strcmp(name, "false") ? json_false()
           : !strcmp(name, "null")  ? json_null()
                                    : text_to_json(term);
}

static json_t *list_to_json(term_t term) {
    json_t *array = json_array();
    term_t list = PL_copy_term_ref(term), item = PL_new_term_ref();
    while (PL_get_list(list, item, list))
        json_array_append_new(array, term_to_json(item));
    PL_reset_term_refs(list);
    return array;
}

/* A dict is a compound of its tag, then each value followed by its key. */
static json_t *dict_to_json(term_t term) {
    json_t *object = json_object();
    term_t value = PL_new_term_refs(2), key = value + 1;
    char *name;
    for (size_t index = 2; PL_get_arg(index, term, value) && PL_get_arg(index + 1, term, key); index += 2)
        if (PL_get_chars(key, &name, CVT_ATOMIC | REP_UTF8 | BUF_MALLOC)) {
            json_object_set_new(object, name, term_to_json(value));
            PL_free(name);
        }
    PL_reset_term_refs(value);
    return object;
}

json_t *term_to_json(term_t term) {
    int64_t integer;
    double real;
    if (PL_is_integer(term) && PL_get_int64(term, &integer))
        return json_integer(integer);
    if (PL_is_number(term))
        return PL_get_float(term, &real) && isfinite(real) ? json_real(real) : json_null();
    if (PL_skip_list(term, 0, nullptr) == PL_LIST)
        return list_to_json(term);
    if (PL_is_dict(term))
        return dict_to_json(term);
    return PL_is_atom(term) ? atom_to_json(term) : text_to_json(term);
}
