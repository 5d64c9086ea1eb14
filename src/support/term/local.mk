libmetaphi_a_SOURCES += \
	src/support/term/call.h src/support/term/relation.c src/support/term/relation.h \
	src/support/term/term.c src/support/term/term.h \
	src/support/term/unify.c src/support/term/unify.h
tests_unit_SOURCES += tests/support/term/term_test.c
