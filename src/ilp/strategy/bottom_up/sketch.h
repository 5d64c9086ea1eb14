/* A sketch is a program with holes: an entry procedure for the target, and a helper that may call itself. A
 * procedure's variables are numbered slots, each a parameter, the value of a hole's expression, or a result
 * of a call of the helper. */
#ifndef METAPHI_ILP_STRATEGY_BOTTOM_UP_SKETCH_H
#define METAPHI_ILP_STRATEGY_BOTTOM_UP_SKETCH_H

#include "ilp/strategy/bottom_up/language.h"

constexpr int MAX_SLOTS = 64;
constexpr int MAX_HOLES = 48;
constexpr int MAX_CALLS = 4;
constexpr int MAX_CASES = 5;
constexpr int MAX_HOLE_PARTS = 3;
constexpr int NO_SLOT = -1;

typedef struct {
    int count;
    int8_t items[MAX_SCOPE_VARIABLES];
} SlotList;

typedef enum : uint8_t {
    HOLE_TERM,       /* any expression of the hole's type */
    HOLE_DECREASING, /* an expression that is smaller than `subject` */
    HOLE_BOUNDARY,   /* a test that holds only where one variable is nearly empty or zero */
    HOLE_PIVOT,      /* an integer between its two variables */
    HOLE_TWO_WAY, /* three exclusive tests; the second and the third, if any, make up the first's negation */
    HOLE_NEGATABLE, /* the same, where the branches differ in kind, so that their order matters */
    HOLE_THREE_WAY, /* less, equal and greater */
} HoleKind;

/* A default has size 0, and makes every other choice cost at least 1. */
typedef enum : uint8_t { DEFAULT_NONE, DEFAULT_SUBJECT, DEFAULT_TRUE, DEFAULT_FALSE } HoleDefault;

/* One way to fill a hole. Only the branching holes have several parts. A part that is nullptr is undefined.
 */
typedef struct {
    const Expression *parts[MAX_HOLE_PARTS];
    int rank; /* grows with the size, and then with the position among the choices of that size */
} Choice;

typedef struct {
    STACK_OF(Choice) list;
    bool is_enumerated;
} ChoiceList;

typedef struct {
    HoleKind kind;
    HoleDefault default_choice;
    int type;
    SlotList scope; /* variable v of a choice is slot scope.items[v] */
    int scope_types[MAX_SCOPE_VARIABLES];
    int input_count; /* the first variables are taken apart, so their selectors have size 0 */
    bool is_in_loop; /* it belongs to the helper */
    int subject;     /* a variable */
    ChoiceList choices[MAX_TERM_SIZE + 1]; /* by size */
} Hole;

typedef enum : uint8_t { SLOT_PARAMETER, SLOT_HOLE, SLOT_RESULT, SLOT_SELECTION } SlotSource;

typedef struct {
    SlotSource source;
    uint8_t type;
    uint8_t owner, index; /* a hole and its part, a call and its output, or 0 and a parameter's position */
} SketchSlot;

/* A selection follows five slots: the three parts of a two-way test, its value if the first part holds, and
 * its value if another does. */
constexpr int SELECTION_OPERAND_COUNT = 5;

static inline int get_selection_test(int slot, int part) {
    return slot - SELECTION_OPERAND_COUNT + part;
}

static inline int get_selected_value(int slot, int part) {
    return part == 0 ? slot - 2 : slot - 1;
}

/* A clause, which applies if all of its slots are defined. */
typedef struct {
    SlotList conditions, outputs;
} Case;

typedef struct {
    int parameter_count, slot_count, call_count, case_count;
    SketchSlot slots[MAX_SLOTS];
    SlotList call_arguments[MAX_CALLS];
    Case cases[MAX_CASES];
} Procedure;

typedef struct {
    Procedure entry, helper;
    int hole_count;
    Hole holes[MAX_HOLES];
    unsigned traversed_mask; /* as in its schema */
    /* With two calls, their decreasing holes must get different choices; in increasing rank if the calls are
     * alike. */
    int descent_holes[2];
    bool are_calls_symmetric;
    bool recurses_twice;
    const Operator *auxiliary; /* as in its schema */
    int auxiliary_slot;        /* of the entry, which must equal it */
} Sketch;

/* The choice for each hole; nullptr while it is open. */
typedef struct {
    const Choice *choices[MAX_HOLES];
} HoleFilling;

#endif
