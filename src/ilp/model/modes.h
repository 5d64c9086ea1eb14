/* The language bias of a task without metarules: types, directions and limits. */
#ifndef METAPHI_ILP_MODEL_MODES_H
#define METAPHI_ILP_MODEL_MODES_H

#include "ilp/model/problem.h"

constexpr int ANY_TYPE = -1;

typedef struct {
    int arity;
    int types[MAX_ARITY];
    bool directed;
    unsigned inputs;             /* bit p: argument p must be bound at the call */
    bool is_joinable;            /* a body may call it, and the memo table answers it */
    bool is_interpreted;         /* a body may call it, but it can reach a head, so only the prover runs it */
    bool is_extensional;         /* it is defined by facts only */
    bool pure;                   /* see metaphi_purity.pl */
    unsigned ground_in_examples; /* of a target; bit p: argument p is ground in every query */
    int max_uses;                /* in one clause */
    bool needs_recursion;        /* only a recursive clause may call it */
} ModeDeclaration;

struct Modes {
    const Problem *problem;
    ModeDeclaration *declarations; /* by symbol; an invented predicate is declared by its first call */
    int *type_limits;              /* by type: the maximum number of such variables in one clause */
    int max_variables, max_body, max_clauses;
    int max_literals; /* of a program */
    int max_arity, type_count;
    int max_inventions;         /* invented predicates in one program */
    bool inherits_declarations; /* an invented predicate has the modes of the head that first calls it */
    bool recursion;
    bool tabling;         /* programs that loop are also tried with tabling */
    bool datalog;         /* every head variable must occur in the body */
    bool has_directions;  /* some predicate is directed, so invented ones are too */
    bool calls_heads;     /* a body may call a learned predicate */
    bool allows_detached; /* a literal may need a variable that is not yet connected to the head */
    bool *is_pairable;    /* by type + 1: one literal can have two variables of that type */
    bool is_all_pure;     /* every predicate that a body may call is pure, so the learned ones are too */
    bool is_separable;    /* non-recursive clauses cover examples independently, so set cover applies */
};

static inline bool is_type_pairable(const Modes *modes, int type) {
    return modes->is_pairable[type + 1];
}

/* Derives the other fields of `modes` from its limits and its declarations' types, inputs and use limits. */
void derive_mode_properties(Problem *problem, Modes *modes);

#endif
