/* Divides a search tree among processes. A subproblem is a subtree, named by the guiding path that leads to
 * it. A strategy replays that path, searches below it for one time slice, and exports what it has not
 * reached. */
#ifndef METAPHI_ILP_STRATEGY_SUBPROBLEM_H
#define METAPHI_ILP_STRATEGY_SUBPROBLEM_H

#include "ilp/evaluation/search_context.h"

/* A refinement, or (if `example` is not negative) the start of that example's proof. */
typedef struct {
    Refinement refinement;
    int example;
    ProofMode mode;
    double cost_limit;    /* the example must cost less */
    double negative_cost; /* a lower bound on the summed cost of the negatives */
} PathEntry;

typedef struct {
    SearchContext *context;
    STACK_OF(PathEntry) path; /* to the current node */
    STACK_OF(PathEntry) guide;
    GPtrArray *exported; /* of GBytes, in the order of the tree */
    int64_t slice_ticks; /* 0 if nothing may be exported */
    int64_t slice_start;
    bool continues_iteration; /* this process's previous subproblem was of the same iteration */
} PathCursor;

void cursor_init(PathCursor *cursor, SearchContext *context);
void cursor_clear(PathCursor *cursor);

/* Prepares for the subproblem that cursor_export has packed at `guide`, or for the whole tree if that is
 * nullptr. */
void cursor_begin(PathCursor *cursor, const char *guide, int64_t slice_ticks, bool continues_iteration);

/* Returns the next entry of the guiding path, or nullptr below its end. */
static inline const PathEntry *cursor_get_guide(const PathCursor *cursor) {
    return cursor->path.count < cursor->guide.count ? &cursor->guide.items[cursor->path.count] : nullptr;
}

/* Returns true if the current node must be exported instead of searched. A node `depth` levels below the
 * guiding path is exported after depth * slice_ticks ticks. So the exported subtrees are large, and all come
 * after what has been searched. The slice starts only once the inference limit is frozen. */
static inline bool cursor_should_export(PathCursor *cursor) {
    if (!cursor->slice_ticks)
        return false;
    int64_t tick_count = context_get_ticks(cursor->context),
            depth = (int64_t)cursor->path.count - (int64_t)cursor->guide.count;
    if (!cursor->context->limit.is_frozen)
        cursor->slice_start = tick_count;
    return depth > 0 && depth * cursor->slice_ticks <= tick_count - cursor->slice_start;
}

/* Appends the current node to `cursor->exported`, in a form that any process with the same task can read. */
void cursor_export(PathCursor *cursor);

#endif
