#include "graph/heuristics/vertex_cover/edge_weighting.h"

#include "graph/heuristics/vertex_cover/vertex_scores.h"

/* On a large graph, reweighting at every move uncovers edges faster than the search covers them. So the
 * period grows with the graph, and reweighting is skipped while many edges are uncovered. */
constexpr int MAX_REWEIGHTED_EDGES = 64;
constexpr int PERIOD_SCALE_VERTICES = 1024;

struct EdgeWeightingSearch {
    VertexScores scores;
    bool *locked; /* configuration checking: no incident edge has changed since the vertex was removed */
    WeightedEdge *uncovered;
    int uncovered_count, tabu;
    unsigned moves, period;
    int64_t max_total_weight; /* the total weight that triggers a decay */
    bool *best, *differs;
    int *differing; /* the vertices that may differ from `best` */
    int differing_count;
};

EdgeWeightingSearch *edge_weighting_new(const Graph *graph, bool *best) {
    int count = graph->vertex_count;
    EdgeWeightingSearch *search = g_new(EdgeWeightingSearch, 1);
    *search = (EdgeWeightingSearch){
        .scores = scores_new(graph, best),
        .locked = g_new0(bool, count),
        .uncovered = g_new(WeightedEdge, graph->edge_count + 1),
        .tabu = -1,
        .period = 1 + (count / PERIOD_SCALE_VERTICES) * (count / PERIOD_SCALE_VERTICES),
        /* NuMVC's mean weight of n / 2, capped so that a score cannot overflow into its
         * flags. */
        .max_total_weight = MIN((int64_t)graph->edge_count * (count / 2 + 2), SCORE_TABU / 2),
        .best = best,
        .differs = g_new0(bool, count),
        .differing = g_new(int, count + 1)};
    return search;
}

void edge_weighting_free(EdgeWeightingSearch *search) {
    scores_clear(&search->scores);
    g_free(search->locked);
    g_free(search->uncovered);
    g_free(search->differs);
    g_free(search->differing);
    g_free(search);
}

static void record_flip(EdgeWeightingSearch *search, int vertex) {
    search->differing[search->differing_count] = vertex;
    search->differing_count += !search->differs[vertex];
    search->differs[vertex] = true;
}

static void remove_min_score_vertex(EdgeWeightingSearch *search) {
    int vertex = scores_find_min_vertex(&search->scores);
    if (search->tabu >= 0)
        scores_change(&search->scores, search->tabu, -SCORE_TABU);
    search->tabu = -1;
    search->locked[vertex] = true;
    record_flip(search, vertex);
    for (int remaining = scores_remove(&search->scores, vertex, search->uncovered + search->uncovered_count);
         remaining > 0; remaining--)
        search->locked[search->uncovered[search->uncovered_count++].ends[1]] = false;
}

/* Returns the endpoint of two random uncovered edges with the highest score; on ties, the least recently
 * flipped. */
static int choose_vertex_to_add(const EdgeWeightingSearch *search, Random *random) {
    int64_t best_priority = INT64_MIN;
    int best = 0;
    for (int draws = 0; draws < 2; draws++) {
        const int *ends = search->uncovered[random_below(random, search->uncovered_count)].ends;
        for (int end = 0; end < 2; end++) {
            int64_t score = search->locked[ends[end]] ? 0 : search->scores.scores[ends[end]];
            int64_t priority = (score << 32) - scores_get_recency(&search->scores, ends[end]);
            best = priority > best_priority ? ends[end] : best;
            best_priority = MAX(priority, best_priority);
        }
    }
    return best;
}

/* Adds `vertex` to the cover, drops the edges that it covers, and increments the weights of the others. */
static void add_vertex(EdgeWeightingSearch *search, int vertex) {
    int count = 0;
    scores_add(&search->scores, search->tabu = vertex);
    record_flip(search, vertex);
    for (int i = 0; i < search->uncovered_count; i++) {
        WeightedEdge edge = search->uncovered[count] = search->uncovered[i];
        bool covered = (edge.ends[0] == vertex) | (edge.ends[1] == vertex);
        search->locked[covered ? edge.ends[0] ^ edge.ends[1] ^ vertex : vertex] = false;
        count += !covered;
    }
    search->uncovered_count = count;
    if (count > MAX_REWEIGHTED_EDGES || ++search->moves % search->period != 0)
        return;
    for (int i = 0; i < count; i++)
        scores_increment_weight(&search->scores, search->uncovered[i]);
    if (search->scores.is_weight_saturated || search->scores.total_weight >= search->max_total_weight)
        scores_decay_weights(&search->scores, 0.3);
}

bool edge_weighting_improve(EdgeWeightingSearch *search, Random *random, int64_t *moves) {
    if (search->uncovered_count == 0)
        remove_min_score_vertex(search);
    for (; search->uncovered_count > 0; --*moves) {
        if (*moves <= 0)
            return false;
        remove_min_score_vertex(search);
        add_vertex(search, choose_vertex_to_add(search, random));
    }
    while (search->differing_count > 0) {
        int vertex = search->differing[--search->differing_count];
        search->best[vertex] = search->scores.scores[vertex] < SCORE_OUTSIDE;
        search->differs[vertex] = false;
    }
    return true;
}
