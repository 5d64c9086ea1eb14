#include "ilp/frontend/report/statistics.h"

#include "ilp/frontend/report/figures.h"
#include "support/report/rows.h"

void report_statistics(Report *report, const json_t *stats) {
    const json_t *counters = json_object_get(stats, "counters"),
                 *background = json_object_get(stats, "background");
    Rows *rows = report_add_rows(report, "Search statistics");
    ROWS_COLUMNS(rows, "what", "count");
    for (size_t index = 0; index < json_array_size(counters); index++) {
        rows_add_text(rows, get_string_field(json_array_get(counters, index), "description"));
        rows_add_number(rows, get_number_field(json_array_get(counters, index), "count"), 0);
    }
    rows = report_add_rows(report, "Background calls in Prolog");
    ROWS_COLUMNS(rows, "predicate", "calls", "inferences", "errors", "cut off", "seconds");
    for (size_t index = 0; index < json_array_size(background); index++) {
        const json_t *row = json_array_get(background, index);
        rows_add_text(rows, get_string_field(row, "predicate"));
        for (const char *const *key =
                 (const char *const[]){"calls", "inferences", "errors", "cut_off", nullptr};
             *key; key++)
            rows_add_number(rows, get_number_field(row, *key), 0);
        rows_add_number(rows, get_number_field(row, "seconds"), 3);
    }
    const json_t *units = json_object_get(stats, "units");
    if (json_is_object(units))
        report_add_field(report, "last parallel iteration", "%.0f subproblems",
                         get_number_field(units, "count"));
}
