libmetaphi_a_SOURCES += \
	src/support/swipl/bridge.c src/support/swipl/bridge.h \
	src/support/swipl/builtin_work.c src/support/swipl/builtin_work.h \
	src/support/swipl/convert.c src/support/swipl/convert.h \
	src/support/swipl/native.c src/support/swipl/native.h \
	src/support/swipl/source_location.c src/support/swipl/source_location.h \
	src/support/swipl/solver.c src/support/swipl/solver.h \
	src/support/swipl/subprocess.c src/support/swipl/subprocess.h \
	src/support/swipl/watchdog.c src/support/swipl/watchdog.h \
	src/support/swipl/embedding.c src/support/swipl/embedding.h \
	src/support/swipl/json.c src/support/swipl/json.h
PROLOG_MODULES += \
	src/support/swipl/metaphi_builtin_work.pl \
	src/support/swipl/metaphi_call_graph.pl \
	src/support/swipl/metaphi_clause.pl \
	src/support/swipl/metaphi_compatibility.pl \
	src/support/swipl/metaphi_expansion.pl \
	src/support/swipl/metaphi_fact_loader.pl \
	src/support/swipl/metaphi_load_timeout.pl \
	src/support/swipl/metaphi_purity.pl \
	src/support/swipl/metaphi_request.pl \
	src/support/swipl/metaphi_state.pl \
	src/support/swipl/metaphi_wrappers.pl
tests_unit_SOURCES += tests/support/swipl/embedding_test.c
TESTS += tests/cli/compatibility.test
EXTRA_DIST += tests/support/swipl/compatibility.pl
