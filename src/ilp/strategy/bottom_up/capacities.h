/* The sizes of the bottom-up strategy's fixed arrays. Its tuning constants are in ilp/model/options.def. */
#ifndef METAPHI_ILP_STRATEGY_BOTTOM_UP_CAPACITIES_H
#define METAPHI_ILP_STRATEGY_BOTTOM_UP_CAPACITIES_H

constexpr int MAX_OPERATOR_ARITY = 4; /* for inputs, and again for outputs */
constexpr int MAX_SCOPE_VARIABLES = 14;
constexpr int MAX_BANK_ROWS = 64; /* a set of rows is one uint64_t */
constexpr int MAX_ANSWER_COUNT = 256;
constexpr int MAX_DIVERGENT_INPUTS = 8;
constexpr int MAX_TERM_SIZE = 5;
constexpr int MAX_SKETCH_FRAMES = 4000;
constexpr int MAX_COVER_INPUTS = 256;
constexpr int MAX_COVER_CLAUSES = 6;

#endif
