libmetaphi_a_SOURCES += \
	src/support/stats/random.c src/support/stats/random.h \
	src/support/stats/significance.c src/support/stats/significance.h \
	src/support/stats/summary.c src/support/stats/summary.h \
	src/support/stats/win_probability.c src/support/stats/win_probability.h
tests_unit_SOURCES += tests/support/stats/chi_square.c tests/support/stats/chi_square.h tests/support/stats/stats_test.c
