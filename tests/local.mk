# tests/unit holds every Check suite; the *.test scripts run the built command. Both output TAP.

tests_unit_SOURCES += tests/harness/main.c tests/harness/suite.h tests/support/util/files_test.c
TESTS += tests/cli/docs.test tests/cli/encoding.test tests/cli/install.test tests/cli/usage.test
EXTRA_DIST += tests/harness/cli.sh tests/harness/pairs.sh tests/harness/check.pl tests/docs $(filter %.test,$(TESTS))

LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/aux-files/tap-driver.sh
TEST_LOG_DRIVER = $(LOG_DRIVER)
TEST_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export METAPHI=$(abs_builddir)/bin/metaphi SWIPL=$(SWIPL) CK_TAP_LOG_FILE_NAME=-;

.PHONY: bench lint-flags lint-compiler
# `make bench ONLY=learn PEERS=DIR` runs tests/bench/learn.bench, against the other systems found in DIR.
bench: all
	@for script in $(abs_srcdir)/tests/bench/$(or $(ONLY),*).bench; do \
		METAPHI=$(abs_builddir)/bin/metaphi PEERS='$(PEERS)' bash $$script || exit 1; done

lint-flags:
	@echo $(DEFS) -I. $(AM_CPPFLAGS) -std=gnu23

lint-compiler:
	@echo $(CC) $(filter -W%,$(AM_CFLAGS))

# For scripts/fuzz. A harness is built in bin/, because resources are found relative to the executable.
bin/fuzz-%: $(srcdir)/tests/fuzz/%.c libmetaphi.a
	$(AM_V_CCLD)$(COMPILE) -fsanitize=fuzzer $< $(LDADD) -o $@
