/* The sweep of Bhardwaj, Lovett and Sandlund. The cut that crosses exactly the tree edges i and j contains
 * the graph edges whose tree path includes one of i and j but not both. In heavy-first preorder each path is
 * O(log n) intervals. As i sweeps over the positions, each path is entered and left O(log n) times, and a
 * segment tree maintains the cut size for every j. */
#include "graph/heuristics/min_cut/cuts.h"

/* Indexed by position in heavy-first preorder. A position also denotes the edge to its parent; the root is
 * 0. */
typedef struct {
    int parent, size;
    int top; /* of its heavy path */
} HeavyPathNode;

typedef struct {
    int sum, min_prefix;
} SegmentTreeNode;

typedef struct {
    const Multigraph *graph;
    int *positions; /* by vertex */
    HeavyPathNode *nodes;
    SegmentTreeNode *segments; /* over size(j) - size(j - 1), so an interval update changes two leaves */
    int leaf_count;
    bool *is_stale; /* by segment-tree node */
    int *stale, stale_count;
    /* For each graph edge, the start and end of each interval of its path in increasing order, followed by
     * 0. */
    STACK_OF(int) bounds;
    /* The bounds at position p are listed in crossings[first_crossing[p] .. first_crossing[p + 1]). */
    size_t *first_crossing, *crossings;
} TreeCutSweep;

static void number_tree(TreeCutSweep *sweep, const Edge *tree) {
    int count = sweep->graph->vertex_count;
    g_auto(AdjacencyLists) adjacency = adjacency_lists_new(count, tree, count - 1);
    g_autofree int *queue = g_new0(int, count), *parents = g_new0(int, count), *sizes = g_new0(int, count);
    g_autofree int *heavy = g_new0(int, count), *next_free = g_new0(int, count);
    for (int head = 0, tail = 1; head < tail; head++)
        for (int vertex = queue[head], arc = adjacency.offsets[vertex]; arc < adjacency.offsets[vertex + 1];
             arc++)
            if (adjacency.neighbours[arc] != parents[vertex])
                parents[queue[tail++] = adjacency.neighbours[arc]] = vertex;
    for (int index = count - 1; index > 0; index--) {
        int vertex = queue[index], parent = parents[vertex];
        sizes[parent] += ++sizes[vertex];
        if (heavy[parent] == 0 || sizes[vertex] > sizes[heavy[parent]])
            heavy[parent] = vertex;
    }
    next_free[0] = 1 + sizes[heavy[0]];
    for (int index = 1; index < count; index++) {
        int vertex = queue[index], parent = parents[vertex], parent_position = sweep->positions[parent];
        bool is_heavy = heavy[parent] == vertex;
        int position = sweep->positions[vertex] = is_heavy ? parent_position + 1 : next_free[parent];
        next_free[parent] += is_heavy ? 0 : sizes[vertex];
        next_free[vertex] = position + 1 + (heavy[vertex] ? sizes[heavy[vertex]] : 0);
        sweep->nodes[position] = (HeavyPathNode){parent_position, sizes[vertex],
                                                 is_heavy ? sweep->nodes[parent_position].top : position};
    }
}

constexpr int MAX_PATH_BOUNDS = 4 * 32 + 2;
constexpr int EXCLUDED_PREFIX = INT_MAX / 2;

/* Writes the end and start of each interval of the tree path of `edge` to `bounds`, in decreasing order, and
 * returns the number of values. Adjacent intervals are merged. */
static int get_path_bounds(const TreeCutSweep *sweep, Edge edge, int bounds[MAX_PATH_BOUNDS]) {
    int one = sweep->positions[edge.from], other = sweep->positions[edge.to], count = 0;
    while (one != other) {
        int later = MAX(one, other), earlier = MIN(one, other),
            start = MAX(sweep->nodes[later].top, earlier + 1);
        if (count > 0 && bounds[count - 1] == later + 1)
            count--;
        else
            bounds[count++] = later + 1;
        bounds[count++] = start;
        one = sweep->nodes[start].parent;
        other = earlier;
    }
    return count;
}

static inline void update_segment(SegmentTreeNode *segments, int node) {
    SegmentTreeNode left = segments[2 * node], right = segments[2 * node + 1];
    segments[node] =
        (SegmentTreeNode){left.sum + right.sum, MIN(left.min_prefix, left.sum + right.min_prefix)};
}

static inline void mark_stale(TreeCutSweep *sweep, int node) {
    if (!sweep->is_stale[node]) {
        sweep->is_stale[node] = true;
        sweep->stale[sweep->stale_count++] = node;
    }
}

static inline void add_difference(TreeCutSweep *sweep, int position, int change) {
    SegmentTreeNode *leaf = &sweep->segments[sweep->leaf_count + position];
    leaf->min_prefix += change;
    leaf->sum += change;
    mark_stale(sweep, (sweep->leaf_count + position) / 2);
}

/* `stale` is a FIFO queue, so each level is updated before its parents. */
static void update_stale_segments(TreeCutSweep *sweep) {
    for (int next = 0; next < sweep->stale_count; next++) {
        int node = sweep->stale[next];
        update_segment(sweep->segments, node);
        sweep->is_stale[node] = false;
        if (node > 1)
            mark_stale(sweep, node / 2);
    }
    sweep->stale_count = 0;
}

/* Enters or leaves a path at bound `crossing`. Only later j matter, so intervals that have ended are not
 * updated. Returns the change in the number of paths that contain i. */
static int process_crossing(TreeCutSweep *sweep, size_t crossing) {
    int entering = crossing % 2 == 0 ? 1 : -1;
    for (const int *interval = sweep->bounds.items + crossing + crossing % 2; *interval; interval += 2) {
        add_difference(sweep, interval[0], -2 * entering);
        add_difference(sweep, interval[1], 2 * entering);
    }
    return entering;
}

static int find_min_position(const TreeCutSweep *sweep) {
    int node = 1;
    while (node < sweep->leaf_count)
        node = 2 * node + (sweep->segments[2 * node].min_prefix != sweep->segments[node].min_prefix);
    return node - sweep->leaf_count;
}

/* Excludes `position` from the minimum, without changing the prefix sums after it. */
static void exclude_position(TreeCutSweep *sweep, int position) {
    sweep->segments[sweep->leaf_count + position].min_prefix = EXCLUDED_PREFIX;
    mark_stale(sweep, (sweep->leaf_count + position) / 2);
}

/* Adds every path as one that does not contain i. A path ends with two zeros, so that starts keep even
 * indices. */
static void add_paths(TreeCutSweep *sweep) {
    for (int index = 0; index < sweep->graph->edge_count; index++) {
        int descending_bounds[MAX_PATH_BOUNDS];
        for (int bound = get_path_bounds(sweep, sweep->graph->edges[index], descending_bounds) - 1;
             bound >= 0; bound--) {
            add_difference(sweep, descending_bounds[bound], bound % 2 == 0 ? -1 : 1);
            stack_push(sweep->bounds, descending_bounds[bound]);
            sweep->first_crossing[descending_bounds[bound]]++;
        }
        stack_push(sweep->bounds, 0);
        stack_push(sweep->bounds, 0);
    }
}

/* Counting sort. On entry `first_crossing` holds the count for each position. */
static void sort_crossings(TreeCutSweep *sweep) {
    for (int position = 0; position < sweep->graph->vertex_count; position++)
        sweep->first_crossing[position + 1] += sweep->first_crossing[position];
    sweep->crossings = g_new(size_t, sweep->bounds.count);
    for (size_t index = 0; index < sweep->bounds.count; index++)
        if (sweep->bounds.items[index])
            sweep->crossings[--sweep->first_crossing[sweep->bounds.items[index]]] = index;
}

static bool is_in_subtree(const TreeCutSweep *sweep, int position, int ancestor) {
    return position >= ancestor && position < ancestor + sweep->nodes[ancestor].size;
}

/* Records the cut that crosses the tree edges `first` and `second`. The root's size is 0, so `second` = 0
 * means no second edge. */
static void record_cut(const TreeCutSweep *sweep, int first, int second, int size) {
    g_autofree bool *side = g_new(bool, sweep->graph->vertex_count);
    for (int vertex = 0; vertex < sweep->graph->vertex_count; vertex++)
        side[vertex] = is_in_subtree(sweep, sweep->positions[vertex], first) !=
                       is_in_subtree(sweep, sweep->positions[vertex], second);
    multigraph_record_cut(sweep->graph, side, size);
}

static void sweep_positions(TreeCutSweep *sweep) {
    int min_size = (int)sweep->graph->run->value, first = 0, second = 0;
    for (int position = 1, path_count = 0; position < sweep->graph->vertex_count; position++) {
        for (size_t arc = sweep->first_crossing[position]; arc < sweep->first_crossing[position + 1]; arc++)
            path_count += process_crossing(sweep, sweep->crossings[arc]);
        exclude_position(sweep, position);
        update_stale_segments(sweep);
        int paired = MIN(sweep->segments[1].min_prefix, 0);
        if (path_count + paired < min_size) {
            min_size = path_count + paired;
            first = position;
            second = paired < 0 ? find_min_position(sweep) : 0;
        }
    }
    if (first > 0)
        record_cut(sweep, first, second, min_size);
}

void search_tree_cuts(const Multigraph *graph, const Edge *tree) {
    int count = graph->vertex_count, leaf_count = 1 << g_bit_storage(count);
    g_autofree int *positions = g_new0(int, count), *stale = g_new(int, leaf_count);
    g_autofree HeavyPathNode *nodes = g_new0(HeavyPathNode, count);
    g_autofree SegmentTreeNode *segments = g_new0(SegmentTreeNode, 2 * (size_t)leaf_count);
    g_autofree bool *is_stale = g_new0(bool, leaf_count);
    g_autofree size_t *first_crossing = g_new0(size_t, count + 1);
    TreeCutSweep sweep = {graph,      positions, nodes, segments,
                          leaf_count, is_stale,  stale, .first_crossing = first_crossing};
    number_tree(&sweep, tree);
    add_paths(&sweep);
    sort_crossings(&sweep);
    for (int position = count; position <= leaf_count; position++)
        exclude_position(&sweep, position % leaf_count);
    sweep_positions(&sweep);
    graph->run->evaluations += graph->edge_count;
    g_free(sweep.bounds.items);
    g_free(sweep.crossings);
}
