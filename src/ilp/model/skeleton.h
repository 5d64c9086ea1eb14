/* Programs that differ only in their background predicates and constants have the same skeleton. Their
 * redundancy and their maximum plan lengths are equal too, so both are cached by skeleton. */
#ifndef METAPHI_ILP_MODEL_SKELETON_H
#define METAPHI_ILP_MODEL_SKELETON_H

#include "ilp/model/problem.h"

/* By head: the maximum number of actions in a proof of it, and of an unbound metavariable in one of its
 * clauses. The `known_` bit masks say which entries are valid. */
typedef struct {
    uint64_t known_heads, known_metavariables;
    uint8_t of_head[MAX_HEADS], of_open_metavariable[MAX_HEADS];
} PlanLengths;

typedef enum { REDUNDANCY_UNKNOWN, REDUNDANCY_PERMANENT, REDUNDANCY_AVOIDABLE } Redundancy;

typedef struct {
    uint64_t key;
    Redundancy redundancy;
    PlanLengths lengths[MAX_SPARE_CLAUSES + 1]; /* by the number of clauses that may still be added */
} Skeleton;

/* `skeletons` is a direct-mapped cache of SKELETON_CACHE_SIZE entries, initially zeroed. The result is valid
 * until the next call. */
static inline Skeleton *skeleton_find(Skeleton *skeletons, uint64_t key) {
    Skeleton *skeleton = &skeletons[key >> 32 & (SKELETON_CACHE_SIZE - 1)];
    if (skeleton->key != key) {
        skeleton->key = key;
        skeleton->redundancy = REDUNDANCY_UNKNOWN;
        for (int budget = 0; budget <= MAX_SPARE_CLAUSES; budget++)
            skeleton->lengths[budget].known_heads = skeleton->lengths[budget].known_metavariables = 0;
    }
    return skeleton;
}

#endif
