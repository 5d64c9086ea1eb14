/* What the bottom-up strategy needs from a Prolog system. */
#ifndef METAPHI_ILP_STRATEGY_BOTTOM_UP_LANGUAGE_BACKEND_H
#define METAPHI_ILP_STRATEGY_BOTTOM_UP_LANGUAGE_BACKEND_H

#include "support/term/call.h"

typedef struct LanguageBackend LanguageBackend;

struct LanguageBackend {
    TermStore *store;
    Term empty_list;
    Term (*make_atom)(LanguageBackend *backend, const char *name);
    uint32_t (*get_functor)(LanguageBackend *backend, const char *name, size_t arity);

    /* As in Backend. */
    CallStatus (*solve)(LanguageBackend *backend, const BackgroundCall *call, int64_t *inference_count);
    int64_t (*count_received_cells)(LanguageBackend *backend);
    bool (*is_halted)(LanguageBackend *backend);

    /* Checks and measures a program; see candidate.h. Returns NO_TERM after an exception. */
    Term (*submit)(LanguageBackend *backend, Term rules);
};

#endif
