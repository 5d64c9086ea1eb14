/* Accessors for learned programs as JSON, and the figures that the reports of `learn` and `compare` share. A
 * program is an object that may have `complexity` (see analysis/compare/post_analysis.h), `improvements` and
 * `proof`. */
#ifndef METAPHI_ILP_FRONTEND_REPORT_FIGURES_H
#define METAPHI_ILP_FRONTEND_REPORT_FIGURES_H

#include "support/report/plot.h"

/* Returns nullptr if the value of `key` is not a string. */
const char *get_string_field(const json_t *object, const char *key);
/* Returns NaN if the value of `key` is not a number. */
double get_number_field(const json_t *object, const char *key);

/* Returns a copy of the program `text` without its background section. The caller frees it. */
char *strip_background(const char *text);

/* Such as "9 of 10", or "-" without held-out examples. The caller frees it. */
char *format_accuracy(const json_t *program);

/* Returns the complexity class of `program`, or nullptr if it is unknown. */
const char *get_known_class(const json_t *program);

/* A legend such as "H1: O(n)"; the class may be nullptr. The caller frees it. */
char *format_legend(const char *name, const char *class);

/* Returns the points of the growth curve of `program`; nullptr or empty if it has none. */
json_t *get_curve_points(const json_t *program);

/* Warns if `program` failed on some inputs of its growth curve, or if an error excluded some sizes. */
void report_failures(Report *report, const char *name, const json_t *program);

/* Plots the growth curves of `programs` on log axes, with error bars of one standard deviation. `names` has
 * one entry for each program. */
void report_curves(Report *report, const json_t *programs, const char *const *names);

/* Plots the best cost found against the time of the search for `program`. */
void report_bound(Report *report, const char *title, const json_t *program);

void report_proof(Report *report, const char *name, const json_t *program);

#endif
