/* The entry point of tests/unit, which runs every registered Check suite. */
#include "harness/suite.h"

#include <stdlib.h>

constexpr int TEST_TIMEOUT_SECONDS = 600;

static SRunner *runner;

void register_suite(const char *name, const TTest *const *tests) {
    Suite *suite = suite_create(name);
    TCase *test_case = tcase_create(name);
    tcase_set_timeout(test_case, TEST_TIMEOUT_SECONDS);
    for (; *tests; tests++)
        tcase_add_test(test_case, *tests);
    suite_add_tcase(suite, test_case);
    if (!runner)
        runner = srunner_create(nullptr);
    srunner_add_suite(runner, suite);
}

int main(void) {
    srunner_run_all(runner, CK_ENV);
    int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
