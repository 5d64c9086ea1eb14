/* Kernelisation for vertex cover. Exact reductions leave a smaller graph, the kernel, whose covers lift to
 * covers of the original graph that are larger by a constant. A minimum cover lifts to a minimum cover. */
#ifndef METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_KERNEL_H
#define METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_KERNEL_H

#include "graph/heuristics/run.h"

typedef struct {
    Graph *graph;    /* names.numbers maps each vertex to the original graph */
    int size_offset; /* the size difference between a cover and its lift */
    GArray *folds;   /* undone by kernel_lift() */
} CoverKernel;

/* Reduces run->graph, and marks the forced vertices in run->chosen. The caller owns the result. */
CoverKernel *kernel_new(HeuristicRun *run);
void kernel_free(CoverKernel *kernel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoverKernel, kernel_free)

/* Unfolds the folded vertices in `chosen`, which must already include a cover of the kernel. */
void kernel_lift(const CoverKernel *kernel, bool *chosen);

#endif
