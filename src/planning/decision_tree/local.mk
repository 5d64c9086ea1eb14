libmetaphi_a_SOURCES += \
	src/planning/decision_tree/dataset.c src/planning/decision_tree/dataset.h \
	src/planning/decision_tree/entropy.c src/planning/decision_tree/entropy.h \
	src/planning/decision_tree/induction.c \
	src/planning/decision_tree/prolog_writer.c \
	src/planning/decision_tree/row_subset.c src/planning/decision_tree/row_subset.h \
	src/planning/decision_tree/sorting.c src/planning/decision_tree/sorting.h \
	src/planning/decision_tree/evaluation.c src/planning/decision_tree/evaluation.h \
	src/planning/decision_tree/evaluation_report.c \
	src/planning/decision_tree/tree.c src/planning/decision_tree/tree.h
libcli_a_SOURCES += src/cli/tree.c
tests_unit_SOURCES += tests/planning/decision_tree/tree_test.c
TESTS += tests/cli/tree.test
EXTRA_DIST += tests/fuzz/tree.c
