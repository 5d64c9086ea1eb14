#include "circuit/study_report.h"
#include "circuit/target.h"
#include "cli/output.h"
#include "support/process/interrupt.h"
#include "support/util/files.h"

#include <math.h>

constexpr int DEFAULT_COMPARISON_RUNS = 100;

static const Option options[] = {
    {"with", OPTION_TEXT, "eggp|cgp|eggp,cgp", "eggp", .help = "the algorithm, or both to compare them"},
    {"runs", OPTION_COUNT, "N", .help = "runs of each (default: 1, or 100 to compare)", .min = 1, .max = 1e6},
    {"verilog", OPTION_OUTPUT, "FILE.v", .help = "write the smallest correct circuit to this file", 'o'},
    {"outputs", OPTION_COUNT, "N",
     .help = "a CSV table's last N columns are outputs (default: inferred from its rows)", .min = 1,
     .max = MAX_PORT_COUNT},
    {"gates", OPTION_TEXT, "LIST", "and,or,nand,nor", .help = "the functions: these, xor and xnor"},
    {"nodes", OPTION_COUNT, "N", "100", .help = "gates in an individual, active or not", .min = 1,
     .max = MAX_GATE_COUNT},
    {"rate", OPTION_REAL, "P", .help = "the mutation rate (default: 0.01 for eggp, 0.04 for cgp)",
     .min = 1e-6, .max = 1},
    {"offspring", OPTION_COUNT, "N", "4", .help = "the lambda of 1 + lambda", .min = 1, .max = 1000},
    {"generations", OPTION_COUNT, "N", "20000000", .help = "generation limit for each run", .min = 1,
     .max = 1e15},
    {"timeout", OPTION_REAL, "SECONDS", .help = "stop all runs and print the best so far"},
    ENCODING_OPTION,
    {0},
};

static bool load_targets(const Arguments *arguments, GPtrArray *targets, GError **error) {
    if (get_operand_count(arguments) > 1 && option_is_given(arguments, "verilog"))
        return fail(error, "--verilog writes one circuit; give one target");
    for (const char *const *name = get_operands(arguments); *name; name++) {
        TruthTable *target = target_load(*name, option_get_text(arguments, "encoding"),
                                         (int)option_get_integer(arguments, "outputs"), error);
        if (!target)
            return false;
        g_ptr_array_add(targets, target);
    }
    return true;
}

static bool write_verilog(const char *path, const GArray *series, GError **error) {
    g_autofree char *text = path ? format_correct_circuit(series) : nullptr;
    if (path && !text)
        print_diagnostic("%s is not written, because no circuit is correct", path);
    return !text || replace_file(path, text, strlen(text), error);
}

static ExitStatus run_circuit_command(const Arguments *arguments, Report *report, GError **error) {
    g_autoptr(GPtrArray) targets = g_ptr_array_new_with_free_func((GDestroyNotify)truth_table_free);
    double seconds = option_is_given(arguments, "timeout") ? option_get_real(arguments, "timeout") : INFINITY;
    CircuitStudy study = {
        .targets = targets,
        .layout.gates = (int)option_get_integer(arguments, "nodes"),
        .parameters = {option_get_real(arguments, "rate"), (int)option_get_integer(arguments, "offspring"),
                       option_get_integer(arguments, "generations"), get_monotonic_seconds() + seconds},
        .runs = (int)option_get_integer(arguments, "runs"),
        .workers = option_get_jobs(arguments),
        .seed = option_get_integer(arguments, "seed"),
        .progress = show_run_progress,
        .context = arguments,
    };
    if (!study_parse_algorithms(&study, option_get_text(arguments, "with"), error) ||
        !layout_parse_functions(&study.layout, option_get_text(arguments, "gates"), error) ||
        !load_targets(arguments, targets, error))
        return EXIT_STATUS_BAD_INPUT;
    if (study.runs == 0)
        study.runs = study.uses_algorithm[ALGORITHM_EGGP] && study.uses_algorithm[ALGORITHM_CGP]
                         ? DEFAULT_COMPARISON_RUNS
                         : 1;
    g_autoptr(GArray) series = study_run(&study, error);
    if (!series || !write_verilog(option_get_text(arguments, "verilog"), series, error))
        return EXIT_STATUS_BAD_INPUT;
    return report_circuit_study(report, &study, series) ? EXIT_STATUS_RESULT : EXIT_STATUS_NO_RESULT;
}

const Command circuit_command = {
    .name = "circuit",
    .operands = "TARGET...",
    .min_operands = 1,
    .max_operands = -1,
    .summary = "evolve a digital circuit with EGGP or CGP",
    .description =
        "Evolves a circuit of two-input gates, checks it against the target and prints it as Verilog; exits\n"
        "with 1 if none is correct. TARGET is odd-parity-N, even-parity-N, adder-N, multiplier-N, or a\n"
        "truth table as CSV or PLA. The second example reproduces the table of Atkinson, Plump and Stepney\n"
        "(2018), in a few minutes.\n\n"
        "    metaphi circuit adder-2 -o adder.v\n"
        "    metaphi circuit odd-parity-5 odd-parity-6 odd-parity-7 odd-parity-8 --with eggp,cgp",
    .options = options,
    .run = run_circuit_command,
};
