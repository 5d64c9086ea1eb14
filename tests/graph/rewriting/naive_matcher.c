#include "graph/rewriting/naive_matcher.h"

#define PICK(random, choices) (choices)[random_below(random, G_N_ELEMENTS(choices))]

ByteSlice naive_generate_list(Random *random, GString *atoms) {
    g_string_truncate(atoms, 0);
    for (int length = PICK(random, ((int[]){0, 0, 1, 1, 1, 2, 3})); length > 0; length--) {
        int atom = (int)random_below(random, 4);
        if (atom < 2)
            append_integer_atom(atoms, atom);
        else
            g_string_append(atoms, atom == 2 ? "\"a\"" : "\"ab\"");
    }
    return slice_from_string(atoms);
}

/* The pattern * is a list variable unique to the item. */
static NaiveItem generate_item(Random *random) {
    static const char *const patterns[] = {"",  "x",  "x",  "y",   "i", "t", "c",  "s",
                                           "0", "tx", "xi", "txt", "p", "q", "yb", "it"};
    static const Mark marks[] = {MARK_NONE, MARK_NONE, MARK_NONE, MARK_RED, MARK_ANY};
    return (NaiveItem){random_bernoulli(random, 0.7) ? "*" : PICK(random, patterns),
                       .mark = PICK(random, marks)};
}

static bool has_bidirectional_twin(const NaiveRule *rule, const NaiveItem *edge) {
    for (const NaiveItem *other = rule->edges; other < edge; other++)
        if (other->bidirectional &&
            (1 << other->source | 1 << other->target) == (1 << edge->source | 1 << edge->target))
            return true;
    return false;
}

NaiveRule naive_generate_rule(Random *random) {
    NaiveRule rule = {.node_count = 1 + (int)random_below(random, MAX_NAIVE_ITEMS),
                      .is_disjunction = random_bernoulli(random, 0.3)};
    rule.edge_count = (int)random_below(random, rule.node_count + 1);
    for (NaiveItem *node = rule.nodes; node < rule.nodes + rule.node_count; node++) {
        *node = generate_item(random);
        node->root = random_bernoulli(random, 0.15);
        node->deleted = random_bernoulli(random, 0.12);
    }
    for (NaiveItem *edge = rule.edges; edge < rule.edges + rule.edge_count; edge++) {
        *edge = generate_item(random);
        edge->source = (int)random_below(random, rule.node_count);
        edge->target = (int)random_below(random, rule.node_count);
        edge->bidirectional = random_bernoulli(random, 0.3) && !has_bidirectional_twin(&rule, edge);
    }
    for (NaiveTest *test = rule.tests; test < rule.tests + 2; test++) {
        test->negated = random_bernoulli(random, 0.5);
        test->one = (int)random_below(random, rule.node_count);
        test->other = (int)random_below(random, rule.node_count);
        if (random_bernoulli(random, 0.5) && !rule.nodes[test->one].deleted &&
            !rule.nodes[test->other].deleted)
            test->kind = random_below(random, TEST_KIND_COUNT);
    }
    return rule;
}

static void print_label(GString *text, const NaiveItem *item, int number) {
    g_string_append(text, "empty");
    for (const char *letter = item->pattern; *letter; letter++) {
        static const char *const encodings[128] = {
            ['a'] = "\"a\"", ['b'] = "\"ab\"", ['p'] = "\"a\".s", ['q'] = "s.\"b\""};
        if (*letter == '*')
            g_string_append_printf(text, ":z%d", number);
        else if (encodings[(int)*letter])
            g_string_append_printf(text, ":%s", encodings[(int)*letter]);
        else
            g_string_append_printf(text, ":%c", *letter);
    }
    g_string_append(text, item->mark == MARK_RED ? " # red)" : item->mark == MARK_ANY ? " # any)" : ")");
}

static void print_test(GString *text, const NaiveTest *test) {
    static const char *const forms[][3] = {
        {"0 * ", " = 0 * ", ""}, {"edge(", ", ", ")"},   {"edge(", ", ", ", empty # red)"},
        {"path(", ", ", ")"},    {"indeg(", ") = ", ""}, {"outdeg(", ") < outdeg(", ")"},
    };
    const char *const *form = forms[test->kind];
    g_string_append_printf(text, "%s%s%d%s%d%s", test->negated && test->kind != TEST_NONE ? "not " : "",
                           form[0], test->one, form[1], test->other, form[2]);
}

char *naive_format_program(const NaiveRule *rule) {
    GString *text = g_string_new("Main = r r(i:int; c:char; s:string; t:atom; x,y,z0,z1,z2,z3,z4,z5:list) [");
    g_autoptr(GString) right_nodes = g_string_new(nullptr);
    g_autoptr(GString) interface = g_string_new(nullptr);
    for (int node = 0; node < rule->node_count; node++) {
        g_string_append_printf(text, "(%d%s, ", node, rule->nodes[node].root ? "(R)" : "");
        print_label(text, &rule->nodes[node], node);
        if (!rule->nodes[node].deleted) {
            g_string_append_printf(right_nodes, "(%d, empty)", node);
            g_string_append_printf(interface, "%s%d", interface->len ? "," : "", node);
        }
    }
    g_string_append_c(text, '|');
    for (int index = 0; index < rule->edge_count; index++) {
        const NaiveItem *edge = &rule->edges[index];
        g_string_append_printf(text, "(e%s, %d, %d, ", edge->bidirectional ? "(B)" : "", edge->source,
                               edge->target);
        print_label(text, edge, MAX_NAIVE_ITEMS + index);
    }
    g_string_append_printf(text, "] => [%s|] interface = {%s} where ", right_nodes->str, interface->str);
    print_test(text, &rule->tests[0]);
    print_test(g_string_append(text, rule->is_disjunction ? " or " : " and "), &rule->tests[1]);
    return g_string_free(text, FALSE);
}

/* The bound values, by variable letter. The value of s is its text; the others are encoded as lists. */
typedef struct {
    char values[128][4];
    bool known[128];
} Assignment;

static bool bind_variable(Assignment *assignment, int variable, const char *value, size_t length) {
    char *stored = assignment->values[variable];
    if (!assignment->known[variable])
        g_strlcpy(stored, value, length + 1);
    assignment->known[variable] = true;
    return strlen(stored) == length && !strncmp(stored, value, length);
}

static bool atom_matches(char letter, const char *atom, Assignment *assignment) {
    bool string = *atom == 'a' || *atom == 'b';
    size_t length = *atom == 'a' ? 1 : 2;
    switch (letter) {
    case 'i':
        return !string && bind_variable(assignment, letter, atom, 1);
    case 't':
        return bind_variable(assignment, letter, atom, 1);
    case 'c':
        return *atom == 'a';
    case 's':
        return string && bind_variable(assignment, 's', "ab", length);
    case 'p':
        return string && bind_variable(assignment, 's', "b", length - 1);
    case 'q':
        return *atom == 'b' && bind_variable(assignment, 's', "a", 1);
    default:
        return letter == *atom;
    }
}

static bool item_matches(const NaiveItem *item, const HostItem *image, Assignment *assignment) {
    if (item->mark == MARK_ANY ? image->mark == MARK_NONE : image->mark != item->mark)
        return false;
    char encoded[4] = "", *list = encoded;
    for (ByteSlice atoms = atom_list_get_slice(&image->list); atoms.size > 0;) {
        ByteSlice atom = take_first_atom(&atoms);
        *list++ = atom_is_integer(atom) ? '0' + atom_get_integer(atom) : atom.size == 3 ? 'a' : 'b';
    }
    list = encoded;
    for (const char *letter = item->pattern; *letter; letter++)
        if (strchr("xy*", *letter)) {
            int length = (int)strlen(list) - (int)strlen(letter + 1);
            if (length < 0 || (*letter != '*' && !bind_variable(assignment, *letter, list, length)))
                return false;
            list += length;
        } else if (!*list || !atom_matches(*letter, list++, assignment)) {
            return false;
        }
    return !*list && (image->root || !item->root);
}

/* An endpoint of NO_ITEM matches any node. */
static int count_edges(const Host *host, int32_t source, int32_t target, bool empty_and_red) {
    int count = 0;
    FOR_EACH_HOST_ITEM(index, host, ITEM_EDGE) {
        const HostEdge *edge = &host->edges[index];
        count += (source == NO_ITEM || edge->end[0] == source) &&
                 (target == NO_ITEM || edge->end[1] == target) &&
                 (!empty_and_red || (edge->item.list.size == 0 && edge->item.mark == MARK_RED));
    }
    return count;
}

static bool is_reachable(const Host *host, int32_t from, int32_t to) {
    uint64_t reached = UINT64_C(1) << from;
    for (int round = 0; round < host->count[ITEM_NODE]; round++)
        FOR_EACH_HOST_ITEM(index, host, ITEM_EDGE) {
            reached |= (reached >> host->edges[index].end[0] & 1) << host->edges[index].end[1];
        }
    return reached >> to & 1;
}

static bool passes_test(const NaiveTest *test, const Host *host, const int32_t *nodes) {
    int32_t one = nodes[test->one], other = nodes[test->other];
    switch (test->kind) {
    case TEST_EDGE:
    case TEST_RED_EDGE:
        return (count_edges(host, one, other, test->kind == TEST_RED_EDGE) > 0) != test->negated;
    case TEST_PATH:
        return is_reachable(host, one, other) != test->negated;
    case TEST_INDEGREE:
        return (count_edges(host, NO_ITEM, one, false) == test->other) != test->negated;
    case TEST_FEWER_OUT:
        return (count_edges(host, one, NO_ITEM, false) < count_edges(host, other, NO_ITEM, false)) !=
               test->negated;
    default:
        return true;
    }
}

static bool contains_item(int32_t item, const int32_t *items, int count) {
    while (count-- > 0)
        if (items[count] == item)
            return true;
    return false;
}

static bool preserves_endpoints(const NaiveItem *edge, const HostEdge *image, const int32_t *nodes) {
    return (image->end[0] == nodes[edge->source] && image->end[1] == nodes[edge->target]) ||
           (edge->bidirectional && image->end[1] == nodes[edge->source] &&
            image->end[0] == nodes[edge->target]);
}

static bool leaves_edge_dangling(const NaiveRule *rule, const Host *host, const int32_t *nodes,
                                 const int32_t *edges) {
    for (int node = 0; node < rule->node_count; node++)
        FOR_EACH_HOST_ITEM(index, host, ITEM_EDGE) {
            if (rule->nodes[node].deleted && contains_item(nodes[node], host->edges[index].end, 2) &&
                !contains_item(index, edges, rule->edge_count))
                return true;
        }
    return false;
}

bool naive_accepts(const NaiveRule *rule, const Host *host, const int32_t *nodes, const int32_t *edges) {
    Assignment assignment = {0};
    for (int node = 0; node < rule->node_count; node++) {
        const HostItem *image = &host->nodes[nodes[node]].item;
        if (!image->alive || contains_item(nodes[node], nodes, node) ||
            !item_matches(&rule->nodes[node], image, &assignment))
            return false;
    }
    for (int edge = 0; edge < rule->edge_count; edge++) {
        const HostEdge *image = &host->edges[edges[edge]];
        if (!image->item.alive || contains_item(edges[edge], edges, edge) ||
            !preserves_endpoints(&rule->edges[edge], image, nodes) ||
            !item_matches(&rule->edges[edge], &image->item, &assignment))
            return false;
    }
    bool first = passes_test(&rule->tests[0], host, nodes),
         second = passes_test(&rule->tests[1], host, nodes);
    return (rule->is_disjunction ? first || second : first && second) &&
           !leaves_edge_dangling(rule, host, nodes, edges);
}

/* `images` holds the nodes and then the edges; the first `assigned_count` are set. */
static uint64_t count_completions(const NaiveRule *rule, const Host *host, int32_t *images,
                                  int assigned_count) {
    int edge = assigned_count - rule->node_count;
    if (edge == rule->edge_count)
        return naive_accepts(rule, host, images, images + rule->node_count);
    uint64_t count = 0;
    FOR_EACH_HOST_ITEM(index, host, edge < 0 ? ITEM_NODE : ITEM_EDGE) {
        images[assigned_count] = index;
        if (edge < 0 || preserves_endpoints(&rule->edges[edge], &host->edges[index], images))
            count += count_completions(rule, host, images, assigned_count + 1);
    }
    return count;
}

uint64_t naive_count_matches(const NaiveRule *rule, const Host *host) {
    int32_t images[2 * MAX_NAIVE_ITEMS] = {0};
    return count_completions(rule, host, images, 0);
}
