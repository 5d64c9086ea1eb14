#include "graph/rewriting/isomorphism.h"

#include "graph/core/disjoint_sets.h"
#include "graph/core/igraph_module.h"
#include "support/stats/random.h"

constexpr int REFINEMENT_ROUNDS = 3;

static uint64_t hash_item(const HostItem *item) {
    ByteSlice atoms = atom_list_get_slice(&item->list);
    uint64_t hash = 2 * item->mark + item->root;
    for (uint32_t index = 0; index < atoms.size; index++)
        hash = 1000003 * (hash + 1) + (uint8_t)atoms.bytes[index];
    return hash;
}

/* A few rounds of colour refinement, with multisets hashed as sums. */
uint64_t host_compute_fingerprint(const Host *host) {
    g_autofree uint64_t *colours = g_new0(uint64_t, host->used[ITEM_NODE]);
    g_autofree uint64_t *neighbour_hashes = g_new0(uint64_t, host->used[ITEM_NODE]);
    uint64_t sum = 0;
    for (int round = 0; round < REFINEMENT_ROUNDS; round++) {
        FOR_EACH_HOST_ITEM(index, host, ITEM_EDGE) {
            const HostEdge *edge = &host->edges[index];
            uint64_t label = 2 * hash_item(&edge->item);
            for (int end = 0; end < 2; end++)
                neighbour_hashes[edge->end[end]] += random_derive(colours[edge->end[!end]], label + end);
        }
        FOR_EACH_HOST_ITEM(index, host, ITEM_NODE) {
            sum += colours[index] =
                random_derive(neighbour_hashes[index], hash_item(&host->nodes[index].item));
        }
    }
    return sum;
}

/* BLISS accepts only vertex-coloured simple graphs, so each node becomes a vertex, and each bundle of
 * parallel edges becomes a vertex between its endpoints, coloured by the text of its labels. BLISS takes
 * cubic time on many interchangeable parts, so twins are merged first and each component is labelled
 * separately. */
typedef struct ColouredVertex {
    GString *colour;
    struct ColouredVertex *end[2]; /* of a bundle; nullptr for a node */
    int32_t node;                  /* index of the node or of the bundle's source; later, of its component */
    int32_t number;                /* within its component */
    int32_t twin_count;            /* the number of nodes that this vertex represents; 0 if merged */
} ColouredVertex;

static void free_vertex(void *vertex) {
    g_string_free(((ColouredVertex *)vertex)->colour, TRUE);
    g_free(vertex);
}

static ColouredVertex *add_vertex(GPtrArray *vertices, const HostItem *item, const char *role, int32_t node) {
    ColouredVertex *vertex = g_new(ColouredVertex, 1);
    *vertex = (ColouredVertex){g_string_new(role), .node = node, .twin_count = 1};
    append_label_text(vertex->colour, atom_list_get_slice(&item->list), item->mark);
    g_ptr_array_add(vertices, vertex);
    return vertex;
}

static int compare_by_node_and_colour(const void *first, const void *second) {
    const ColouredVertex *one = *(ColouredVertex *const *)first, *other = *(ColouredVertex *const *)second;
    return one->node != other->node ? one->node - other->node : strcmp(one->colour->str, other->colour->str);
}

static int compare_by_target(const void *first, const void *second) {
    return (*(ColouredVertex *const *)first)->end[RING_IN]->node -
           (*(ColouredVertex *const *)second)->end[RING_IN]->node;
}

/* Loops are appended to the colour of their node. Bundles are added in the order of their endpoints. */
static void add_bundles(GPtrArray *vertices, const Host *host, ColouredVertex *const *nodes) {
    g_autoptr(GPtrArray) edges = g_ptr_array_new_with_free_func(free_vertex);
    FOR_EACH_HOST_ITEM(index, host, ITEM_EDGE) {
        const HostEdge *edge = &host->edges[index];
        ColouredVertex *vertex = add_vertex(edges, &edge->item, "\tedge ", edge->end[RING_OUT]);
        for (int end = 0; end < 2; end++)
            vertex->end[end] = nodes[edge->end[end]];
    }
    g_ptr_array_sort(edges, compare_by_node_and_colour);
    g_ptr_array_sort(edges, compare_by_target); /* GLib's sort is stable */
    ColouredVertex *bundle = nullptr;
    for (guint index = 0; index < edges->len; index++) {
        ColouredVertex *edge = edges->pdata[index];
        if (edge->end[0] == edge->end[1])
            g_string_append(edge->end[0]->colour, edge->colour->str);
        else if (bundle && bundle->end[0] == edge->end[0] && bundle->end[1] == edge->end[1])
            g_string_append(bundle->colour, edge->colour->str);
        else {
            bundle = g_memdup2(edge, sizeof *edge);
            bundle->colour = g_string_new(edge->colour->str);
            g_ptr_array_add(vertices, bundle);
        }
    }
}

static void free_string(void *string) {
    g_string_free(string, TRUE);
}

/* Twins have the same colour, and the same bundles to and from the same nodes. */
static void merge_twins(GPtrArray *vertices, const Host *host, ColouredVertex *const *nodes) {
    g_autoptr(GPtrArray) incidence_texts = g_ptr_array_new_with_free_func(free_string);
    for (int32_t index = 0; index < 2 * host->used[ITEM_NODE]; index++)
        g_ptr_array_add(incidence_texts, g_string_new(nullptr));
    for (guint index = host->count[ITEM_NODE]; index < vertices->len; index++) {
        const ColouredVertex *bundle = vertices->pdata[index];
        for (int end = 0; end < 2; end++)
            g_string_append_printf(incidence_texts->pdata[2 * bundle->end[end]->node + end], "\n%d %d%s", end,
                                   bundle->end[!end]->node, bundle->colour->str);
    }
    g_autoptr(GHashTable) representatives = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    FOR_EACH_HOST_ITEM(index, host, ITEM_NODE) {
        const GString *out = incidence_texts->pdata[2 * index], *in = incidence_texts->pdata[2 * index + 1];
        g_autofree char *signature = g_strconcat(nodes[index]->colour->str, out->str, in->str, nullptr);
        ColouredVertex *first = g_hash_table_lookup(representatives, signature);
        if (first)
            first->twin_count += nodes[index]->twin_count--;
        else
            g_hash_table_insert(representatives, g_steal_pointer(&signature), nodes[index]);
    }
}

/* Returns the vertices left after merging twins, sorted by component and then colour. The array does not own
 * them. */
static GPtrArray *sort_representatives(const GPtrArray *vertices, int32_t node_count) {
    GPtrArray *representatives = g_ptr_array_new();
    g_auto(DisjointSets) components = disjoint_sets_new(node_count);
    for (guint index = 0; index < vertices->len; index++) {
        ColouredVertex *vertex = vertices->pdata[index];
        if (vertex->end[0] ? !vertex->end[0]->twin_count || !vertex->end[1]->twin_count : !vertex->twin_count)
            continue;
        if (vertex->end[0])
            disjoint_sets_union(&components, vertex->end[0]->node, vertex->end[1]->node);
        append_decimal(g_string_append(vertex->colour, "\ttimes "), vertex->twin_count);
        g_ptr_array_add(representatives, vertex);
    }
    for (guint index = 0; index < representatives->len; index++) {
        ColouredVertex *vertex = representatives->pdata[index];
        vertex->node = disjoint_sets_find(&components, vertex->node);
    }
    g_ptr_array_sort(representatives, compare_by_node_and_colour);
    return representatives;
}

/* Sets each vertex's `number` to its index in the canonical order. */
static void label_canonically(ColouredVertex **vertices, guint count) {
    g_autofree int *colours = g_new(int, count), *canonical_indices = g_new(int, count);
    g_autoptr(GArray) arcs = g_array_new(FALSE, FALSE, sizeof(Edge));
    for (guint index = 0, colour = 0; index < count; index++) {
        vertices[index]->number = (int32_t)index;
        colour += index > 0 && compare_by_node_and_colour(&vertices[index - 1], &vertices[index]);
        colours[index] = (int)colour;
    }
    for (guint index = 0; index < count; index++) {
        const ColouredVertex *vertex = vertices[index], *source = vertex->end[RING_OUT],
                             *target = vertex->end[RING_IN];
        if (source)
            g_array_append_vals(
                arcs, (Edge[]){{source->number, vertex->number}, {vertex->number, target->number}}, 2);
    }
    get_igraph_module()->compute_canonical_labeling((int)count, colours, arcs, canonical_indices);
    for (guint index = 0; index < count; index++)
        vertices[index]->number = canonical_indices[index];
}

static int compare_by_number(const void *first, const void *second) {
    return (*(ColouredVertex *const *)first)->number - (*(ColouredVertex *const *)second)->number;
}

static char *format_component(ColouredVertex **vertices, guint count) {
    if (count > 1)
        label_canonically(vertices, count);
    qsort(vertices, count, sizeof *vertices, compare_by_number);
    GString *form = g_string_new(nullptr);
    for (guint index = 0; index < count; index++) {
        g_string_append(form, vertices[index]->colour->str);
        for (int end = 0; end < 2 && vertices[index]->end[end]; end++)
            append_decimal(g_string_append_c(form, ' '), vertices[index]->end[end]->number);
        g_string_append_c(form, '\n');
    }
    return g_string_free(form, FALSE);
}

static int compare_strings(const void *first, const void *second) {
    return strcmp(*(char *const *)first, *(char *const *)second);
}

char *host_compute_canonical_form(const Host *host) {
    g_autoptr(GPtrArray) vertices = g_ptr_array_new_with_free_func(free_vertex);
    g_autofree ColouredVertex **nodes = g_new0(ColouredVertex *, host->used[ITEM_NODE]);
    FOR_EACH_HOST_ITEM(index, host, ITEM_NODE) {
        const HostItem *item = &host->nodes[index].item;
        nodes[index] = add_vertex(vertices, item, item->root ? "root " : "node ", index);
    }
    add_bundles(vertices, host, nodes);
    merge_twins(vertices, host, nodes);
    g_autoptr(GPtrArray) representatives = sort_representatives(vertices, host->used[ITEM_NODE]);
    g_autoptr(GPtrArray) forms = g_ptr_array_new_with_free_func(g_free);
    ColouredVertex **sorted = (ColouredVertex **)representatives->pdata;
    for (guint first = 0, end = 0; first < representatives->len; first = end) {
        while (end < representatives->len && sorted[end]->node == sorted[first]->node)
            end++;
        g_ptr_array_add(forms, format_component(sorted + first, end - first));
    }
    g_ptr_array_sort(forms, compare_strings);
    g_ptr_array_add(forms, nullptr);
    return g_strjoinv("\n", (char **)forms->pdata);
}
