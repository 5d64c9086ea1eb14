libmetaphi_a_SOURCES += \
	src/support/util/arena.c src/support/util/arena.h \
	src/support/util/atoms.c src/support/util/atoms.h \
	src/support/util/bytes.h \
	src/support/util/heap.h src/support/util/hash_table.h src/support/util/stack.h \
	src/support/util/target_clones.h src/support/util/decimal.h \
	src/support/util/counts.c src/support/util/counts.h \
	src/support/util/error.c src/support/util/error.h \
	src/support/util/files.c src/support/util/files.h \
	src/support/util/pages.c src/support/util/pages.h
tests_unit_SOURCES += tests/support/util/workers_test.c
