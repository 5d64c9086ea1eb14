#include "graph/core/generate.h"

#include "graph/core/igraph_module.h"

#include <math.h>

/* How the edge count follows from a generator's parameters `a` and `b`. */
typedef enum {
    LINEAR,
    B_EDGES,
    B_EDGES_PER_VERTEX,
    PRODUCT,
    LATTICE,
    PAIRS,
    FRACTION_OF_PAIRS,
    UNIT_DISKS
} SizeFormula;

typedef struct {
    const char *name, *parameters;
    SizeFormula size_formula;
} Generator;

static const Generator generators[] = {
#define GENERATOR(name, parameters, size_formula) {#name, parameters, size_formula},
#include "graph/core/generators.def"
#undef GENERATOR
};

static bool is_within_limits(SizeFormula size_formula, double a, double b) {
    double pairs = a * a / 2;
    double edges[] = {[LINEAR] = 3 * a + b,
                      [B_EDGES] = b,
                      [B_EDGES_PER_VERTEX] = a * b,
                      [PRODUCT] = a * b,
                      [LATTICE] = 0,
                      [PAIRS] = pairs,
                      [FRACTION_OF_PAIRS] = pairs * MIN(b, 1),
                      [UNIT_DISKS] = pairs * MIN(G_PI * b * b, 1)};
    double vertices = size_formula == LATTICE                             ? a * b
                      : size_formula == LINEAR || size_formula == PRODUCT ? a + b
                                                                          : a;
    return MAX(a, b) <= MAX_EDGES && vertices <= MAX_VERTICES && edges[size_formula] <= MAX_EDGES;
}

static const Generator *find_generator(const char *specification) {
    size_t length = strcspn(specification, ":");
    for (size_t i = 0; i < G_N_ELEMENTS(generators); i++)
        if (strlen(generators[i].name) == length && g_str_has_prefix(specification, generators[i].name))
            return &generators[i];
    return nullptr;
}

bool is_generator_name(const char *text) {
    return find_generator(text) != nullptr;
}

static bool parse_parameters(const Generator *generator, const char *text, double numbers[2]) {
    bool allows_fraction =
        generator->size_formula == FRACTION_OF_PAIRS || generator->size_formula == UNIT_DISKS;
    for (int i = 0; i < (strchr(generator->parameters, ',') ? 2 : 1); i++) {
        char *end;
        if (*text != ":,"[i] || !(g_ascii_isdigit(text[1]) || text[1] == '.'))
            return false;
        numbers[i] = g_ascii_strtod(text + 1, &end);
        if (numbers[i] != floor(numbers[i]) && !(i == 1 && allows_fraction))
            return false;
        text = end;
    }
    return !*text && numbers[0] >= 1;
}

EdgeList *edge_list_generate(const char *specification, uint64_t seed, GError **error) {
    const Generator *generator = find_generator(specification);
    double numbers[2] = {0};
    if (!generator)
        fail(error, "%s: there is no such generator; use one such as gnm:100,300", specification);
    else if (!parse_parameters(generator, specification + strlen(generator->name), numbers))
        fail(error, "%s: invalid parameters for this generator; write %s:%s", specification, generator->name,
             generator->parameters);
    else if (!is_within_limits(generator->size_formula, numbers[0], numbers[1]))
        fail(error, "%s: past the limit of %d vertices or %d edges; ask for a smaller graph", specification,
             MAX_VERTICES, MAX_EDGES);
    else {
        g_autofree char *cause = nullptr;
        EdgeList *list = get_igraph_module()->generate(generator - generators, numbers, seed, &cause);
        if (!list)
            fail(error, "%s: no such graph (%s); change the parameters in %s:%s", specification, cause,
                 generator->name, generator->parameters);
        return list;
    }
    return nullptr;
}

Graph *graph_generate(uint64_t seed, GError **error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *specification = g_strdup_vprintf(format, values);
    va_end(values);
    EdgeList *list = edge_list_generate(specification, seed, error);
    return list ? graph_new(list) : nullptr;
}
