/* Runs a partly filled sketch on one input. Evaluation is lazy, so a run stops at the first open hole on
 * which the output depends, and a wrong output refutes every filling of the holes that it did not reach. */
#ifndef METAPHI_ILP_STRATEGY_BOTTOM_UP_SKETCH_INTERPRETER_H
#define METAPHI_ILP_STRATEGY_BOTTOM_UP_SKETCH_INTERPRETER_H

#include "ilp/strategy/bottom_up/sketch.h"

typedef enum : uint8_t { SKETCH_FINISHED, SKETCH_NEEDS_HOLE, SKETCH_EXCEEDS_LIMIT } SketchStatus;

typedef struct {
    SketchStatus status;
    int open_hole; /* with SKETCH_NEEDS_HOLE */
    Value outputs; /* with SKETCH_FINISHED */
} SketchResult;

typedef enum : uint8_t {
    RUN_FIRST_ANSWER,
    RUN_ALL_ANSWERS, /* every clause that applies contributes */
    RUN_AUXILIARY,   /* gives the helper's second result in place of the outputs */
} RunMode;

typedef struct SketchInterpreter SketchInterpreter;

SketchInterpreter *create_sketch_interpreter(Language *language);
void free_sketch_interpreter(SketchInterpreter *interpreter);

/* The limit on calls of the helper follows from the size of `inputs`. */
SketchResult run_sketch(SketchInterpreter *interpreter, const Sketch *sketch, const HoleFilling *filling,
                        const Value *inputs, int64_t inference_limit, RunMode mode);

#endif
