#include "support/swipl/builtin_work.h"

#include <SWI-Prolog.h>
#include <glib.h>
#include <math.h>

/* A traversal looks for a cycle only once it is this long, so that a short one stays independent of the size
 * of the term. The other two limits bound it on shared subterms and on the C stack. */
constexpr int64_t CYCLE_CHECK_STEPS = 1 << 12;
constexpr int64_t MAX_TRAVERSAL_STEPS = 1 << 22;
constexpr int MAX_TRAVERSAL_DEPTH = 1 << 12;

static thread_local BuiltinCounters counters;

BuiltinCounters get_builtin_counters(void) {
    return counters;
}

static int64_t count_elements(term_t list, term_t) {
    size_t length = 0;
    PL_skip_list(list, 0, &length);
    return (int64_t)length;
}

static int64_t count_sort_comparisons(term_t list, term_t) {
    double length = (double)count_elements(list, 0);
    return length > 1 ? (int64_t)ceil(length * log2(length)) : 0;
}

static int64_t get_integer(term_t integer, term_t) {
    int64_t value;
    return PL_is_integer(integer) && PL_get_int64(integer, &value) ? CLAMP(value, 0, INT32_MAX) : 0;
}

/* Advances `rest` by one cell of `list`; `index` cells precede it. False at the end, or on a cyclic list. */
static bool get_next_element(term_t list, int64_t index, term_t element, term_t rest) {
    return (index != CYCLE_CHECK_STEPS || PL_skip_list(list, 0, nullptr) != PL_CYCLIC_TERM) &&
           PL_get_list(rest, element, rest);
}

static int64_t count_skipped_elements(term_t index, term_t list) {
    term_t rest = PL_copy_term_ref(list), element = PL_new_term_ref();
    int64_t count = 0, last = get_integer(index, 0);
    while (count < last && get_next_element(list, count, element, rest))
        count++;
    return count;
}

/* The elements of `list` up to and including the first that unifies with `pattern`. */
static int64_t count_searched_elements(term_t pattern, term_t list) {
    term_t rest = PL_copy_term_ref(list), element = PL_new_term_ref();
    int64_t count = 0;
    for (bool found = false; !found && get_next_element(list, count, element, rest); count++) {
        fid_t frame = PL_open_foreign_frame();
        found = PL_unify(pattern, element);
        PL_discard_foreign_frame(frame);
    }
    return count;
}

static int64_t get_atomic_length(term_t text, unsigned types) {
    size_t length = 0;
    char *narrow;
    pl_wchar_t *wide;
    PL_STRINGS_MARK();
    if (!PL_get_nchars(text, &length, &narrow, types) && !PL_get_wchars(text, &length, &wide, types))
        length = 0;
    PL_STRINGS_RELEASE();
    return (int64_t)length;
}

/* An element of a list counts at least 1, as a character code does. */
static int64_t get_text_length(term_t text) {
    if (!PL_is_pair(text))
        return PL_get_nil(text) ? 0 : get_atomic_length(text, CVT_ATOMIC);
    term_t rest = PL_copy_term_ref(text), element = PL_new_term_ref();
    int64_t total = 0;
    for (int64_t index = 0; get_next_element(text, index, element, rest); index++) {
        int64_t length = get_atomic_length(element, CVT_ATOM | CVT_STRING);
        total += MAX(length, 1);
    }
    return total;
}

static int64_t count_characters(term_t first, term_t second) {
    int64_t first_length = get_text_length(first), second_length = get_text_length(second);
    return MAX(first_length, second_length);
}

/* The text in a sink of format/3, such as atom(Text). */
static int64_t count_written_characters(term_t sink, term_t) {
    term_t text = PL_new_term_ref();
    return PL_get_arg(1, sink, text) ? get_text_length(text) : 0;
}

typedef struct {
    term_t root;
    int64_t steps, elements;
} Traversal;

/* Visits the pairs of subterms in the standard order. Returns false at the first difference or at a limit.
 * Overwrites the references `first` and `second`. Sharing is ignored, so equal terms have equal counts. */
static bool traverse_pair(Traversal *traversal, term_t first, term_t second, int depth) {
    atom_t name, other_name;
    size_t arity, other_arity;
    while (PL_get_compound_name_arity(first, &name, &arity) && arity > 0) {
        if (!PL_get_compound_name_arity(second, &other_name, &other_arity) || name != other_name ||
            arity != other_arity || depth > MAX_TRAVERSAL_DEPTH || ++traversal->steps > MAX_TRAVERSAL_STEPS ||
            (traversal->steps == CYCLE_CHECK_STEPS && !PL_is_acyclic(traversal->root)))
            return false;
        /* A list cell holds one element; any other compound holds one for each argument. */
        bool is_list_cell = PL_is_pair(first), equal = true;
        term_t arguments = PL_new_term_refs(2);
        if (!arguments)
            return false;
        for (size_t index = 1; equal && index < arity; index++) {
            traversal->elements++;
            equal = PL_get_arg(index, first, arguments) && PL_get_arg(index, second, arguments + 1) &&
                    traverse_pair(traversal, arguments, arguments + 1, depth + 1);
        }
        PL_reset_term_refs(arguments);
        if (!equal || !PL_get_arg(arity, first, first) || !PL_get_arg(arity, second, second))
            return false;
        traversal->elements += !is_list_cell;
    }
    /* Variants and unifiable terms are traversed past their variables. */
    return PL_is_variable(first) || PL_is_variable(second) || PL_compare(first, second) == 0;
}

static int64_t count_compared_elements(term_t first, term_t second) {
    Traversal traversal = {.root = first};
    if (PL_is_compound(first))
        traverse_pair(&traversal, PL_copy_term_ref(first), PL_copy_term_ref(second), 0);
    return traversal.elements;
}

static int64_t count_term_elements(term_t term, term_t) {
    return count_compared_elements(term, term);
}

static int64_t count_arguments(term_t term, term_t list) {
    size_t arity;
    if (PL_get_compound_name_arity(term, nullptr, &arity))
        return (int64_t)arity;
    int64_t length = count_elements(list, 0);
    return MAX(length - 1, 0);
}

static int64_t count_nothing(term_t, term_t) {
    return 0;
}

static const struct {
    const char *name;
    int64_t (*count)(term_t, term_t);
} MEASURES[] = {{"comparison", count_compared_elements},
                {"elements", count_elements},
                {"term", count_term_elements},
                {"text", count_characters},
                {"sink", count_written_characters},
                {"search", count_searched_elements},
                {"seek", count_skipped_elements},
                {"sort", count_sort_comparisons},
                {"integer", get_integer},
                {"arguments", count_arguments},
                {"none", count_nothing}};
static atom_t measure_names[G_N_ELEMENTS(MEASURES)];

/* charge(+Measure, +Overhead, ?First, ?Second) adds the measure of the two terms to the work, and Overhead
 * inferences to the overhead. */
static foreign_t charge_work(term_t measure, term_t overhead, term_t first, term_t second) {
    atom_t name;
    int inferences;
    if (!PL_get_atom_ex(measure, &name) || !PL_get_integer_ex(overhead, &inferences))
        return FALSE;
    counters.overhead += inferences;
    for (size_t index = 0; index < G_N_ELEMENTS(MEASURES); index++)
        if (measure_names[index] == name) {
            counters.work += MEASURES[index].count(first, second);
            return !PL_exception(0);
        }
    return PL_domain_error("work_measure", measure);
}

/* builtin_counters(-Work, -Overhead) */
static foreign_t unify_counters(term_t work, term_t overhead) {
    return PL_unify_int64(work, counters.work) && PL_unify_int64(overhead, counters.overhead);
}

void builtin_work_install(void) {
    for (size_t index = 0; index < G_N_ELEMENTS(MEASURES); index++)
        measure_names[index] = PL_new_atom(MEASURES[index].name);
    PL_register_foreign_in_module("metaphi_foreign", "charge", 4, (void *)charge_work, 0);
    PL_register_foreign_in_module("metaphi_foreign", "builtin_counters", 2, (void *)unify_counters, 0);
}
