/* The bottom-up strategy's backend in SWI-Prolog. */
#ifndef METAPHI_ILP_BACKEND_BOTTOM_UP_LANGUAGE_BRIDGE_H
#define METAPHI_ILP_BACKEND_BOTTOM_UP_LANGUAGE_BRIDGE_H

#include "ilp/strategy/bottom_up/language_backend.h"
#include "support/swipl/bridge.h"

typedef struct {
    LanguageBackend backend;
    Bridge *bridge;
} LanguageBridge;

LanguageBridge make_language_bridge(Bridge *bridge);

#endif
