/* A test file ends with SUITE(name, test, test, ...), which adds its tests to tests/unit. Run one suite with
 * CK_RUN_SUITE=name. */
#ifndef METAPHI_TESTS_SUITE_H
#define METAPHI_TESTS_SUITE_H

#include <check.h>

/* Check's deprecated macro would hide the function of support/util/error.h. */
#undef fail

void register_suite(const char *name, const TTest *const *tests);

#define SUITE(name, ...)                                                                                     \
    __attribute__((constructor)) static void register_##name(void) {                                         \
        register_suite(#name, (const TTest *const[]){__VA_ARGS__, nullptr});                                 \
    }

#endif
