/* Message passing between the ranks of an MPI job. MPI is in a shared object that is loaded only under mpirun
 * or srun, so it does not slow down other runs. */
#ifndef METAPHI_SUPPORT_PROCESS_CLUSTER_H
#define METAPHI_SUPPORT_PROCESS_CLUSTER_H

#include "support/util/error.h"

typedef struct Cluster {
    int rank, size;
    void (*send)(int rank, int tag, const void *bytes, size_t length);
    /* Returns the next message from any rank, or nullptr if none is pending. The caller frees it. */
    GBytes *(*poll)(int *rank, int *tag);
    void (*leave)(void);
} Cluster;

/* The entry point of mpi.so. */
void metaphi_join_mpi(Cluster *cluster);

/* Joins the MPI job that started this process. Outside MPI, sets `size` to 1 and zeroes the other fields. */
bool cluster_join(Cluster *cluster, GError **error);

#endif
