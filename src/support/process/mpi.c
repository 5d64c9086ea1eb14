/* The shared object mpi.so, which implements Cluster with MPI. */
#include "support/process/cluster.h"

#include <mpi.h>

static void send_message(int rank, int tag, const void *bytes, size_t length) {
    MPI_Send(bytes, (int)length, MPI_BYTE, rank, tag, MPI_COMM_WORLD);
}

static GBytes *poll_message(int *rank, int *tag) {
    MPI_Status status;
    int arrived, length;
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &arrived, &status);
    if (!arrived)
        return nullptr;
    *rank = status.MPI_SOURCE;
    *tag = status.MPI_TAG;
    MPI_Get_count(&status, MPI_BYTE, &length);
    void *bytes = g_malloc(length + 1);
    MPI_Recv(bytes, length, MPI_BYTE, *rank, *tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return g_bytes_new_take(bytes, length);
}

static void finalise_mpi(void) {
    MPI_Finalize();
}

__attribute__((visibility("default"))) void metaphi_join_mpi(Cluster *cluster) {
    MPI_Init(nullptr, nullptr);
    *cluster = (Cluster){.send = send_message, .poll = poll_message, .leave = finalise_mpi};
    MPI_Comm_rank(MPI_COMM_WORLD, &cluster->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &cluster->size);
}
