/* A finished circuit: the active gates of a genome in topological order, with signals numbered as in a
 * genome. It is one block without heap pointers, so it can be sent between processes. Free it with
 * g_free(). */
#ifndef METAPHI_CIRCUIT_NETLIST_H
#define METAPHI_CIRCUIT_NETLIST_H

#include "circuit/genome.h"
#include "circuit/truth_table.h"
#include "support/report/report.h"

typedef struct {
    const GateFunction *function;
    int arguments[2];
} Gate;

typedef struct {
    int input_count, output_count, gate_count;
    int outputs[MAX_PORT_COUNT];
    Gate gates[];
} Netlist;

/* `genome` must be pruned. */
Netlist *netlist_new(const Genome *genome, const GenomeLayout *layout);

static inline size_t netlist_get_byte_count(int gate_count) {
    return sizeof(Netlist) + gate_count * sizeof(Gate);
}

/* Counts the wrong output bits by simulating each row. An independent check that shares no code with the
 * fitness function. */
int64_t netlist_count_errors(const Netlist *netlist, const TruthTable *table);

/* Returns the maximum number of gates on a path from an input to an output. */
int netlist_compute_depth(const Netlist *netlist);

/* {inputs: [name], gates: [{function, arguments}], outputs: [{name, signal}]} */
json_t *netlist_to_json(const Netlist *netlist, const TruthTable *table);

void report_netlist(Report *report, const char *title, const Netlist *netlist, const TruthTable *table);

#endif
