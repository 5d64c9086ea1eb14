#include "circuit/verilog.h"

constexpr int MAX_IDENTIFIER_BYTES = 200;

/* The 248 keywords of SystemVerilog (IEEE 1800-2017), which include those of Verilog (IEEE 1364-2005). The
 * last line has the names that Icarus Verilog and Verilator reserve in addition. */
static const char reserved_words[] =
    " accept_on alias always always_comb always_ff always_latch and assert assign assume automatic before"
    " begin bind bins binsof bit break buf bufif0 bufif1 byte case casex casez cell chandle checker class"
    " clocking cmos config const constraint context continue cover covergroup coverpoint cross deassign"
    " default defparam design disable dist do edge else end endcase endchecker endclass endclocking"
    " endconfig endfunction endgenerate endgroup endinterface endmodule endpackage endprimitive endprogram"
    " endproperty endsequence endspecify endtable endtask enum event eventually expect export extends"
    " extern final first_match for force foreach forever fork forkjoin function generate genvar global"
    " highz0 highz1 if iff ifnone ignore_bins illegal_bins implements implies import incdir include"
    " initial inout input inside instance int integer interconnect interface intersect join join_any"
    " join_none large let liblist library local localparam logic longint macromodule matches medium"
    " modport module nand negedge nettype new nexttime nmos nor noshowcancelled not notif0 notif1 null or"
    " output package packed parameter pmos posedge primitive priority program property protected pull0"
    " pull1 pulldown pullup pulsestyle_ondetect pulsestyle_onevent pure rand randc randcase randsequence"
    " rcmos real realtime ref reg reject_on release repeat restrict return rnmos rpmos rtran rtranif0"
    " rtranif1 s_always s_eventually s_nexttime s_until s_until_with scalared sequence shortint shortreal"
    " showcancelled signed small soft solve specify specparam static string strong strong0 strong1 struct"
    " super supply0 supply1 sync_accept_on sync_reject_on table tagged task this throughout time"
    " timeprecision timeunit tran tranif0 tranif1 tri tri0 tri1 triand trior trireg type typedef union"
    " unique unique0 unsigned until until_with untyped use uwire var vectored virtual void wait wait_order"
    " wand weak weak0 weak1 while wildcard wire with within wor xnor xor"
    " bool mailbox process semaphore wone wreal ";

static bool is_reserved(const char *word) {
    g_autofree char *spaced = g_strconcat(" ", word, " ", nullptr);
    return strstr(reserved_words, spaced);
}

/* Returns an identifier for `name` that is not yet in `used_names`, and adds it to that set, which owns
 * it. */
static const char *make_unique_identifier(GHashTable *used_names, const char *name) {
    g_autofree char *ascii = g_str_to_ascii(name, "C");
    g_strcanon(ascii, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    GString *word = g_string_truncate(g_string_new(ascii), MAX_IDENTIFIER_BYTES);
    if (word->len == 0 || g_ascii_isdigit(word->str[0]))
        g_string_prepend_c(word, '_');
    while (is_reserved(word->str) || g_hash_table_contains(used_names, word->str))
        g_string_append_c(word, '_');
    char *text = g_string_free(word, FALSE);
    g_hash_table_add(used_names, text);
    return text;
}

static void append_gate(GString *text, const char *wire, const Gate *gate, const char *const *signals) {
    bool inverted = gate->function->inverted;
    g_string_append_printf(text, "  wire %s = %s%s %s %s%s;\n", wire, inverted ? "~(" : "",
                           signals[gate->arguments[0]], gate->function->verilog, signals[gate->arguments[1]],
                           inverted ? ")" : "");
}

char *format_verilog_module(const Netlist *netlist, const TruthTable *table) {
    g_autoptr(GHashTable) used_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    int inputs = netlist->input_count, port_count = inputs + netlist->output_count;
    const char *ports[2 * MAX_PORT_COUNT] = {nullptr};
    for (int port = 0; port < port_count; port++)
        ports[port] = make_unique_identifier(used_names, table->port_names[port]);
    g_autofree char *stem = g_path_get_basename(table->name);
    stem[strcspn(stem, ".")] = '\0';
    GString *text = g_string_new(nullptr);
    g_string_printf(text, "module %s (\n", make_unique_identifier(used_names, stem));
    for (int port = 0; port < port_count; port++)
        g_string_append_printf(text, "  %s %s%s\n", port < inputs ? "input" : "output", ports[port],
                               port + 1 < port_count ? "," : "\n);");
    g_autofree const char **signals = g_new(const char *, inputs + netlist->gate_count);
    memcpy(signals, ports, inputs * sizeof *ports);
    for (int gate = 0; gate < netlist->gate_count; gate++) {
        g_autofree char *name = g_strdup_printf("g%d", gate + 1);
        signals[inputs + gate] = make_unique_identifier(used_names, name);
        append_gate(text, signals[inputs + gate], &netlist->gates[gate], signals);
    }
    for (int output = 0; output < netlist->output_count; output++)
        g_string_append_printf(text, "  assign %s = %s;\n", ports[inputs + output],
                               signals[netlist->outputs[output]]);
    return g_string_free(g_string_append(text, "endmodule\n"), FALSE);
}
