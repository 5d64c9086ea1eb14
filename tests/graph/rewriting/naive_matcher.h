/* The oracle for the matcher: random rules in an independent notation, and a matcher that tries every map. It
 * reads only the labels and endpoints of host items, and none of the indexes. */
#ifndef METAPHI_TESTS_NAIVE_MATCHER_H
#define METAPHI_TESTS_NAIVE_MATCHER_H

#include "graph/rewriting/host.h"
#include "support/stats/random.h"

constexpr int MAX_NAIVE_ITEMS = 3;

/* A list is encoded with one letter per atom: 0, 1, a for "a" and b for "ab". A pattern also has the
 * variables i (int), c (char), s (string), t (atom), x and y (lists); p is "a".s and q is s."b". */
typedef struct {
    const char *pattern;
    Mark mark;
    bool root, deleted, bidirectional;
    int source, target;
} NaiveItem;

typedef enum {
    TEST_NONE,
    TEST_EDGE,
    TEST_RED_EDGE,
    TEST_PATH,
    TEST_INDEGREE,
    TEST_FEWER_OUT,
    TEST_KIND_COUNT
} TestKind;

typedef struct {
    TestKind kind;
    bool negated;
    int one, other;
} NaiveTest;

typedef struct {
    NaiveItem nodes[MAX_NAIVE_ITEMS], edges[MAX_NAIVE_ITEMS];
    int node_count, edge_count;
    NaiveTest tests[2];
    bool is_disjunction; /* whether the tests are joined by `or` */
} NaiveRule;

NaiveRule naive_generate_rule(Random *random);

/* Returns a program with only `rule`. The caller frees it. */
char *naive_format_program(const NaiveRule *rule);

uint64_t naive_count_matches(const NaiveRule *rule, const Host *host);

bool naive_accepts(const NaiveRule *rule, const Host *host, const int32_t *nodes, const int32_t *edges);

/* Replaces `atoms` by a random short list over the four atoms. */
ByteSlice naive_generate_list(Random *random, GString *atoms);

#endif
