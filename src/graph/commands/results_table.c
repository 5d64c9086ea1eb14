#include "graph/commands/results_table.h"

#include "support/table/numbers.h"

static const char *const direction_names[] = {[LOWER_WINS] = "lower", [HIGHER_WINS] = "higher"};
static const char *const boolean_names[] = {[false] = "no", [true] = "yes"};

/* Column indices; -1 for an absent optional column. */
typedef struct {
    int heuristic, subspace, value, better, reached;
} ResultColumns;

static bool find_columns(const Table *table, ResultColumns *columns, GError **error) {
    columns->better = table_find_column(table, "better", nullptr);
    columns->reached = table_find_column(table, "reached", nullptr);
    return (columns->heuristic = table_find_column(table, "heuristic", error)) >= 0 &&
           (columns->subspace = table_find_column(table, "subspace", error)) >= 0 &&
           (columns->value = table_find_column(table, "value", error)) >= 0;
}

/* Sets *choice to the index of the cell's text in the two `words`. Does nothing if `column` is negative. */
static bool read_choice(const Table *table, size_t row, int column, const char *const *words, int *choice,
                        GError **error) {
    if (column < 0)
        return true;
    const char *cell = table_get_cell(table, row, column);
    *choice = !g_ascii_strcasecmp(cell, words[1]);
    return !g_ascii_strcasecmp(cell, words[*choice]) ||
           fail_at(error, table->path, table_get_line(table, row),
                   "column %s has neither %s nor %s; write one of them, or rename the column",
                   table->names[column], words[0], words[1]);
}

static bool read_runs(const Table *table, ResultColumns columns, const double *values, const double *sizes,
                      Experiment *experiment, GError **error) {
    for (size_t row = 0; row < table->row_count; row++) {
        const char *name = table_get_cell(table, row, columns.heuristic),
                   *subspace = table_get_cell(table, row, columns.subspace);
        int direction = experiment->direction, reached = true;
        long line = table_get_line(table, row);
        if (!read_choice(table, row, columns.better, direction_names, &direction, error) ||
            !read_choice(table, row, columns.reached, boolean_names, &reached, error))
            return false;
        if (!*name || !*subspace || (reached && isnan(values[row])))
            return fail_at(error, table->path, line, "the %s is missing; fill it in or delete the row",
                           !*name       ? "heuristic"
                           : !*subspace ? "subspace"
                                        : "value");
        if (direction != (int)experiment->direction)
            return fail_at(error, table->path, line, "this row says that %s is better, against %s",
                           direction_names[direction],
                           row ? "the rows above; rank the two kinds apart" : "--maximise; leave that out");
        if (!reached && direction == HIGHER_WINS)
            return fail_at(error, table->path, line,
                           "only a cost can be censored, but here higher is better; remove the column %s",
                           table->names[columns.reached]);
        experiment_add(experiment, name, subspace, sizes ? sizes[row] : NAN,
                       reached ? values[row] : TARGET_MISSED);
    }
    return true;
}

Experiment *results_table_read(const char *path, const char *encoding, bool maximise, bool has_sizes,
                               GError **error) {
    g_autoptr(Table) table = table_read(path, (TableOptions){.encoding = encoding}, error);
    ResultColumns columns;
    int direction = LOWER_WINS;
    if (!table || !find_columns(table, &columns, error) ||
        !read_choice(table, 0, columns.better, direction_names, &direction, error))
        return nullptr;
    g_autofree double *values = g_new(double, table->row_count),
                      *sizes = has_sizes ? g_new(double, table->row_count) : nullptr;
    g_autoptr(Experiment) experiment = experiment_new(maximise ? HIGHER_WINS : direction, "value");
    bool succeeded = table_parse_numbers(table, columns.value, values, error) == COLUMN_NUMBERS &&
                     (!has_sizes || table_parse_sizes(table, columns.subspace, sizes, error)) &&
                     read_runs(table, columns, values, sizes, experiment, error);
    return succeeded ? g_steal_pointer(&experiment) : nullptr;
}

Rows *results_table_write(Report *report, const Experiment *experiment) {
    Rows *rows = report_add_rows(report, "Observations");
    ROWS_COLUMNS(rows, "heuristic", "subspace", "value", "better",
                 experiment->has_misses ? "reached" : nullptr);
    for (size_t heuristic = 0; heuristic < experiment->heuristics.names->len; heuristic++)
        for (size_t subspace = 0; subspace < experiment->subspaces.names->len; subspace++) {
            const GArray *sample = experiment_get_sample(experiment, heuristic, subspace);
            for (guint i = 0; i < sample->len; i++) {
                double value = g_array_index(sample, double, i);
                rows_add_text(rows, experiment_get_heuristic_name(experiment, heuristic));
                rows_add_text(rows, experiment_get_subspace_name(experiment, subspace));
                rows_add_number(rows, value == TARGET_MISSED ? NAN : value, ROWS_AUTOMATIC);
                rows_add_text(rows, direction_names[experiment->direction]);
                if (experiment->has_misses)
                    rows_add_text(rows, boolean_names[value != TARGET_MISSED]);
            }
        }
    return rows;
}
