#include "circuit/netlist.h"

#include "support/report/drawing.h"

Netlist *netlist_new(const Genome *genome, const GenomeLayout *layout) {
    Netlist *netlist = g_malloc0(netlist_get_byte_count(layout->gates));
    netlist->input_count = layout->inputs;
    netlist->output_count = layout->outputs;
    g_autofree int *numbers = g_new0(int, count_signals(layout));
    for (int position = 0; position < count_signals(layout); position++) {
        int signal = genome->order[position];
        numbers[signal] = signal < layout->inputs ? signal : layout->inputs + netlist->gate_count;
        if (signal < layout->inputs || !genome->active[signal])
            continue;
        const Gene *gate = get_gate_genes(genome, layout, signal);
        netlist->gates[netlist->gate_count++] = (Gate){
            layout->functions[gate[GENE_FUNCTION]], {numbers[gate[GENE_FIRST]], numbers[gate[GENE_SECOND]]}};
    }
    for (int output = 0; output < layout->outputs; output++)
        netlist->outputs[output] = numbers[get_output_genes(genome, layout)[output]];
    return netlist;
}

/* Uses the exported Verilog operator, whereas the fitness function uses the gate's truth table. */
static bool evaluate_gate(const Gate *gate, const bool *values) {
    bool a = values[gate->arguments[0]], b = values[gate->arguments[1]];
    char symbol = *gate->function->verilog;
    return (symbol == '&' ? a && b : symbol == '|' ? a || b : a != b) != gate->function->inverted;
}

int64_t netlist_count_errors(const Netlist *netlist, const TruthTable *table) {
    g_autofree bool *values = g_new0(bool, netlist->input_count + netlist->gate_count);
    int64_t errors = 0;
    for (guint index = 0; index < table->rows->len; index++) {
        const TruthRow *row = &g_array_index(table->rows, TruthRow, index);
        for (int input = 0; input < netlist->input_count; input++)
            values[input] = row->inputs >> input & 1;
        for (int gate = 0; gate < netlist->gate_count; gate++)
            values[netlist->input_count + gate] = evaluate_gate(&netlist->gates[gate], values);
        for (int output = 0; output < netlist->output_count; output++)
            errors += (values[netlist->outputs[output]] ? row->zeros : row->ones) >> output & 1;
    }
    return errors;
}

int netlist_compute_depth(const Netlist *netlist) {
    g_autofree int *depths = g_new0(int, netlist->input_count + netlist->gate_count);
    int max_depth = 0;
    for (int gate = 0; gate < netlist->gate_count; gate++) {
        const int *arguments = netlist->gates[gate].arguments;
        int depth = depths[netlist->input_count + gate] = 1 + MAX(depths[arguments[0]], depths[arguments[1]]);
        max_depth = MAX(max_depth, depth);
    }
    return max_depth;
}

json_t *netlist_to_json(const Netlist *netlist, const TruthTable *table) {
    json_t *inputs = json_array(), *gates = json_array(), *outputs = json_array();
    for (int input = 0; input < netlist->input_count; input++)
        json_array_append_new(inputs, json_string(table->port_names[input]));
    for (const Gate *gate = netlist->gates; gate < netlist->gates + netlist->gate_count; gate++)
        json_array_append_new(gates, json_pack("{ss s[ii]}", "function", gate->function->name, "arguments",
                                               gate->arguments[0], gate->arguments[1]));
    for (int output = 0; output < netlist->output_count; output++)
        json_array_append_new(outputs,
                              json_pack("{ss si}", "name", table->port_names[netlist->input_count + output],
                                        "signal", netlist->outputs[output]));
    return json_pack("{so so so}", "inputs", inputs, "gates", gates, "outputs", outputs);
}

void report_netlist(Report *report, const char *title, const Netlist *netlist, const TruthTable *table) {
    Drawing *drawing = report_add_drawing(report, title, DRAWING_LAYERS);
    for (int input = 0; input < netlist->input_count; input++)
        drawing_add_node(drawing, table->port_names[input], STYLE_BLUE);
    for (const Gate *gate = netlist->gates; gate < netlist->gates + netlist->gate_count; gate++) {
        size_t node = drawing_add_node(drawing, gate->function->name, STYLE_PLAIN);
        for (int argument = 0; argument < 2; argument++)
            drawing_add_edge(drawing, gate->arguments[argument], node, nullptr, STYLE_PLAIN);
    }
    for (int output = 0; output < netlist->output_count; output++) {
        size_t node =
            drawing_add_node(drawing, table->port_names[netlist->input_count + output], STYLE_HIGHLIGHTED);
        drawing_add_edge(drawing, netlist->outputs[output], node, nullptr, STYLE_HIGHLIGHTED);
    }
}
