#include "ilp/strategy/bottom_up/sketch_search.h"

#include "ilp/strategy/bottom_up/hole_choices.h"
#include "ilp/strategy/bottom_up/sketch_builder.h"
#include "ilp/strategy/bottom_up/sketch_interpreter.h"
#include "ilp/strategy/bottom_up/sketch_rules.h"
#include "ilp/strategy/bottom_up/value.h"

typedef struct {
    Sketch *sketch;
    Schema schema;
    int next_size;
    int64_t spent_ticks, last_iteration_ticks;
} SketchProgress;

typedef struct {
    Language *language;
    const SketchSearchOptions *options;
    ChoiceSource *choices;
    SketchInterpreter *interpreter;
    InputList inputs; /* with the counterexamples so far */
    int64_t probe_inference_count;

    Sketch *sketch;
    HoleFilling filling;
    size_t refuting_index;
    int64_t iteration_tick_limit, enumeration_ticks;
} SketchSearch;

static bool meets_expectation(const Language *language, const LabelledInput *input, Value outputs) {
    if (input->expectation == EXPECT_ALL)
        return outputs == input->outputs;
    return is_subset(language, input->outputs, outputs) == (input->expectation == EXPECT_SOME);
}

static bool is_too_costly(SketchSearch *search) {
    const LabelledInput *probe = search->options->probe;
    return probe && run_sketch(search->interpreter, search->sketch, &search->filling, probe->inputs,
                               (int64_t)(MAX_PROBE_COST_RATIO * (double)search->probe_inference_count),
                               RUN_FIRST_ANSWER)
                            .status == SKETCH_EXCEEDS_LIMIT;
}

/* The search takes a function's first answer, but Prolog can backtrack into a wrong one, or into a loop. */
static bool fails_on_backtracking(SketchSearch *search) {
    if (search->options->is_relational || search->language->target.output_count == 0)
        return false;
    for (size_t index = 0; index < MIN(search->inputs.count, BACKTRACKED_INPUT_COUNT); index++) {
        SketchResult result =
            run_sketch(search->interpreter, search->sketch, &search->filling,
                       search->inputs.items[index].inputs, RUN_INFERENCE_LIMIT, RUN_ALL_ANSWERS);
        if (result.status == SKETCH_EXCEEDS_LIMIT ||
            (result.status == SKETCH_FINISHED && is_set(search->language, result.outputs)))
            return true;
    }
    return false;
}

static void submit_filling(SketchSearch *search) {
    Language *language = search->language;
    Verdict verdict = submit_program(language, make_sketch_rules(language, search->sketch, &search->filling));
    search->probe_inference_count = verdict.probe_inference_count;
    if (verdict.has_counterexample)
        stack_push(search->inputs, verdict.counterexample);
    if (verdict.is_sufficient)
        language->tick_limit =
            MIN(language->tick_limit,
                MAX(search->options->probe ? MIN_IMPROVEMENT_TICKS : 0, language->tick_count * 3 / 2) +
                    (language->target.output_count ? EXTRA_FUNCTION_TICKS : EXTRA_TEST_TICKS));
}

static void check_inputs(SketchSearch *search, size_t first_index, int remaining_size);

static bool is_iteration_over(const SketchSearch *search) {
    return search->language->tick_count - search->enumeration_ticks > search->iteration_tick_limit ||
           is_out_of_time(search->language);
}

static bool has_redundant_descents(const SketchSearch *search) {
    const Sketch *sketch = search->sketch;
    const Choice *first = search->filling.choices[sketch->descent_holes[0]];
    const Choice *second = search->filling.choices[sketch->descent_holes[1]];
    return sketch->recurses_twice && first && second &&
           (sketch->are_calls_symmetric ? first->rank >= second->rank : first->rank == second->rank);
}

static void fill_hole(SketchSearch *search, int hole_index, size_t input_index, int remaining_size) {
    Language *language = search->language;
    Hole *hole = &search->sketch->holes[hole_index];
    for (int size = 0; size <= MIN(remaining_size, MAX_TERM_SIZE); size++) {
        int64_t start_ticks = language->tick_count;
        enumerate_choices(search->choices, hole, size);
        search->enumeration_ticks += language->tick_count - start_ticks;
        for (size_t index = 0; index < hole->choices[size].list.count; index++) {
            if (is_iteration_over(search))
                break;
            search->filling.choices[hole_index] = &hole->choices[size].list.items[index];
            if (!has_redundant_descents(search))
                check_inputs(search, input_index, remaining_size - size);
        }
    }
    search->filling.choices[hole_index] = nullptr;
}

/* With an auxiliary specification, the first checks are of that, on the first inputs. */
static size_t count_auxiliary_checks(const SketchSearch *search) {
    return search->sketch->auxiliary ? MIN(search->inputs.count, AUXILIARY_INPUT_COUNT) : 0;
}

static SketchResult run_check(SketchSearch *search, size_t index, bool *is_refuted) {
    const Sketch *sketch = search->sketch;
    size_t auxiliary_count = count_auxiliary_checks(search);
    LabelledInput input = search->inputs.items[index < auxiliary_count ? index : index - auxiliary_count];
    RunMode mode = search->options->is_relational ? RUN_ALL_ANSWERS : RUN_FIRST_ANSWER;
    if (index < auxiliary_count) {
        mode = RUN_AUXILIARY;
        input.outputs = apply_operator(search->language, sketch->auxiliary,
                                       &input.inputs[__builtin_ctz(sketch->traversed_mask)]);
        input.expectation = EXPECT_SOME;
    }
    SketchResult result =
        run_sketch(search->interpreter, sketch, &search->filling, input.inputs, RUN_INFERENCE_LIMIT, mode);
    *is_refuted =
        result.status == SKETCH_EXCEEDS_LIMIT ||
        (result.status == SKETCH_FINISHED && !meets_expectation(search->language, &input, result.outputs));
    return result;
}

/* Neighbouring fillings tend to fail on the same input, so the last one that refuted any is tried out of
 * turn. */
static bool is_refuted_again(SketchSearch *search, size_t index) {
    bool is_refuted = false;
    if (search->refuting_index > index)
        run_check(search, search->refuting_index, &is_refuted);
    return is_refuted;
}

/* The checks before `first_index` have passed. A filling with size to spare belongs to an earlier iteration.
 */
static void check_inputs(SketchSearch *search, size_t first_index, int remaining_size) {
    for (size_t index = first_index; index < count_auxiliary_checks(search) + search->inputs.count; index++) {
        if (index == first_index + 1 && is_refuted_again(search, index))
            return;
        bool is_refuted;
        SketchResult result = run_check(search, index, &is_refuted);
        if (result.status == SKETCH_NEEDS_HOLE)
            fill_hole(search, result.open_hole, index, remaining_size);
        if (is_refuted && index > first_index && index < MAX_REFUTING_INDEX)
            search->refuting_index = index;
        if (is_refuted || result.status == SKETCH_NEEDS_HOLE)
            return;
    }
    if (remaining_size == 0 && !fails_on_backtracking(search) && !is_too_costly(search))
        submit_filling(search);
}

static void run_iteration(SketchSearch *search, SketchProgress *progress) {
    Language *language = search->language;
    int64_t start_ticks = language->tick_count;
    search->sketch = progress->sketch;
    search->enumeration_ticks = 0;
    search->refuting_index = 0;
    search->iteration_tick_limit = start_ticks + MIN_ITERATION_TICKS +
                                   MAX_OVERRUN_FACTOR * SIZE_GROWTH_FACTOR * progress->last_iteration_ticks;
    check_inputs(search, 0, progress->next_size);
    bool is_complete = !is_iteration_over(search);
    progress->next_size += is_complete;
    /* Term banks are shared, so the sketch that happens to extend one pays only a part. */
    progress->last_iteration_ticks = language->tick_count - start_ticks - search->enumeration_ticks;
    progress->spent_ticks += progress->last_iteration_ticks + search->enumeration_ticks / 4;
    if (!is_complete)
        progress->last_iteration_ticks /= MAX_OVERRUN_FACTOR;
}

/* Returns the sketch whose weighted time would be least after its next iteration, or nullptr. */
static SketchProgress *choose_sketch(SketchProgress *sketches, size_t count) {
    SketchProgress *chosen = nullptr;
    int64_t least_ticks = INT64_MAX;
    for (SketchProgress *progress = sketches; progress < sketches + count; progress++) {
        int64_t ticks = progress->schema.weight *
                        (progress->spent_ticks + SIZE_GROWTH_FACTOR * progress->last_iteration_ticks);
        if (progress->next_size <= MAX_SKETCH_SIZE && ticks < least_ticks) {
            least_ticks = ticks;
            chosen = progress;
        }
    }
    return chosen;
}

void search_sketches(Language *language, const SketchSearchOptions *options) {
    SketchSearch search = {
        language, options, create_choice_source(language, options->pool, options->seed, options->probe),
        create_sketch_interpreter(language), .probe_inference_count = options->probe_inference_count};
    for (size_t index = 0; index < options->inputs->count; index++)
        stack_push(search.inputs, options->inputs->items[index]);
    SchemaList schemas = list_schemas(language, options->pool->is_inductive_type);
    STACK_OF(SketchProgress) sketches = {};
    for (size_t index = 0; index < schemas.count; index++) {
        Sketch *sketch = build_sketch(&language->target, &schemas.items[index]);
        if (sketch)
            stack_push(sketches, (SketchProgress){.sketch = sketch, .schema = schemas.items[index]});
    }

    for (SketchProgress *progress;
         !is_out_of_time(language) && (progress = choose_sketch(sketches.items, sketches.count));)
        run_iteration(&search, progress);

    for (size_t index = 0; index < sketches.count; index++) {
        free_sketch(sketches.items[index].sketch);
    }
    g_free(sketches.items);
    g_free(schemas.items);
    g_free(search.inputs.items);
    free_sketch_interpreter(search.interpreter);
    free_choice_source(search.choices);
}
