/* Formats a host graph as JSON, as DOT, and as a drawing or table in a report. `names` is the program's input
 * graph. */
#ifndef METAPHI_GRAPH_REWRITING_HOST_REPORT_H
#define METAPHI_GRAPH_REWRITING_HOST_REPORT_H

#include "graph/rewriting/host_file.h"
#include "support/report/report.h"

/* Returns a new object with the keys `nodes` and `edges`. */
json_t *host_to_json(const Host *host, const NamedHost *names);

void append_host_dot(GString *dot, const Host *host, const NamedHost *names);

void report_host_drawing(Report *report, const char *title, const Host *host, const NamedHost *names);

/* Adds one row for each node and edge. */
void report_host_rows(Report *report, const Host *host, const NamedHost *names);

#endif
