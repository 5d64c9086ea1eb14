#include "ilp/frontend/request.h"

#include "ilp/backend/search_predicate.h"
#include "ilp/frontend/report/figures.h"
#include "ilp/frontend/table/table_task.h"
#include "support/swipl/embedding.h"

#include <math.h>

typedef struct {
    Observer observer;
    json_t *improvements;
    double bound;
} ImprovementHistory;

static void forward_progress(int size, double best_cost, int64_t programs, void *context) {
    const ImprovementHistory *history = context;
    if (history->observer.progress)
        history->observer.progress(size, best_cost, programs, history->observer.context);
}

static void record_improvement(const Improvement *score, void *context) {
    ImprovementHistory *history = context;
    if (score->cost < history->bound) {
        history->bound = score->cost;
        json_array_append_new(history->improvements,
                              json_pack("{si,so,sf}", "clauses", score->clauses, "cost",
                                        number_to_json(score->cost), "seconds", score->seconds));
    }
    if (history->observer.improved)
        history->observer.improved(score, history->observer.context);
}

json_t *send_learner_request(const char *module, const char *name, json_t *request, Observer observer,
                             GError **error) {
    const char *encoding = json_string_value(json_object_get(request, "encoding"));
    if (!read_table_tasks(json_object_get(request, "files"), encoding, error) || !prolog_start(error)) {
        json_decref(request);
        return nullptr;
    }
    start_table_timeout(request);
    json_auto_t *improvements = json_array();
    ImprovementHistory history = {observer, improvements, INFINITY};
    learner_install(&(Observer){forward_progress, record_improvement, &history, observer.ranks});
    json_t *result = prolog_request(module, name, request, error);
    learner_install(nullptr);
    /* The cost of a script that searched several times is a total, which no single bound reached. */
    if (get_number_field(result, "cost") == history.bound)
        json_object_set(result, "improvements", improvements);
    return result;
}
