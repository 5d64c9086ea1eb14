/* libFuzzer harness for Popper's bias files: any text is either parsed or rejected with a line number. */
#include "support/swipl/embedding.h"

#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    if (!g_utf8_validate_len((const char *)bytes, length, nullptr))
        return 0;
    g_autoptr(GError) error = nullptr;
    json_decref(prolog_request("metaphi_popper", "read_bias",
                               json_pack("{ss,ss%}", "name", "bias.pl", "text", (const char *)bytes, length),
                               &error));
    g_assert(!error || g_str_has_prefix(error->message, "bias.pl:"));
    return 0;
}
