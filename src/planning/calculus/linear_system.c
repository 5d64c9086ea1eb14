#include "planning/calculus/linear_system.h"

#include "support/util/heap.h"

/* A smaller probability of leaving a cycle is lost in the rounding error of the probability of staying. */
constexpr double MIN_PIVOT = 1e-14;

/* 256 MiB of coefficients. */
constexpr int MAX_COEFFICIENTS = 1 << 24;

static inline bool is_lower_unknown(const uint32_t *one, const uint32_t *other) {
    return *one < *other;
}
DEFINE_HEAP(UnknownHeap, unknown_heap, uint32_t, is_lower_unknown)

typedef struct {
    LinearSystem reduced; /* upper triangular: each row refers to later unknowns only */
    double *weights;      /* of the current row, by unknown; 0 for unknowns not in `nonzero` */
    UnknownHeap nonzero;
    double constant;
    int64_t *tick_budget;
} Elimination;

static size_t get_row_start(const LinearSystem *system, uint32_t row) {
    return row ? system->rows.items[row - 1].end : 0;
}

static void add_scaled_row(Elimination *elimination, const LinearSystem *system, uint32_t row,
                           double factor) {
    size_t start = get_row_start(system, row), end = system->rows.items[row].end;
    elimination->constant += factor * system->rows.items[row].constant;
    for (size_t index = start; index < end; index++) {
        SparseCoefficient coefficient = system->coefficients.items[index];
        if (elimination->weights[coefficient.unknown] == 0 && factor * coefficient.weight > 0)
            unknown_heap_push(&elimination->nonzero, coefficient.unknown);
        elimination->weights[coefficient.unknown] += factor * coefficient.weight;
    }
    *elimination->tick_budget -= (int64_t)(end - start);
}

static SystemStatus eliminate_row(Elimination *elimination, const LinearSystem *system, uint32_t row) {
    LinearSystem *reduced = &elimination->reduced;
    double pivot = 1;
    elimination->constant = 0;
    add_scaled_row(elimination, system, row, 1);
    while (elimination->nonzero.count && pivot > MIN_PIVOT) {
        uint32_t unknown = unknown_heap_pop(&elimination->nonzero);
        double weight = elimination->weights[unknown];
        elimination->weights[unknown] = 0;
        if (unknown < row)
            add_scaled_row(elimination, reduced, unknown, weight);
        else if (unknown == row)
            pivot -= weight;
        else
            stack_push(reduced->coefficients, (SparseCoefficient){unknown, weight / pivot});
    }
    if (pivot <= MIN_PIVOT)
        return SYSTEM_DIVERGES;
    reduced->rows.items[reduced->rows.count++] =
        (EquationRow){elimination->constant / pivot, reduced->coefficients.count};
    return *elimination->tick_budget < 0 || reduced->coefficients.count > MAX_COEFFICIENTS ? SYSTEM_TOO_DENSE
                                                                                           : SYSTEM_SOLVED;
}

static void substitute_back(const LinearSystem *reduced, double *solution) {
    for (uint32_t row = reduced->rows.count; row-- > 0;) {
        solution[row] = reduced->rows.items[row].constant;
        for (size_t index = get_row_start(reduced, row); index < reduced->rows.items[row].end; index++)
            solution[row] += reduced->coefficients.items[index].weight *
                             solution[reduced->coefficients.items[index].unknown];
    }
}

SystemStatus linear_system_solve(const LinearSystem *system, int64_t *tick_budget, double *solution) {
    g_autofree double *weights = g_new0(double, system->rows.count);
    Elimination elimination = {.weights = weights, .tick_budget = tick_budget};
    elimination.reduced.rows.items = g_new0(EquationRow, system->rows.count);
    SystemStatus status = SYSTEM_SOLVED;
    for (uint32_t row = 0; row < system->rows.count && status == SYSTEM_SOLVED; row++)
        status = eliminate_row(&elimination, system, row);
    if (status == SYSTEM_SOLVED)
        substitute_back(&elimination.reduced, solution);
    linear_system_clear(&elimination.reduced);
    g_free(elimination.nonzero.items);
    return status;
}

void linear_system_clear(LinearSystem *system) {
    g_free(system->rows.items);
    g_free(system->coefficients.items);
}
