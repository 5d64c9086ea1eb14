/* Interprets the column names in the header of an edge list. */
#ifndef METAPHI_GRAPH_IO_COLUMN_NAMES_H
#define METAPHI_GRAPH_IO_COLUMN_NAMES_H

typedef enum {
    ROLE_CANDIDATE, /* may hold vertices */
    ROLE_ID,        /* identifies the edge, or is one of its ends */
    ROLE_ATTRIBUTE, /* a weight, a date, a label or a row number */
} ColumnRole;

ColumnRole get_column_role(const char *name);

/* How strongly two names indicate a header rather than an edge between vertices of those names. */
typedef enum {
    EVIDENCE_WEAK,      /* gene1,gene2 or u,v */
    EVIDENCE_STRONG,    /* start,end or node1,node2 */
    EVIDENCE_CONCLUSIVE /* source,target */
} HeaderEvidence;

/* Two columns whose names differ as the ends of an edge do. */
typedef struct {
    int match_count;     /* of equally good pairs, of which this is the leftmost; 0 if there is none */
    bool is_vertex_pair; /* false for start,end or team1,team2, which may be attributes */
    HeaderEvidence evidence;
    int source, target;
} NamedPair;

/* `header` is terminated by nullptr. */
NamedPair find_named_pair(char *const *header);

#endif
