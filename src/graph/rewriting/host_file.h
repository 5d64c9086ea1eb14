/* Reads host graphs in GP 2's syntax or any format of graph/io/read.h, and writes them in GP 2's syntax. The
 * caller owns each result. */
#ifndef METAPHI_GRAPH_REWRITING_HOST_FILE_H
#define METAPHI_GRAPH_REWRITING_HOST_FILE_H

#include "graph/io/read.h"
#include "graph/rewriting/host.h"

/* The choices of --edges, in the order of EdgeStyle. */
#define EDGE_STYLE_NAMES "listed|paired"

typedef enum {
    EDGES_LISTED, /* one unlabelled directed edge per input edge */
    EDGES_PAIRED, /* two opposite edges, labelled with the input edge's 1-based index */
} EdgeStyle;

/* A host graph, with the input's node names if they are not numbers. */
typedef struct {
    Host *host;
    char **names; /* by id, null-terminated; or nullptr */
    int64_t name_count;
} NamedHost;

void named_host_clear(NamedHost *named);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NamedHost, named_host_clear)

/* `source` is a file or a generator. EDGES_PAIRED uses the underlying simple graph. `style` is ignored for a
 * GP 2 host graph. */
bool host_load(const char *source, GraphReadOptions options, EdgeStyle style, uint64_t seed, NamedHost *named,
               GError **error);

Host *host_parse(const char *file, const char *text, size_t length, GError **error);

/* The nodes are unlabelled. Their ids are the numeric names in `ids` or, if `ids` is null, count from 0. */
Host *host_from_edges(int node_count, const VertexNames *ids, const Edge *edges, size_t edge_count,
                      EdgeStyle style);

/* Appends `host` in GP 2's syntax, one item per line. `names` is optional; its names become comments. */
void append_host_text(GString *text, const Host *host, const NamedHost *names);

/* Returns nullptr if `node` has only an id. */
static inline const char *get_node_name(const NamedHost *names, const HostNode *node) {
    return names && node->id < names->name_count ? names->names[node->id] : nullptr;
}

#endif
