/* libFuzzer harness for the prefix notation: any text is either parsed or rejected with a line number. Put
 * the binary in the build's bin/, where it finds the Prolog modules. */
#include "support/swipl/embedding.h"

#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    if (!g_utf8_validate_len((const char *)bytes, length, nullptr))
        return 0;
    g_autoptr(GError) error = nullptr;
    json_decref(prolog_request("metaphi_prefix", "prefix_clauses", json_stringn((const char *)bytes, length),
                               &error));
    g_assert(!error || strstr(error->message, "prefix_error"));
    return 0;
}
