/* The host graph that a program rewrites, with the matcher's indexes and a change log. The fields may be read
 * directly, but must be modified through these functions, which take amortised constant time. Freed indices
 * are reused last in, first out, so undoing edits in reverse order restores every index. */
#ifndef METAPHI_GRAPH_REWRITING_HOST_H
#define METAPHI_GRAPH_REWRITING_HOST_H

#include "graph/rewriting/label.h"

constexpr int NO_ITEM = -1;
constexpr int MAX_SCAN_DEGREE =
    8; /* up to this degree, scanning a node's edges is faster than the pair index */

typedef enum { ITEM_NODE, ITEM_EDGE } ItemKind;

/* An edge is in three circular lists: its source's out-edges with its mark, its target's in-edges with its
 * mark, and its bucket of the (source, target) hash table. RING_OUT and RING_IN also index `end` and
 * `degree`. */
typedef enum { RING_OUT, RING_IN, RING_PAIR } EdgeRing;

/* The first two denote a new or relabelled item, and equal the corresponding ItemKind. */
typedef enum { CHANGE_NODE, CHANGE_EDGE, CHANGE_GAINED_EDGE, CHANGE_LOST_EDGE, CHANGE_KIND_COUNT } ChangeKind;

typedef struct {
    int32_t item;
    ChangeKind kind;
} HostChange;

typedef struct {
    AtomList list;
    int32_t slot;       /* index in the pool of its mark */
    uint32_t log_index; /* of its latest entry in the change log */
    uint8_t mark;
    bool alive;
    bool matched; /* scratch flag of the match search */
    bool root;
} HostItem;

typedef struct {
    HostItem item;
    int32_t degree[2];
    int32_t first[2][HOST_MARK_COUNT];
    int32_t root_slot;
    uint32_t degree_log_indices[2]; /* for CHANGE_GAINED_EDGE and CHANGE_LOST_EDGE */
    bool reached;                   /* scratch flag of the path search */
    int64_t id;                     /* the id in the input file */
} HostNode;

typedef struct {
    HostItem item;
    int32_t end[2];
    int32_t next[3], previous[3];
} HostEdge;

/* An unordered set of item indices, stored densely for counting and sampling. */
typedef struct {
    int32_t *items;
    int32_t count, capacity;
} ItemPool;

typedef struct {
    HostNode *nodes;
    HostEdge *edges;
    int32_t used[2], capacity[2], count[2]; /* by ItemKind; `used` includes removed items */
    ItemPool free_indices[2], marked[2][HOST_MARK_COUNT], roots;
    int32_t max_degree[2]; /* upper bounds on the out-degree and in-degree */
    int32_t *pairs;        /* the RING_PAIR buckets; nullptr until host_get_pair_ring() is called */
    int pair_bits;
    HostChange *changes;
    uint32_t change_count, change_capacity;
    uint32_t changes_read; /* no rule has read the entries from this index on */
    bool log_degrees;      /* whether gained and lost edges are logged */
    int64_t next_id;
    size_t label_bytes;
} Host;

Host *host_new(void);
Host *host_copy(const Host *host);
void host_free(Host *host);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Host, host_free)

/* The host graph takes ownership of `list`. An `id` of NO_ITEM selects an unused id. */
int32_t host_add_node(Host *host, int64_t id, AtomList list, Mark mark, bool root);
int32_t host_add_edge(Host *host, int32_t source, int32_t target, AtomList list, Mark mark);

/* The caller takes ownership of the returned list. A node must have no edges when it is removed. */
AtomList host_remove(Host *host, ItemKind kind, int32_t index);
AtomList host_set_list(Host *host, ItemKind kind, int32_t index, AtomList list);

void host_set_mark(Host *host, ItemKind kind, int32_t index, Mark mark);
void host_set_root(Host *host, int32_t index, bool root);

/* Returns an edge of the RING_PAIR ring that contains, among others, all edges from `source` to `target`; or
 * NO_ITEM. */
int32_t host_get_pair_ring(Host *host, int32_t source, int32_t target);

/* Makes `edge` the first of its RING_OUT or RING_IN ring. */
static inline void host_rotate_ring(Host *host, EdgeRing ring, int32_t edge) {
    host->nodes[host->edges[edge].end[ring]].first[ring][host->edges[edge].item.mark] = edge;
}

/* Returns the approximate memory use. */
size_t host_get_byte_count(const Host *host);

static inline HostItem *host_get_item(const Host *host, ItemKind kind, int32_t index) {
    return kind == ITEM_NODE ? &host->nodes[index].item : &host->edges[index].item;
}

/* Iterates `index` over the nodes or edges that have not been removed. */
#define FOR_EACH_HOST_ITEM(index, host, kind)                                                                \
    for (int32_t index = 0; (index) < (host)->used[kind]; (index)++)                                         \
        if (host_get_item(host, kind, index)->alive)

/* Returns the successor of `edge` in the ring that starts at `first`, or NO_ITEM at the end. */
static inline int32_t host_ring_next(const Host *host, EdgeRing ring, int32_t first, int32_t edge) {
    int32_t next = host->edges[edge].next[ring];
    return next == first ? NO_ITEM : next;
}

#endif
