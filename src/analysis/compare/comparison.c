#include "analysis/compare/comparison.h"

#include "analysis/compare/trials.h"
#include "analysis/compare/win_analysis.h"
#include "ilp/frontend/report/figures.h"
#include "ilp/frontend/request.h"
#include "ilp/frontend/table/table_task.h"
#include "support/process/interrupt.h"
#include "support/process/workers.h"
#include "support/report/report.h"
#include "support/stats/random.h"
#include "support/util/files.h"

#include <math.h>
#include <string.h>

/* The default timeout of each search in a batch, so that one unsolvable task does not block the others. */
constexpr int BATCH_TIMEOUT_SECONDS = 60;

typedef struct {
    json_t *task;           /* receives the result */
    const Learner *learner; /* nullptr for the job that only inspects the task */
    int64_t trial;          /* from 1; 0 for the task's own examples */
    int64_t examples;
} Job;

typedef struct {
    const ComparisonOptions *options;
    GArray *jobs;
    bool is_batch; /* jobs run in parallel, each on one core */
    size_t done_count;
} JobQueue;

static bool contains_file(const char *directory, const char *name) {
    g_autofree char *path = g_build_filename(directory, name, nullptr);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool is_popper_directory(const char *path) {
    return contains_file(path, "bias.pl") || contains_file(path, "exs.pl");
}

static bool is_task(const char *path) {
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return is_popper_directory(path);
    return has_extension(path, "pl") || is_table_path(path);
}

static bool list_tasks(const char *directory, json_t *tasks, GError **error) {
    g_autoptr(GPtrArray) names = list_directory(directory, error);
    if (!names)
        return false;
    for (guint index = 0; index < names->len; index++) {
        g_autofree char *path = g_build_filename(directory, names->pdata[index], nullptr);
        if (!is_task(path))
            continue;
        if (!check_file_name(path, error))
            return false;
        json_array_append_new(tasks, json_pack("{ss}", "task", path));
    }
    return json_array_size(tasks) > 0 ||
           fail_at(error, directory, 0,
                   "contains no task; add .pl, .csv or .tsv files or Popper directories");
}

static json_t *build_job_request(const JobQueue *queue, const Job *job) {
    json_t *request = json_deep_copy(queue->options->request);
    json_array_set(json_object_get(request, "files"), 0, json_object_get(job->task, "task"));
    if (!job->learner)
        return request;
    json_object_set_new(request, "cost", json_string(job->learner->cost));
    json_object_set(request, "priced", json_object_get(job->task, "priced"));
    if (queue->is_batch)
        json_object_set_new(request, "jobs", json_integer(1));
    if (queue->is_batch && !json_object_get(request, "timeout"))
        json_object_set_new(request, "timeout", json_integer(BATCH_TIMEOUT_SECONDS));
    if (job->trial) {
        uint64_t seed = json_integer_value(json_object_get(request, "seed"));
        seed = random_derive(random_derive(seed, job->examples), job->trial) >> 33;
        json_object_update_new(
            request, json_pack("{sI,sI}", "trial", (json_int_t)seed, "examples", (json_int_t)job->examples));
    }
    return request;
}

static void run_job(size_t index, GByteArray *bytes, void *context) {
    const JobQueue *queue = context;
    const Job *job = &g_array_index(queue->jobs, Job, index);
    g_autoptr(GError) error = nullptr;
    json_auto_t *request = build_job_request(queue, job);
    json_auto_t *result = job->learner ? run_learner(request, &queue->options->measurement, &error)
                                       : send_learner_request("metaphi_compare", "inspect_task",
                                                              json_incref(request), (Observer){0}, &error);
    if (!result)
        result = json_pack("{ss}", "error", error->message);
    g_autofree char *text = json_dumps(result, JSON_COMPACT);
    g_byte_array_append(bytes, (const guint8 *)text, strlen(text));
}

static void merge_notes(json_t *run, json_t *task) {
    json_t *task_notes = json_object_get(task, "notes"), *note;
    size_t index;
    json_array_foreach(json_object_get(run, "notes"), index, note) {
        size_t note_index = 0;
        while (note_index < json_array_size(task_notes) &&
               !json_equal(json_array_get(task_notes, note_index), note))
            note_index++;
        if (note_index == json_array_size(task_notes))
            json_array_append(task_notes, note);
    }
    json_object_del(run, "notes");
}

static bool receive_job_result(size_t index, const void *bytes, size_t length, void *context) {
    JobQueue *queue = context;
    const Job *job = &g_array_index(queue->jobs, Job, index);
    json_auto_t *result = json_loadb(bytes, length, JSON_ALLOW_NUL, nullptr);
    if (!job->learner || get_string_field(result, "error")) {
        /* An error caused by Ctrl-C is not recorded as an error of the task. */
        if (!is_interrupt_pending() || !get_string_field(result, "error"))
            json_object_update_missing(job->task, result);
        return true;
    }
    json_t *run = json_pack("{ss}", "name", job->learner->name);
    if (job->trial)
        json_object_update_new(
            run, json_pack("{sI,sI}", "trial", (json_int_t)job->trial, "wanted", (json_int_t)job->examples));
    json_object_update(run, result);
    merge_notes(run, job->task);
    json_array_append_new(json_object_get(job->task, job->trial ? "runs" : "learners"), run);
    queue->options->progress(++queue->done_count, queue->jobs->len, queue->options->context);
    return true;
}

static bool run_jobs(JobQueue *queue, GError **error) {
    ParallelMap map = {queue->jobs->len,
                       queue->is_batch ? queue->options->jobs : 1,
                       run_job,
                       receive_job_result,
                       queue,
                       .in_order = true,
                       .isolated = true};
    bool succeeded = parallel_map(&map, error);
    g_array_set_size(queue->jobs, 0);
    queue->done_count = 0;
    return succeeded;
}

static void queue_learners(JobQueue *queue, Job job) {
    int count = json_is_true(json_object_get(job.task, "priced")) ? LEARNER_COUNT : LEARNER_COUNT - 1;
    for (job.learner = learners; job.learner < learners + count && !get_string_field(job.task, "error");
         job.learner++)
        g_array_append_val(queue->jobs, job);
}

static void queue_trials(JobQueue *queue, json_t *task) {
    const GArray *counts = queue->options->examples;
    for (guint index = 0; index < MAX(counts->len, 1); index++)
        for (int64_t trial = 1; trial <= queue->options->trials; trial++)
            queue_learners(
                queue, (Job){task, nullptr, trial, counts->len ? g_array_index(counts, int64_t, index) : 0});
}

/* Runs three phases (inspection, the task's own examples, trials), so that input errors are reported before
 * the long searches start. */
static bool run_all_phases(JobQueue *queue, const json_t *tasks, GError **error) {
    size_t index;
    json_t *task;
    json_array_foreach(tasks, index, task) {
        json_object_update_new(task, json_pack("{s[],s[],s[]}", "learners", "runs", "notes"));
        g_array_append_val(queue->jobs, ((Job){.task = task}));
    }
    if (!run_jobs(queue, error))
        return false;
    json_array_foreach(tasks, index, task) {
        queue_learners(queue, (Job){.task = task});
    }
    if (!run_jobs(queue, error))
        return false;
    json_array_foreach(tasks, index, task) {
        queue_trials(queue, task);
    }
    return run_jobs(queue, error);
}

/* Only the search by resource cost computes the cost of the optimal plans, but that lower bound holds for
 * every learner's program. */
static void set_optimality_gaps(json_t *task) {
    const json_t *learner_results = json_object_get(task, "learners");
    double bound = NAN;
    size_t index;
    json_t *learner;
    json_array_foreach(learner_results, index, learner) {
        bound = fmax(bound, get_number_field(learner, "cost") - get_number_field(learner, "gap"));
    }
    json_object_set_new(task, "lower_bound", number_to_json(bound));
    json_array_foreach(learner_results, index, learner) {
        json_object_set_new(learner, "gap", number_to_json(get_number_field(learner, "resource") - bound));
    }
}

json_t *compare_learners(const ComparisonOptions *options, GError **error) {
    const char *first_path = json_string_value(json_array_get(json_object_get(options->request, "files"), 0));
    bool is_directory = g_file_test(first_path, G_FILE_TEST_IS_DIR) && !is_popper_directory(first_path);
    json_auto_t *tasks = is_directory ? json_array() : json_pack("[{ss}]", "task", first_path);
    g_autoptr(GArray) jobs = g_array_new(false, false, sizeof(Job));
    JobQueue queue = {options, jobs, .is_batch = is_directory || options->trials > 0};
    if ((is_directory && !list_tasks(first_path, tasks, error)) || !run_all_phases(&queue, tasks, error))
        return nullptr;
    json_auto_t *compared = json_array(), *skipped = json_array();
    size_t index;
    json_t *task;
    json_array_foreach(tasks, index, task) {
        if (get_string_field(task, "error")) {
            json_array_append_new(skipped, json_pack("{sO,sO}", "task", json_object_get(task, "task"),
                                                     "error", json_object_get(task, "error")));
            continue;
        }
        set_optimality_gaps(task);
        add_win_analysis(task);
        summarise_trials(task);
        json_array_append(compared, task);
    }
    if (json_array_size(compared) == 0) {
        fail(error, "%s", get_string_field(json_array_get(skipped, 0), "error"));
        return nullptr;
    }
    if (!is_directory)
        return json_incref(json_array_get(compared, 0));
    json_t *comparison = json_pack("{sO,sO}", "tasks", compared, "skipped", skipped);
    summarise_directory(comparison);
    return comparison;
}
