#include "analysis/complexity/classes.h"

#include <math.h>

constexpr int MAX_POWER = 9;

/* In order of growth. */
static const Factor FACTORS[] = {{0, 0}, {0, 1}, {1, 0}, {1, 1}, {2, 0}, {3, 0}};
static const CostTerm CONSTANT = {.kind = TERM_FIXED};

static CostTerm make_term_in_n(double power, int logs) {
    return (CostTerm){.n = {power, logs}};
}

/* Adds the model `leading` + constant, then one model for each non-empty prefix of `lower_terms`. */
static void add_models(GArray *models, CostTerm leading, const CostTerm *lower_terms, int count) {
    Model model = {{leading, CONSTANT}, .count = 2, .leading = 1};
    g_array_append_val(models, model);
    for (int i = 0; i < count; i++) {
        model.terms[model.count++] = lower_terms[i];
        g_array_append_val(models, model);
    }
}

static void add_superpolynomial_models(GArray *models) {
    add_models(models, (CostTerm){.kind = TERM_EXPONENTIAL}, nullptr, 0);
    add_models(models, (CostTerm){.kind = TERM_EXPONENTIAL, .n = {1, 0}}, nullptr, 0);
    add_models(models, (CostTerm){.kind = TERM_EXPONENTIAL, .n = {2, 0}}, nullptr, 0);
    add_models(models, (CostTerm){.kind = TERM_FACTORIAL}, nullptr, 0);
}

GArray *create_one_parameter_models(double slope) {
    GArray *models = g_array_new(false, false, sizeof(Model));
    g_array_append_vals(models, &(Model){{CONSTANT}, .count = 1}, 1);
    add_models(models, make_term_in_n(0, 1), nullptr, 0);
    add_models(models, make_term_in_n(1, 0), (CostTerm[]){make_term_in_n(0, 1)}, 1);
    add_models(models, make_term_in_n(1, 1), (CostTerm[]){make_term_in_n(1, 0)}, 1);
    for (int power = 2; power <= MAX_POWER && power <= slope + 2; power++)
        add_models(models, make_term_in_n(power, 0),
                   (CostTerm[]){make_term_in_n(power - 1, 0),
                                power > 2 ? make_term_in_n(power - 2, 0) : make_term_in_n(1, 1)},
                   2);
    if (slope > 3.2)
        add_superpolynomial_models(models);
    add_models(models, (CostTerm){.kind = TERM_FREE_POWER}, nullptr, 0);
    add_models(models, make_term_in_n(0, 2), nullptr, 0);
    add_models(models, make_term_in_n(0.5, 0), nullptr, 0);
    add_models(models, make_term_in_n(1, 2), (CostTerm[]){make_term_in_n(1, 1)}, 1);
    add_models(models, make_term_in_n(2, 1), (CostTerm[]){make_term_in_n(2, 0)}, 1);
    return models;
}

static int compare_factors(Factor one, Factor other) {
    return one.power != other.power ? (one.power > other.power ? 1 : -1) : one.logs - other.logs;
}

static bool is_bounded_by(const CostTerm *term, const CostTerm *bound) {
    return compare_factors(term->n, bound->n) <= 0 && compare_factors(term->d, bound->d) <= 0;
}

static int count_logarithms(const CostTerm *term) {
    return term->n.logs + term->d.logs;
}

static bool has_at_most_two_factors(const CostTerm *term) {
    return (term->n.power > 0) + (term->d.power > 0) + count_logarithms(term) <= 2;
}

static void add_sum(GArray *models, const CostTerm *leading, int count) {
    static const CostTerm lower_terms[] = {{.n = {1, 0}}, {.d = {1, 0}}, {.n = {1, 0}, .d = {1, 0}}};
    Model model = {{leading[0], leading[count - 1]}, .count = count, .leading = count};
    model.terms[model.count++] = CONSTANT;
    g_array_append_val(models, model);
    /* A grid spans a short range of sizes, on which a logarithmic term plus its lower-order term would fit
     * any slight curvature. */
    if (count > 1 && count_logarithms(&leading[0]) + count_logarithms(&leading[1]) > 0)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(lower_terms); i++)
        for (int j = 0; j < count; j++)
            if (is_bounded_by(&lower_terms[i], &leading[j]) && !is_bounded_by(&leading[j], &lower_terms[i])) {
                model.terms[model.count++] = lower_terms[i];
                break;
            }
    if (model.count > count + 1)
        g_array_append_val(models, model);
}

/* Returns every product of a factor in n and a factor in d, and every sum of two simple products of which
 * neither bounds the other. */
GArray *create_two_parameter_models(void) {
    constexpr int FACTOR_COUNT = G_N_ELEMENTS(FACTORS);
    GArray *models = g_array_new(false, false, sizeof(Model));
    g_array_append_vals(models, &(Model){{CONSTANT}, .count = 1}, 1);
    for (int i = 1; i < FACTOR_COUNT * FACTOR_COUNT; i++) {
        CostTerm pair[2] = {{.n = FACTORS[i / FACTOR_COUNT], .d = FACTORS[i % FACTOR_COUNT]}};
        add_sum(models, pair, 1);
        for (int j = 1; j < i; j++) {
            pair[1] = (CostTerm){.n = FACTORS[j / FACTOR_COUNT], .d = FACTORS[j % FACTOR_COUNT]};
            if (!is_bounded_by(&pair[1], &pair[0]) && has_at_most_two_factors(&pair[0]) &&
                has_at_most_two_factors(&pair[1]))
                add_sum(models, pair, 2);
        }
    }
    return models;
}

static void append_word(GString *name, const char *word) {
    if (name->len && name->str[name->len - 1] != ' ')
        g_string_append_c(name, ' ');
    g_string_append(name, word);
}

static void append_product(GString *name, const CostTerm *term) {
    if (term->n.power == 0.5)
        append_word(name, "sqrt n");
    if (term->n.power >= 1)
        append_word(name, "n");
    if (term->n.power > 1)
        g_string_append_printf(name, "^%.0f", term->n.power);
    if (term->d.power >= 1 && term->n.power == 1)
        g_string_append_c(name, 'd');
    else if (term->d.power >= 1)
        append_word(name, "d");
    if (term->d.power > 1)
        g_string_append_printf(name, "^%.0f", term->d.power);
    if (term->n.logs)
        append_word(name, term->n.logs > 1 ? "log^2 n" : "log n");
    if (term->d.logs)
        append_word(name, "log d");
}

bool format_class_name(const Model *model, char name[CLASS_NAME_SIZE]) {
    const CostTerm *first = &model->terms[0];
    g_autoptr(GString) text = g_string_new(model->leading ? nullptr : "1");
    if (first->kind == TERM_FREE_POWER)
        g_string_printf(text, "n^%.2f", first->shape);
    else if (first->kind != TERM_FIXED)
        g_string_assign(text, first->kind == TERM_EXPONENTIAL ? "c^n" : "n!");
    for (int i = 0; first->kind == TERM_FIXED && i < model->leading; i++)
        append_product(g_string_append(text, i ? " + " : ""), &model->terms[i]);
    g_strlcpy(name, text->str, CLASS_NAME_SIZE);
    return first->kind != TERM_FREE_POWER && (first->n.power >= 1 || first->n.logs < 2);
}

bool is_intermediate_class(const Model *model) {
    Factor factor = model->terms[0].n;
    return factor.power == 0.5 || (factor.power >= 1 && factor.logs > (factor.power < 2));
}
