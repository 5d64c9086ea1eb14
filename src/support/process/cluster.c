#include "support/process/cluster.h"

#include "support/util/files.h"

bool cluster_join(Cluster *cluster, GError **error) {
    *cluster = (Cluster){.size = 1};
    const char *size = g_getenv("OMPI_COMM_WORLD_SIZE");
    if (!size && g_getenv("PMIX_RANK"))
        size = g_getenv("SLURM_STEP_NUM_TASKS");
    if (!size || g_ascii_strtoll(size, nullptr, 10) < 2)
        return true;
    g_autoptr(GError) cause = nullptr;
    void (*join)(Cluster *) = (void (*)(Cluster *))load_module_symbol("mpi.so", "metaphi_join_mpi", &cause);
    if (!join)
        return fail(error, "this Metaphi cannot use MPI (%s); install libopenmpi-dev and build it again",
                    cause->message);
    join(cluster);
    if (cluster->size == 1)
        cluster->leave();
    return true;
}
