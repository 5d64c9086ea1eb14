libmetaphi_a_SOURCES += \
	src/analysis/complexity/classes.c src/analysis/complexity/classes.h \
	src/analysis/complexity/complexity.c src/analysis/complexity/complexity.h \
	src/analysis/complexity/growth.c src/analysis/complexity/growth.h \
	src/analysis/complexity/model.c src/analysis/complexity/model.h \
	src/analysis/complexity/profile.c src/analysis/complexity/profile.h
libcli_a_SOURCES += src/cli/profile.c
PROLOG_MODULES += src/analysis/complexity/metaphi_growth.pl src/analysis/complexity/metaphi_measurement.pl src/analysis/complexity/metaphi_sizes.pl
tests_unit_SOURCES += tests/analysis/complexity/complexity_test.c tests/analysis/complexity/growth_test.c
TESTS += tests/cli/profile.test
EXTRA_DIST += tests/analysis/complexity/programs
