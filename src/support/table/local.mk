libmetaphi_a_SOURCES += \
	src/support/table/dialect.c src/support/table/dialect.h \
	src/support/table/non_data_rows.c src/support/table/non_data_rows.h \
	src/support/table/numbers.c src/support/table/numbers.h \
	src/support/table/records.c src/support/table/records.h \
	src/support/table/table.c src/support/table/table.h
tests_unit_SOURCES += tests/support/table/table_test.c
EXTRA_DIST += tests/fuzz/table.c
