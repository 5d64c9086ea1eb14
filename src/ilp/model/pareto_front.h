/* The solutions found so far: for each size that improves on the smaller ones, the cheapest program of that
 * size. If several solutions are requested, the cheapest that behave differently are kept too. */
#ifndef METAPHI_ILP_MODEL_PARETO_FRONT_H
#define METAPHI_ILP_MODEL_PARETO_FRONT_H

#include <glib.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>

/* Compared lexicographically; lower is better. */
typedef struct {
    int description_length; /* 0 without noise */
    double cost;
    uint64_t tie_key; /* depends only on the program, so ties break alike in every process */
} Score;

static const Score NO_BOUND = {INT_MAX, INFINITY, 0};

/* Returns the sign of the difference between `one` and `other`, ignoring their tie keys. */
static inline int compare_scores(Score one, Score other) {
    return one.description_length != other.description_length
               ? (one.description_length > other.description_length ? 1 : -1)
               : (one.cost > other.cost) - (one.cost < other.cost);
}

static inline bool score_beats(Score score, Score bound) {
    int sign = compare_scores(score, bound);
    return sign < 0 || (sign == 0 && score.tie_key < bound.tie_key);
}

typedef struct {
    Score score;
    int size, clause_count;
    bool is_tabled;
    double seconds;
    uint64_t behaviour;     /* equal for programs that answer alike */
    int max_cost_example;   /* the positive that costs most */
    int64_t max_inferences; /* of one example */
    GBytes *program;        /* see Backend.pack_program */
} Solution;

typedef struct {
    bool is_size_objective;
    size_t solution_count;
    GArray *solutions; /* smallest first */
    GArray *top_k;     /* cheapest first; empty unless `solution_count` > 1 */
} ParetoFront;

void pareto_front_init(ParetoFront *front, bool is_size_objective, size_t solution_count);
void pareto_front_clear(ParetoFront *front);

/* Returns true if `solution` entered `front->solutions`. Takes its own reference to the program. */
bool pareto_front_offer(ParetoFront *front, Solution solution);

/* Removes the solutions that are larger than `max_size`. */
void pareto_front_trim(ParetoFront *front, int max_size);

/* Returns the score that a program of `size` must beat. */
Score pareto_front_get_bound(const ParetoFront *front, int size);

/* Returns the cheapest solution, or nullptr. */
const Solution *pareto_front_get_best(const ParetoFront *front);

/* Returns INT_MAX if the front is empty. */
int pareto_front_get_min_size(const ParetoFront *front);

/* Replaces the solutions by those that pareto_front_pack wrote at `bytes`, and returns the end of them. */
void pareto_front_pack(const ParetoFront *front, bool includes_programs, GByteArray *bytes);
const char *pareto_front_unpack(ParetoFront *front, const char *bytes);

/* An array of Solution that holds a reference to each program. */
GArray *solution_array_new(void);
void solution_array_append(GArray *solutions, Solution solution);
void solution_array_pack(const GArray *solutions, bool includes_programs, GByteArray *bytes);
const char *solution_array_unpack(GArray *solutions, const char *bytes);

static inline const Solution *get_solution(const GArray *solutions, guint index) {
    return &g_array_index(solutions, Solution, index);
}

#endif
