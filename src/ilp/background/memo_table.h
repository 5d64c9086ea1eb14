/* Memoises background calls and their answers, so that Prolog runs each distinct call once. */
#ifndef METAPHI_ILP_BACKGROUND_MEMO_TABLE_H
#define METAPHI_ILP_BACKGROUND_MEMO_TABLE_H

#include "ilp/model/counters.h"
#include "ilp/model/problem.h"

#include "support/term/unify.h"
#include "support/util/hash_table.h"

/* The values of the call's variables follow the header. */
typedef struct {
    AnswerHeader header;
    Term values[];
} Answer;

typedef struct {
    char *answers;           /* `count` answers of get_answer_size() bytes each */
    int64_t inference_count; /* until `status` was reached; -1 if the call has not run */
    uint32_t count, variables;
    uint16_t symbol, arity;
    uint8_t status;   /* a CallStatus */
    bool is_reported; /* by memo_report_cut_off */
    Term arguments[];
} MemoEntry;

typedef struct {
    uint64_t hash;
    MemoEntry *entry;
} MemoBucket;

typedef struct FactTable FactTable;

/* A behaviour of some call of a predicate. A pruning rule may assume that it never occurs until it is
 * observed, provided that the iteration is then repeated. */
typedef enum : uint8_t {
    OBSERVED_MULTIPLE_ANSWERS = 1,
    OBSERVED_NON_GROUND_ANSWER = 2,
    OBSERVED_FAULT = 4,          /* an error, or a call that did not terminate */
    OBSERVED_ABANDONED_CALL = 8, /* a call that was cut off and that no higher limit would continue */
    OBSERVED_CONSTRAINT = 16,
} Observation;

/* What has been observed of one predicate. */
typedef struct {
    int64_t max_finished_inferences; /* the maximum over its exhausted calls */
    FactTable *table;
    const MemoEntry *patterns; /* its facts, if they are few and non-ground, as tail([_|T], T) is */
    bool skips_fact_copy;
    uint8_t observed; /* a set of Observation */
    uint8_t assumed;  /* `observed` at the start of the iteration */
} PredicateProfile;

typedef struct {
    const Problem *problem;
    Counters *counters;
    PredicateUsage *usage;      /* by symbol */
    PredicateProfile *profiles; /* by symbol */
    MemoEntry *failed_entry;    /* shared by all calls that match no copied fact */
    size_t table_bytes;
    uint8_t any_assumed;               /* the union of the profiles' `assumed` */
    int64_t slow_call_inference_limit; /* for the rerun of a predicate's first cut-off call */
    int64_t max_slow_call_inferences;  /* the maximum over the reruns that terminated */
    bool detects_cycles; /* cuts off a call early if it repeats its answers at increasing depth */
    Arena arena;
    HASH_TABLE_OF(MemoBucket) buckets;
    size_t count;
    STACK_OF(char) answer_buffer;
    Bindings bindings;
    Renaming renaming;
} MemoTable;

void memo_init(MemoTable *memo, const Problem *problem, Counters *counters);
void memo_clear(MemoTable *memo);

/* Removes every entry and fact table. None may be in use. */
void memo_evict(MemoTable *memo);
size_t memo_count_bytes(const MemoTable *memo);

/* Copies each body predicate's and target's `observed` to its `assumed`. Returns the observations that were
 * new for some predicate: whatever was pruned on their absence must be searched again. */
uint8_t memo_update_assumptions(MemoTable *memo);

/* Adds what another process has `observed` and `assumed` of `symbol`. */
void memo_merge_observations(MemoTable *memo, int symbol, uint8_t observed, uint8_t assumed);

/* Returns the entry for a call whose variables are numbered in order of first occurrence; `hash` is
 * hash_arguments(arity, arguments). A new entry has no answers and CALL_LIMIT_REACHED. */
MemoEntry *memo_find(MemoTable *memo, int symbol, uint64_t hash, size_t arity, const Term *arguments,
                     uint32_t variables);

/* Returns true if `fact` unifies with the ground `arguments`. The unifier is left in memo->bindings. */
bool memo_matches_pattern(MemoTable *memo, const Answer *fact, size_t arity, const Term *arguments);

/* background_query.c */

/* Reruns `entry`, which has CALL_LIMIT_REACHED, under a higher limit that is not much above `limit`
 * inferences. Earlier answers keep their indexes. With `is_quiet`, errors are not reported to the user. */
void memo_extend(MemoTable *memo, MemoEntry *entry, int64_t limit, bool is_quiet);

/* Runs in one batch the `entries` that are new and likely to terminate within `limit`, which is faster than
 * separate queries. They must share their first argument, and `count` must be at most MAX_BATCH_SIZE. */
void memo_prefetch(MemoTable *memo, MemoEntry *const *entries, size_t count, int64_t limit);

/* Sets the profile's `table` or `patterns` if `symbol` has only facts, enumerable in `limit` inferences. */
void memo_copy_facts(MemoTable *memo, int symbol, int64_t limit);

/* Runs `entry` until it terminates or exceeds `limit` inferences. */
void memo_complete(MemoTable *memo, MemoEntry *entry, int64_t limit);

/* Counts `entry` as cut off, and records the first such call of each predicate for the user. */
void memo_report_cut_off(MemoTable *memo, MemoEntry *entry);

static inline size_t get_answer_size(const MemoEntry *entry) {
    return sizeof(Answer) + (entry->variables + 1) / 2 * 2 * sizeof(Term);
}

static inline const Answer *memo_entry_get_answer(const MemoEntry *entry, uint32_t index) {
    return (const Answer *)(entry->answers + index * get_answer_size(entry));
}

#endif
