#include "ilp/frontend/report/fit.h"

#include "ilp/frontend/report/figures.h"
#include "support/report/rows.h"

#include <math.h>

static char *format_ratio(double ratio) {
    return isnan(ratio) ? g_strdup("-") : g_strdup_printf("%.3f", ratio);
}

void report_fit(Report *report, const json_t *result) {
    double literals = get_number_field(
        result, g_strcmp0(get_string_field(result, "unit"), "literals") ? "literals" : "size");
    if (!isnan(literals))
        report_add_field(report, "literals", "%.0f", literals);
    if (json_object_get(result, "description_length"))
        report_add_field(report, "description length", "%.0f (size plus wrong examples)",
                         get_number_field(result, "description_length"));
    g_autofree char *precision = format_ratio(get_number_field(result, "precision"));
    g_autofree char *recall = format_ratio(get_number_field(result, "recall"));
    report_add_field(report, "fit", "precision %s, recall %s (TP %.0f, FN %.0f, TN %.0f, FP %.0f)", precision,
                     recall, get_number_field(result, "tp"), get_number_field(result, "fn"),
                     get_number_field(result, "tn"), get_number_field(result, "fp"));
}

void report_wrong_examples(Report *report, const char *title, const json_t *examples) {
    if (!json_array_size(examples))
        return;
    static const char *const columns[] = {"set", "sign", "example", "reason", nullptr};
    Rows *rows = report_add_rows(report, title);
    rows_add_columns(rows, columns);
    for (size_t index = 0; index < json_array_size(examples); index++)
        for (const char *const *column = columns; *column; column++)
            rows_add_text(rows, get_string_field(json_array_get(examples, index), *column));
}
