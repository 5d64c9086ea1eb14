#include "circuit/genome.h"

static const GateFunction known_functions[GATE_FUNCTION_COUNT] = {
    {"AND", "&", false, 0x8}, {"OR", "|", false, 0xE},  {"NAND", "&", true, 0x7},
    {"NOR", "|", true, 0x1},  {"XOR", "^", false, 0x6}, {"XNOR", "^", true, 0x9},
};

bool layout_parse_functions(GenomeLayout *layout, const char *names, GError **error) {
    g_auto(GStrv) words = g_strsplit(names, ",", 0);
    bool chosen[GATE_FUNCTION_COUNT] = {false}, known = words[0] != nullptr;
    for (char **word = words; known && *word; word++) {
        known = false;
        for (int index = 0; index < GATE_FUNCTION_COUNT; index++)
            if (!g_ascii_strcasecmp(g_strstrip(*word), known_functions[index].name))
                known = chosen[index] = true;
    }
    layout->function_count = 0;
    for (int index = 0; index < GATE_FUNCTION_COUNT; index++)
        if (chosen[index])
            layout->functions[layout->function_count++] = &known_functions[index];
    return known ||
           fail(error, "--gates %s: expected some of and, or, nand, nor, xor and xnor, with commas", names);
}

Genome *genome_new(const GenomeLayout *layout) {
    Genome *genome = g_new0(Genome, 1);
    genome->bytes = (count_genes(layout) + 3 * count_signals(layout)) * sizeof(Gene);
    genome->genes = g_malloc0(genome->bytes + (layout->gates + 1) * sizeof(Gene));
    genome->order = genome->genes + count_genes(layout);
    genome->position = genome->order + count_signals(layout);
    genome->active = genome->position + count_signals(layout);
    genome->frontier = genome->active + count_signals(layout);
    return genome;
}

void genome_free(Genome *genome) {
    g_free(genome->genes);
    g_free(genome);
}

void genome_randomise(Genome *genome, const GenomeLayout *layout, Random *random) {
    for (int gene = 0; gene < count_genes(layout); gene++)
        genome->genes[gene] = random_below(random, get_gene_range(layout, gene));
    for (int signal = 0; signal < count_signals(layout); signal++)
        genome->order[signal] = genome->position[signal] = signal;
    genome_prune(genome, layout);
}

void genome_propagate_activity(Genome *genome, const GenomeLayout *layout) {
    for (int next = 0; next < genome->frontier_count; next++) {
        const Gene *gate = get_gate_genes(genome, layout, genome->frontier[next]);
        Gene first = gate[GENE_FIRST], second = gate[GENE_SECOND];
        genome_activate(genome, first);
        genome_activate(genome, second);
    }
    genome->frontier_count = 0;
}

void genome_prune(Genome *genome, const GenomeLayout *layout) {
    memset(genome->active + layout->inputs, 0, layout->gates * sizeof(Gene));
    for (int input = 0; input < layout->inputs; input++)
        genome->active[input] = true;
    genome->frontier_count = 0;
    for (int output = 0; output < layout->outputs; output++)
        genome_activate(genome, get_output_genes(genome, layout)[output]);
    genome_propagate_activity(genome, layout);
}
