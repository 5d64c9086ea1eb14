/* Luan and Li's theory Γ of the facts and conjectures about heuristics, and the inductive rules that revise Γ
 * after each observation. Γ holds ground literals and, for each best(f), the conjecture that nothing is
 * better than f. A theory owns all of its strings. */
#ifndef METAPHI_GRAPH_HEURISTICS_THEORY_H
#define METAPHI_GRAPH_HEURISTICS_THEORY_H

#include <glib.h>

typedef enum {
    PREDICATE_WIN,
    PREDICATE_SUCCESS,
    PREDICATE_BETTER,
    PREDICATE_BEST,
    PREDICATE_ADD,
    PREDICATE_SPEEDUP,
    PREDICATE_QUICKEN,
    PREDICATE_ACCELERATE
} TheoryPredicate;

typedef struct {
    TheoryPredicate predicate;
    bool holds;
    const char *heuristic;
    const char *other; /* the competitor in better/2, or a subspace; nullptr for unary predicates */
    int instance;      /* for win/2 and speedup/2: the 1-based trial number in the subspace */
} TheorySentence;

/* An observation that Γ did not entail, with the clauses that it added and removed, as Prolog text. */
typedef struct {
    TheoryPredicate predicate;
    int rule;
    char *observation;
    GPtrArray *added, *removed;
} TheoryRevision;

typedef struct {
    GHashTable *literals; /* atom text -> TheorySentence */
    GPtrArray *history;   /* of TheoryRevision */
    GStringChunk *names;
} Theory;

Theory *theory_new(void);
void theory_free(Theory *theory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Theory, theory_free)

bool theory_entails(const Theory *theory, TheorySentence sentence);
void theory_observe(Theory *theory, TheorySentence sentence);

/* Returns Γ as a Prolog program, with neg/1 for negation. The caller frees the result. */
char *theory_format(const Theory *theory);

#endif
