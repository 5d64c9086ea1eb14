#include "graph/heuristics/theory.h"

#include "support/util/atoms.h"

#include <string.h>

static const char *const predicate_names[] = {"win", "success", "better",  "best",
                                              "add", "speedup", "quicken", "accelerate"};

/* Formats the atom of `sentence`, with `instance` as the text of its instance number. */
static char *format_atom_with_instance(TheorySentence sentence, const char *instance) {
    g_autofree char *heuristic = quote_prolog_atom(sentence.heuristic);
    g_autofree char *other = sentence.other ? quote_prolog_atom(sentence.other) : nullptr;
    const char *name = predicate_names[sentence.predicate];
    return sentence.instance ? g_strdup_printf("%s(%s, t(%s, %s))", name, heuristic, other, instance)
           : other           ? g_strdup_printf("%s(%s, %s)", name, heuristic, other)
                             : g_strdup_printf("%s(%s)", name, heuristic);
}

static char *format_atom(TheorySentence sentence) {
    g_autofree char *instance = g_strdup_printf("%d", sentence.instance);
    return format_atom_with_instance(sentence, instance);
}

static char *format_literal(TheorySentence sentence, char *atom) {
    g_autofree char *owned = atom;
    return g_strdup_printf(sentence.holds ? "%s" : "neg(%s)", owned);
}

static char *format_conjecture(const char *best) {
    g_autofree char *atom = quote_prolog_atom(best);
    return g_strdup_printf("neg(better(F, %s)) :- dif(F, %s)", atom, atom);
}

static void free_revision(void *data) {
    TheoryRevision *revision = data;
    g_free(revision->observation);
    g_ptr_array_unref(revision->added);
    g_ptr_array_unref(revision->removed);
    g_free(revision);
}

Theory *theory_new(void) {
    Theory *theory = g_new(Theory, 1);
    *theory = (Theory){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                       g_ptr_array_new_with_free_func(free_revision), g_string_chunk_new(1024)};
    return theory;
}

void theory_free(Theory *theory) {
    g_hash_table_unref(theory->literals);
    g_ptr_array_unref(theory->history);
    g_string_chunk_free(theory->names);
    g_free(theory);
}

static bool contains_sentence(const Theory *theory, TheorySentence sentence) {
    g_autofree char *atom = format_atom(sentence);
    const TheorySentence *known = g_hash_table_lookup(theory->literals, atom);
    return known && known->holds == sentence.holds;
}

bool theory_entails(const Theory *theory, TheorySentence sentence) {
    return contains_sentence(theory, sentence) ||
           (sentence.predicate == PREDICATE_BETTER && !sentence.holds &&
            !g_str_equal(sentence.heuristic, sentence.other) &&
            contains_sentence(theory, (TheorySentence){PREDICATE_BEST, true, .heuristic = sentence.other}));
}

static void log_sentence(GPtrArray *log, TheorySentence sentence) {
    g_ptr_array_add(log, format_literal(sentence, format_atom(sentence)));
    if (sentence.predicate == PREDICATE_BEST && sentence.holds)
        g_ptr_array_add(log, format_conjecture(sentence.heuristic));
}

static bool retract_sentence(Theory *theory, TheoryRevision *revision, TheorySentence sentence) {
    if (!contains_sentence(theory, sentence))
        return false;
    g_autofree char *atom = format_atom(sentence);
    log_sentence(revision->removed, sentence);
    return g_hash_table_remove(theory->literals, atom);
}

/* Adds `sentence` and retracts its negation, so Γ never holds both. */
static void add_sentence(Theory *theory, TheoryRevision *revision, TheorySentence sentence) {
    TheorySentence negation = sentence;
    negation.holds = !sentence.holds;
    retract_sentence(theory, revision, negation);
    sentence.heuristic = g_string_chunk_insert_const(theory->names, sentence.heuristic);
    sentence.other = sentence.other ? g_string_chunk_insert_const(theory->names, sentence.other) : nullptr;
    log_sentence(revision->added, sentence);
    g_hash_table_insert(theory->literals, format_atom(sentence), g_memdup2(&sentence, sizeof sentence));
}

void theory_observe(Theory *theory, TheorySentence sentence) {
    static const int rules[] = {[PREDICATE_WIN] = 1,     [PREDICATE_SUCCESS] = 1,   [PREDICATE_BETTER] = 1,
                                [PREDICATE_BEST] = 2,    [PREDICATE_ADD] = 5,       [PREDICATE_SPEEDUP] = 6,
                                [PREDICATE_QUICKEN] = 6, [PREDICATE_ACCELERATE] = 6};
    if (theory_entails(theory, sentence))
        return;
    TheoryRevision *revision = g_new(TheoryRevision, 1);
    *revision = (TheoryRevision){
        sentence.predicate, rules[sentence.predicate], format_literal(sentence, format_atom(sentence)),
        g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(theory->history, revision);
    add_sentence(theory, revision, sentence);
    if (sentence.predicate == PREDICATE_BEST && !sentence.holds)
        revision->rule = 3;
    if (sentence.predicate == PREDICATE_BETTER && sentence.holds &&
        retract_sentence(theory, revision,
                         (TheorySentence){PREDICATE_BEST, true, .heuristic = sentence.other}))
        revision->rule = 4;
    if (sentence.predicate == PREDICATE_ADD && sentence.holds)
        add_sentence(theory, revision,
                     (TheorySentence){PREDICATE_ACCELERATE, true, .heuristic = sentence.heuristic});
    if (sentence.predicate == PREDICATE_ACCELERATE && !sentence.holds && revision->removed->len)
        revision->rule = 7;
}

/* Orders positive sentences first, and general before specific. The instances of one subspace compare
 * equal. */
static int compare_ignoring_instance(const TheorySentence *one, const TheorySentence *other) {
    static const int ranks[] = {[PREDICATE_BEST] = 0,   [PREDICATE_ACCELERATE] = 1, [PREDICATE_ADD] = 2,
                                [PREDICATE_BETTER] = 3, [PREDICATE_SUCCESS] = 4,    [PREDICATE_QUICKEN] = 5,
                                [PREDICATE_WIN] = 6,    [PREDICATE_SPEEDUP] = 7};
    int order = other->holds - one->holds;
    order = order ? order : ranks[one->predicate] - ranks[other->predicate];
    order = order ? order : strcmp(one->heuristic, other->heuristic);
    return order ? order : g_strcmp0(one->other, other->other);
}

static int compare_sentences(const void *left, const void *right) {
    int order = compare_ignoring_instance(left, right);
    return order ? order
                 : ((const TheorySentence *)left)->instance - ((const TheorySentence *)right)->instance;
}

/* Writes one clause starting at `first`, and returns the first sentence that the clause does not cover. */
static const GList *write_clause(GString *text, const GList *first) {
    const TheorySentence *sentence = first->data;
    g_autofree char *head = format_literal(*sentence, format_atom_with_instance(*sentence, "I"));
    const GList *next = first->next;
    g_string_append(text, head);
    if (sentence->instance) {
        g_string_append_printf(text, " :- member(I, [%d", sentence->instance);
        for (; next && compare_ignoring_instance(sentence, next->data) == 0; next = next->next)
            g_string_append_printf(text, ",%d", ((const TheorySentence *)next->data)->instance);
        g_string_append(text, "])");
    }
    g_string_append(text, ".\n");
    if (sentence->predicate == PREDICATE_BEST && sentence->holds) {
        g_autofree char *conjecture = format_conjecture(sentence->heuristic);
        g_string_append_printf(text, "%s.\n", conjecture);
    }
    return next;
}

char *theory_format(const Theory *theory) {
    GString *text =
        g_string_new(":- dynamic best/1, accelerate/1, add/1, better/2, success/2, quicken/2, win/2, "
                     "speedup/2, neg/1.\n:- discontiguous best/1, neg/1.\n");
    g_autoptr(GList) sentences = g_list_sort(g_hash_table_get_values(theory->literals), compare_sentences);
    for (const GList *next = sentences; next;)
        next = write_clause(text, next);
    return g_string_free(text, false);
}
