PROLOG_MODULES += \
	src/ilp/frontend/metaphi.pl \
	src/ilp/frontend/metaphi_bias.pl \
	src/ilp/frontend/metaphi_declaration_warnings.pl \
	src/ilp/frontend/metaphi_engine.pl \
	src/ilp/frontend/metaphi_learn.pl \
	src/ilp/frontend/metaphi_load.pl \
	src/ilp/frontend/metaphi_metarules.pl \
	src/ilp/frontend/metaphi_reader.pl \
	src/ilp/frontend/metaphi_session.pl \
	src/ilp/frontend/metaphi_task.pl \
	src/ilp/frontend/metaphi_test.pl \
	src/ilp/frontend/popper/metaphi_asp.pl \
	src/ilp/frontend/popper/metaphi_constraints.pl \
	src/ilp/frontend/popper/metaphi_gringo.pl \
	src/ilp/frontend/popper/metaphi_popper.pl

libcli_a_SOURCES += src/cli/learn.c src/cli/learning.c src/cli/learning.h src/cli/test.c

EXTRA_DIST += tests/harness/learning.sh tests/ilp
TESTS += tests/cli/bias.test tests/cli/dialects.test tests/cli/input.test tests/cli/learn.test tests/cli/library.test \
	tests/cli/oracle.test tests/cli/popper.test tests/cli/runtime.test tests/cli/soundness.test tests/cli/impure_background.test \
	tests/cli/validate.test
