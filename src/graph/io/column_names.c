#include "graph/io/column_names.h"

#include <glib.h>
#include <string.h>

#define LIST(...) ((const char *const[]){__VA_ARGS__, nullptr})

/* Maps both StartNodeID and "start_node (id)" to startnode. The caller frees the result. */
static char *normalize_name(const char *name) {
    char *text = g_malloc0(strlen(name) + 1);
    int length = 0;
    for (int i = 0; name[i] && !(length && strchr("([", name[i])); i++)
        if (g_ascii_isalnum(name[i]) || (guchar)name[i] > 127)
            text[length++] = g_ascii_tolower(name[i]);
    if (length > 2 && g_str_has_suffix(text, "id"))
        text[length - 2] = '\0';
    return text;
}

static bool is_attribute_name(const char *name) {
    const char *const *patterns =
        LIST("*weight*", "*cost", "*length*", "dist", "*distance*", "*score*", "*time", "timestamp",
             "capacity", "date", "year", "value", "count", "rating", "amount", "duration", "km", "miles", "w",
             "wt", "type", "relation", "relationship");
    while (*patterns && !g_pattern_match_simple(*patterns, name))
        patterns++;
    return *patterns;
}

ColumnRole get_column_role(const char *name) {
    g_autofree char *text = normalize_name(name);
    if (g_str_equal(text, "id"))
        return ROLE_ID;
    return is_attribute_name(text) || g_strv_contains(LIST("", "unnamed0", "edge", "link", "row", "index",
                                                           "idx", "no", "nr", "key", "label"),
                                                      text)
               ? ROLE_ATTRIBUTE
               : ROLE_CANDIDATE;
}

/* Prefixes or suffixes of a common stem. Among vertex pairs, an earlier entry has priority. */
static const struct {
    const char *source, *target;
    HeaderEvidence evidence;
    bool is_vertex_pair; /* even without a stem such as "node" */
} affix_pairs[] = {
    {"source", "target", EVIDENCE_CONCLUSIVE, true},
    {"source", "destination", EVIDENCE_CONCLUSIVE, true},
    {"source", "dest", EVIDENCE_STRONG, true},
    {"src", "dst", EVIDENCE_CONCLUSIVE, true},
    {"src", "dest", EVIDENCE_STRONG, true},
    {"src", "tgt", EVIDENCE_STRONG, true},
    {"src", "target", EVIDENCE_STRONG, true},
    {"1", "2", EVIDENCE_WEAK, false},
    {"a", "b", EVIDENCE_WEAK, false},
    {"start", "end", EVIDENCE_STRONG, false},
    {"from", "to", EVIDENCE_CONCLUSIVE, true},
    {"tail", "head", EVIDENCE_CONCLUSIVE, true},
    {"origin", "destination", EVIDENCE_CONCLUSIVE, true},
    {"origin", "dest", EVIDENCE_STRONG, true},
    {"u", "v", EVIDENCE_WEAK, true},
    {"i", "j", EVIDENCE_WEAK, false},
    {"0", "1", EVIDENCE_WEAK, false},
    {"2", "3", EVIDENCE_WEAK, false},
    {"parent", "child", EVIDENCE_WEAK, false},
    {"id", "parent", EVIDENCE_WEAK, false},
};

/* Returns the pair whose source is the column `source`, under one entry of `affix_pairs`. */
static NamedPair match_pair(const GPtrArray *names, int source, size_t affix_index, bool is_prefix) {
    const char *name = names->pdata[source], *affix = affix_pairs[affix_index].source;
    if (!(is_prefix ? g_str_has_prefix(name, affix) : g_str_has_suffix(name, affix)))
        return (NamedPair){0};
    g_autofree char *stem = g_strndup(name + (is_prefix ? strlen(affix) : 0), strlen(name) - strlen(affix));
    g_autofree char *partner = is_prefix ? g_strconcat(affix_pairs[affix_index].target, stem, nullptr)
                                         : g_strconcat(stem, affix_pairs[affix_index].target, nullptr);
    guint target = 0;
    if ((!*stem && !is_prefix) ||
        !g_ptr_array_find_with_equal_func((GPtrArray *)names, partner, g_str_equal, &target) ||
        is_attribute_name(stem))
        return (NamedPair){0};
    bool has_vertex_stem = g_strv_contains(LIST("node", "vertex", "id"), stem);
    NamedPair pair = {1, has_vertex_stem || (!*stem && affix_pairs[affix_index].is_vertex_pair),
                      affix_pairs[affix_index].evidence, source, (int)target};
    if (!pair.is_vertex_pair && pair.evidence == EVIDENCE_WEAK)
        return (NamedPair){1, false, EVIDENCE_WEAK, MIN(source, pair.target), MAX(source, pair.target)};
    if (!pair.is_vertex_pair || (has_vertex_stem && pair.evidence == EVIDENCE_WEAK))
        pair.evidence = EVIDENCE_STRONG;
    return pair;
}

NamedPair find_named_pair(char *const *header) {
    constexpr int MAX_NAMES = 1000;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    while (*header && names->len < MAX_NAMES)
        g_ptr_array_add(names, normalize_name(*header++));
    NamedPair best = {0};
    int count = 0;
    for (size_t affix_index = 0; affix_index < G_N_ELEMENTS(affix_pairs); affix_index++)
        for (guint index = 0; index < 2 * names->len; index++) {
            NamedPair pair = match_pair(names, (int)index / 2, affix_index, index % 2);
            if (pair.is_vertex_pair)
                return pair;
            if (pair.match_count && (count++ == 0 || pair.source + pair.target < best.source + best.target))
                best = pair;
        }
    best.match_count = count;
    return best;
}
