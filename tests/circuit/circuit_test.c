#include "circuit/evolution.h"
#include "circuit/netlist.h"
#include "circuit/target.h"
#include "graph/rewriting/support.h"
#include "harness/suite.h"
#include "support/stats/chi_square.h"

#include <gsl/gsl_randist.h>

constexpr double SIGNIFICANCE_LEVEL = 0.001;

static GenomeLayout make_layout(int inputs, int gates, int outputs, const char *functions) {
    GenomeLayout layout = {inputs, gates, .outputs = outputs};
    ck_assert(layout_parse_functions(&layout, functions, nullptr));
    return layout;
}

static bool is_topologically_ordered(const Genome *genome, const GenomeLayout *layout) {
    for (int signal = layout->inputs; signal < count_signals(layout); signal++) {
        const Gene *gate = get_gate_genes(genome, layout, signal);
        if (genome->order[genome->position[signal]] != signal ||
            MAX(genome->position[gate[GENE_FIRST]], genome->position[gate[GENE_SECOND]]) >=
                genome->position[signal])
            return false;
    }
    return true;
}

/* The tables fill part of a word, one block and several. An offspring that is not evaluated keeps its errors.
 */
START_TEST(the_evaluator_agrees_with_simulation_after_every_mutation) {
    static const char *const targets[] = {"odd-parity-1", "multiplier-2", "adder-3", "even-parity-10"};
    for (size_t index = 0; index < ALGORITHM_COUNT * G_N_ELEMENTS(targets); index++) {
        g_autoptr(TruthTable) table = target_load(targets[index / ALGORITHM_COUNT], nullptr, 0, nullptr);
        GenomeLayout layout = make_layout(table->input_count, 1 + 9 * (int)index, table->output_count,
                                          "and,or,nand,nor,xor,xnor");
        g_autoptr(FitnessEvaluator) fitness = fitness_new(table, &layout);
        g_autoptr(Mutator) mutator = mutator_new(&layout, 0.02);
        g_autoptr(Genome) genome = genome_new(&layout);
        Random random = random_stream(1, index);
        genome_randomise(genome, &layout, &random);
        fitness_evaluate(fitness, genome, INT64_MAX);
        for (int step = 0; step < 400; step++) {
            genome->changed = false;
            circuit_algorithms[index % ALGORITHM_COUNT].mutate(mutator, genome, &random);
            if (genome->changed)
                fitness_evaluate(fitness, genome, INT64_MAX);
            if (step % 3 == 0)
                genome_prune(genome, &layout);
            g_autofree Netlist *netlist = netlist_new(genome, &layout);
            ck_assert(is_topologically_ordered(genome, &layout) &&
                      genome->errors == netlist_count_errors(netlist, table));
        }
    }
}
END_TEST

/* The nodes are the signals and then the outputs, and each edge is labelled with its gene. */
static Host *genome_to_host(const Genome *genome, const GenomeLayout *layout) {
    g_autoptr(GString) text = g_string_new("[");
    int signals = count_signals(layout), wires = GENES_PER_GATE * layout->gates;
    for (int node = 0; node < signals + layout->outputs; node++)
        g_string_append_printf(text, "(%d, %d : \"%s\")", node, node,
                               node < layout->inputs ? "IN"
                               : node < signals      ? "AND"
                                                     : "OUT");
    g_string_append_c(text, '|');
    for (int gene = 0; gene < count_genes(layout); gene++)
        if (gene >= wires || gene % GENES_PER_GATE != GENE_FUNCTION)
            g_string_append_printf(text, "(0, %d, %d, %d)",
                                   gene < wires ? layout->inputs + gene / GENES_PER_GATE
                                                : signals + gene - wires,
                                   genome->genes[gene], gene);
    return load_test_host(g_string_append_c(text, ']')->str);
}

constexpr int MAX_GENES = 24;
constexpr int TRIAL_COUNT = 20000;

/* counts[gene * MAX_GENES + signal] counts the redirections of `gene` to `signal`. No change is counted under
 * gene 2, which is a function gene. */
static void count_outcome(double *counts, const Genome *parent, const Gene *genes, const GenomeLayout *layout,
                          double count) {
    int cell = GENE_FUNCTION * MAX_GENES;
    for (int gene = 0; gene < count_genes(layout); gene++)
        if (genes[gene] != parent->genes[gene])
            cell = gene * MAX_GENES + genes[gene];
    counts[cell] += count;
}

static void count_program_outcomes(double *counts, const Genome *parent, const GenomeLayout *layout) {
    g_autoptr(Host) host = genome_to_host(parent, layout);
    g_autoptr(OutputTally) tally = run_test_tally("eggp-edge-mutation", host, TRIAL_COUNT);
    for (guint index = 0; index < tally->classes->len; index++) {
        const OutputClass *class = tally->classes->pdata[index];
        g_autoptr(Host) output = output_class_parse_host(class);
        ck_assert_int_eq(output->marked[ITEM_NODE][MARK_NONE].count, host->count[ITEM_NODE]);
        Gene genes[MAX_GENES];
        memcpy(genes, parent->genes, count_genes(layout) * sizeof(Gene));
        FOR_EACH_HOST_ITEM(edge, output, ITEM_EDGE) {
            genes[atom_get_integer(atom_list_get_slice(&output->edges[edge].item.list))] =
                output->edges[edge].end[RING_IN];
        }
        count_outcome(counts, parent, genes, layout, (double)class->count);
    }
}

static bool depends_on(const Genome *genome, const GenomeLayout *layout, int signal, int source) {
    if (signal == source || signal < layout->inputs)
        return signal == source;
    const Gene *gate = get_gate_genes(genome, layout, signal);
    return depends_on(genome, layout, gate[GENE_FIRST], source) ||
           depends_on(genome, layout, gate[GENE_SECOND], source);
}

/* As the paper defines the mutation. With one function, a third of the gates' genes cannot change. */
static void compute_probabilities(double *probabilities, double *no_op_weight, const Genome *parent,
                                  const GenomeLayout *layout) {
    for (int gene = 0; gene < count_genes(layout); gene++) {
        bool output = gene >= GENES_PER_GATE * layout->gates;
        if (!output && gene % GENES_PER_GATE == GENE_FUNCTION) {
            ++*no_op_weight;
            continue;
        }
        double *row = probabilities + gene * MAX_GENES, targets = 0;
        for (int signal = 0; signal < count_signals(layout); signal++)
            targets += row[signal] =
                signal != parent->genes[gene] &&
                (output || !depends_on(parent, layout, signal, layout->inputs + gene / GENES_PER_GATE));
        for (int signal = 0; signal < count_signals(layout); signal++)
            row[signal] /= MAX(targets, 1);
        probabilities[GENE_FUNCTION * MAX_GENES] += targets == 0;
    }
}

/* At a negligible rate, an offspring has exactly one mutation. With one input, some edges have no valid
 * target. */
START_TEST(the_native_edge_mutation_has_the_graph_programs_distribution) {
    for (int inputs = 1; inputs <= 2; inputs++) {
        GenomeLayout layout = make_layout(inputs, 3 * inputs, inputs, "and");
        g_autoptr(Mutator) mutator = mutator_new(&layout, 1e-12);
        g_autoptr(Genome) parent = genome_new(&layout);
        g_autoptr(Genome) child = genome_new(&layout);
        Random random = random_stream(2, inputs);
        genome_randomise(parent, &layout, &random);
        for (int step = 0; step < 50; step++)
            mutate_eggp(mutator, parent, &random);
        double probabilities[MAX_GENES * MAX_GENES] = {0}, program_counts[MAX_GENES * MAX_GENES] = {0},
                                         native_counts[MAX_GENES * MAX_GENES] = {0}, no_op_weight = 0;
        compute_probabilities(probabilities, &no_op_weight, parent, &layout);
        count_program_outcomes(program_counts, parent, &layout);
        ck_assert_double_gt(compute_chi_square_p(program_counts, probabilities, G_N_ELEMENTS(probabilities)),
                            SIGNIFICANCE_LEVEL);
        for (int trial = 0; trial < 10 * TRIAL_COUNT; trial++) {
            genome_prune(parent, &layout);
            genome_assign(child, parent);
            mutate_eggp(mutator, child, &random);
            genome_propagate_activity(child, &layout);
            count_outcome(native_counts, parent, child->genes, &layout, 1);
        }
        probabilities[GENE_FUNCTION * MAX_GENES] += no_op_weight;
        ck_assert_double_gt(compute_chi_square_p(native_counts, probabilities, G_N_ELEMENTS(probabilities)),
                            SIGNIFICANCE_LEVEL);
    }
}
END_TEST

/* With one gate on four inputs and four functions, three genes have four values and the output has five. */
START_TEST(cgp_redraws_each_gene_independently_at_the_rate) {
    GenomeLayout layout = make_layout(4, 1, 1, "and,or,nand,nor");
    g_autoptr(Mutator) mutator = mutator_new(&layout, 0.3);
    g_autoptr(Genome) genome = genome_new(&layout);
    Random random = random_stream(3, 0);
    double counts[16] = {0}, probabilities[16];
    for (int trial = 0; trial < 5 * TRIAL_COUNT; trial++) {
        genome_randomise(genome, &layout, &random);
        Gene before[4];
        memcpy(before, genome->genes, sizeof before);
        mutate_cgp(mutator, genome, &random);
        int changed = 0;
        for (int gene = 0; gene < 4; gene++)
            changed |= (genome->genes[gene] != before[gene]) << gene;
        counts[changed]++;
    }
    for (int changed = 0; changed < 16; changed++) {
        probabilities[changed] = 1;
        for (int gene = 0; gene < 4; gene++)
            probabilities[changed] *=
                gsl_ran_bernoulli_pdf(changed >> gene & 1, 0.3 * (gene < 3 ? 0.75 : 0.8));
    }
    ck_assert_double_gt(compute_chi_square_p(counts, probabilities, 16), SIGNIFICANCE_LEVEL);
}
END_TEST

/* Returns the outputs as 0, 1 or - for each input assignment in turn, or else the error message. */
static char *format_table(const char *text) {
    g_autoptr(GError) error = nullptr;
    g_autoptr(TruthTable) table = target_parse("t", text, 0, &error);
    if (!table)
        return g_strdup(error->message);
    GString *formatted = g_string_new(nullptr);
    for (uint64_t inputs = 0; inputs <= make_low_mask(table->input_count); inputs++) {
        const TruthRow *row = truth_table_get_row(table, inputs);
        for (int output = 0; output < table->output_count; output++)
            g_string_append_c(formatted, row->ones >> output & 1    ? '1'
                                         : row->zeros >> output & 1 ? '0'
                                                                    : '-');
        g_string_append_c(formatted, ' ');
    }
    return g_string_free(formatted, FALSE);
}

START_TEST(truth_tables_are_read_as_written) {
    static const char *const cases[][2] = {
        {"a,b,sum,carry\n0,0,0,0\n1,0,1,0\n0,1,1,0\n1,1,0,1\n", "00 10 10 01 "},
        {"a;b;y\r\nFALSE;FALSE;TRUE\r\nTRUE;false;x\r\n", "1 - - - "},
        {" 0 , 0 , 1 ,\n 1 , 0 , 0 ,\n 0 , 1 , 1.0 ,\n 1 , 1 , 1 ,\n", "1 0 1 1 "},
        {"a,b,c,y\n0,0,0,1\n0,1,1,0\n1,1,0,0\n", "1 - - 0 - - 0 - "},
        {"a,b,c,d\n0,0,0,1\n0,1,1,0\n1,1,0,0\n", "t:1: some rows are missing, so the last 1 to 2 columns"},
        {"a,b,sum,carry\n0,0,0,0\n0,1,1,0\n1,1,1,0\n1,1,0,1\n",
         "t:5: 4 rows suggest every assignment of the inputs up to column 2"},
        {"a,b,y\n0,0,0\n0,1,1\n0,1,1\n1,1,1\n",
         "t:4: 4 rows suggest every assignment of the inputs up to column 2"},
        {"a,b,p,q\n0,0,0,0\n1,1,1,0\n1,1,0,1\n", "t:1: some rows are missing, so the last 1 to 2 columns"},
        {"a,b,p,q\n0,-,0,0\n0,-,1,1\n", "t:3: 2 rows suggest"},
        {"a,b,c,z\n0,0,0,1\n0,0,1,0\n0,1,0,0\n0,1,1,1\n1,0,0,1\n", "1 1 0 - 0 - 1 - "},
        {"a,b,y\n1,-,1\n0,0,0\n", "0 1 - 1 "},
        {"a,b,y\n0,0,1\n0,2,1\n", "t:3: \"2\" in column 2 is not a truth value"},
        {"a,b,y\n0,0,1\n0,0,0\n", "t:3: an earlier row with the same inputs gives y the other value"},
        {"a,b,y\n0,,1\n1,1,0\n", "t:2: the input b is empty"},
        {"# or and nothing\n.i 2\n.o 2\n1- 10\n-1 1~\n00 0-\n.e\n", "0- 10 10 10 "},
        {".i 2\n.o 1\n.type f\n11 1\n00 -\n", "0 0 0 1 "},
        {".i 2\n.o 1\n.type fr\n11|1\n00|0 # note\n", "0 - - 1 "},
        {".i 2\n.o 1\n111 1\n", "t:3: expected 2 symbols"},
        {".i 2\n.o 1\n.p 3\n11 1\n", "t:4: "},
        {".i 40\n.o 1\n", "t:1: the table expands to more than"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        g_autofree char *formatted = format_table(cases[index][0]);
        ck_assert_msg(g_str_has_prefix(formatted, cases[index][1]), "%s gives %s", cases[index][0],
                      formatted);
    }
}
END_TEST

/* A full adder with one, two and three outputs. */
START_TEST(every_input_typo_is_reported_with_its_line) {
    for (int outputs = 1; outputs <= 3; outputs++)
        for (int typo = 0; typo < 8 * 3; typo++) {
            g_autoptr(GString) text = g_string_new(nullptr);
            int mistyped = typo / 3 ^ 1 << typo % 3;
            for (int row = 0; row < 8; row++) {
                int levels = (row == typo / 3 ? mistyped : row) | __builtin_popcount(row) << 3;
                for (int column = 0; column < 3 + outputs; column++)
                    g_string_append_printf(text, "%d%c", levels >> column & 1,
                                           column < 2 + outputs ? ',' : '\n');
            }
            g_autofree char *formatted = format_table(text->str),
                            *line = g_strdup_printf("t:%d: ", 1 + MAX(typo / 3, mistyped));
            ck_assert_msg(g_str_has_prefix(formatted, line), "%s gives %s", text->str, formatted);
        }
}
END_TEST

SUITE(circuit, the_evaluator_agrees_with_simulation_after_every_mutation,
      the_native_edge_mutation_has_the_graph_programs_distribution,
      cgp_redraws_each_gene_independently_at_the_rate, truth_tables_are_read_as_written,
      every_input_typo_is_reported_with_its_line)
