/* Exports a circuit as a Verilog module. */
#ifndef METAPHI_CIRCUIT_VERILOG_H
#define METAPHI_CIRCUIT_VERILOG_H

#include "circuit/netlist.h"

/* The module and its ports have the names in `table`, minimally changed to make distinct, legal identifiers.
 * The caller frees the result. */
char *format_verilog_module(const Netlist *netlist, const TruthTable *table);

#endif
