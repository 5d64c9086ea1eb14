/* libFuzzer harness for the CSV and PLA readers of truth tables. */
#include "circuit/target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!g_utf8_validate_len((const char *)data, size, nullptr))
        return 0;
    g_autofree char *text = g_strndup((const char *)data, size);
    g_autoptr(GError) error = nullptr;
    g_autoptr(TruthTable) table = target_parse("fuzz", text, (int)(size % 3), &error);
    g_assert((table == nullptr) == (error != nullptr));
    return 0;
}
