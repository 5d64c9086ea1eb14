/* libFuzzer harness for the formula evaluator: any text gives either a value or an error. */
#include "graph/heuristics/bound_formula.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
    g_autoptr(GError) error = nullptr;
    double value;
    g_assert(evaluate_bound_formula(text, 10, &value, &error) == (error == nullptr));
    return 0;
}
