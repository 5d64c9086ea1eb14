/* The rows of constants.def and options.def as C constants. */
#ifndef METAPHI_ILP_MODEL_OPTIONS_H
#define METAPHI_ILP_MODEL_OPTIONS_H

#include <stdint.h>

enum {
#define CONSTANT(name, value) name = (value),
#include "ilp/model/constants.def"
#undef CONSTANT
};

#define PRUNING_SWITCH(constant, name)
#define OPTION(name, value) constexpr auto name = value; /* NOLINT(bugprone-macro-parentheses) */
#include "ilp/model/options.def"
#undef OPTION
#undef PRUNING_SWITCH

typedef enum {
#define PRUNING_SWITCH(constant, name) RULE_##constant,
#define OPTION(name, value)
#include "ilp/model/options.def"
#undef OPTION
#undef PRUNING_SWITCH
    PRUNING_SWITCH_COUNT
} PruningSwitch;

#endif
