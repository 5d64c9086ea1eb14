/* Detects when SEMO's population first contains a kernel. With f2, a kernel is a set x with LP(x) = LP(0) -
 * |x| that leaves 2 LP(x) non-isolated vertices. With f1, it is a subset of a minimum cover that leaves at
 * most OPT + OPT^2 such vertices, none of degree above OPT; that test needs the exact solver. */
#ifndef METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_KERNEL_DETECTOR_H
#define METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_KERNEL_DETECTOR_H

#include "graph/heuristics/run.h"
#include "graph/heuristics/vertex_cover/bit_cover.h"

typedef struct KernelDetector KernelDetector;

/* `run` and `bit_graph` must outlive the detector. If the exact solver exceeds its budget, detection stops
 * and run->note says so. */
KernelDetector *kernel_detector_new(HeuristicRun *run, const BitGraph *bit_graph);
void kernel_detector_free(KernelDetector *detector);

bool kernel_detector_is_kernel(KernelDetector *detector, BitCover *cover);

#endif
