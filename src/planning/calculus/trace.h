/* Records the first rounds of a kΩ search: the calls that each round expanded, pruned and executed, and its
 * tree. */
#ifndef METAPHI_PLANNING_CALCULUS_TRACE_H
#define METAPHI_PLANNING_CALCULUS_TRACE_H

#include "planning/calculus/search.h"
#include "support/report/report.h"

typedef struct SearchTrace SearchTrace;

/* `space` must exist only while the search runs. */
SearchTrace *trace_new(ProcessSpace *space);
void trace_free(SearchTrace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SearchTrace, trace_free)

/* Returns nullptr if `trace` is nullptr. */
SearchObserver *trace_get_observer(SearchTrace *trace);

/* Adds the rounds to the HTML report and, if `printed`, to the text output and to the JSON key "trace". */
void report_trace(Report *report, const SearchTrace *trace, bool printed);

#endif
