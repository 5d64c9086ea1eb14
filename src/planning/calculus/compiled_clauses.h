/* Runs the user's simple clauses in C: those that only match terms, look up facts and do small-integer
 * arithmetic. metaphi_clause_compiler.pl selects them. They have no side effects, so a query that needs
 * anything else is aborted and can be repeated in Prolog. */
#ifndef METAPHI_PLANNING_CALCULUS_COMPILED_CLAUSES_H
#define METAPHI_PLANNING_CALCULUS_COMPILED_CLAUSES_H

#include "support/swipl/bridge.h"

typedef struct CompiledClauseCache CompiledClauseCache;
typedef struct SimpleClauses SimpleClauses;

/* Calls metaphi_calculus:`predicate`/2 on `argument`. Returns NO_TERM if there is no answer. */
typedef Term (*PrologQueryFunction)(const char *predicate, Term argument, void *context);

CompiledClauseCache *clause_cache_new(Bridge *bridge, PrologQueryFunction query_prolog, void *context);
void clause_cache_free(CompiledClauseCache *cache);

/* Returns the compiled clauses of `predicate`/2 for calls with the functor of `call`, or nullptr if any of
 * them is not simple. `cache` owns the result. */
SimpleClauses *clause_cache_get_clauses(CompiledClauseCache *cache, const char *predicate, Term call);

/* One answer: the second argument of the clause head, and the ground value of each variable in it. */
typedef struct {
    Term pattern;
    const Term *values;
} ClauseAnswer;

/* Finds the first `max_answers` answers for a call with the ground `arguments`. Returns false if the query
 * must be run in Prolog instead. *answers is valid until `clauses` is run again. */
bool run_simple_clauses(SimpleClauses *clauses, const Term *arguments, size_t max_answers,
                        const ClauseAnswer **answers, size_t *count);

/* Returns `pattern` with variable i replaced by values[i]. */
Term instantiate_compound(TermStore *store, Term pattern, const Term *values);

static inline Term instantiate_pattern(TermStore *store, Term pattern, const Term *values) {
    return !term_is_nonground(pattern)             ? pattern
           : term_get_tag(pattern) == TAG_VARIABLE ? values[term_get_index(pattern)]
                                                   : instantiate_compound(store, pattern, values);
}

#endif
