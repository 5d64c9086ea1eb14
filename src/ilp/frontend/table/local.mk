libmetaphi_a_SOURCES += src/ilp/frontend/table/table_task.c src/ilp/frontend/table/table_task.h
PROLOG_MODULES += \
	src/ilp/frontend/table/metaphi_cells.pl \
	src/ilp/frontend/table/metaphi_formula_search.pl \
	src/ilp/frontend/table/metaphi_fill.pl \
	src/ilp/frontend/table/metaphi_formula.pl \
	src/ilp/frontend/table/metaphi_number_formulas.pl \
	src/ilp/frontend/table/metaphi_table_task.pl \
	src/ilp/frontend/table/metaphi_header_detection.pl \
	src/ilp/frontend/table/metaphi_text_formulas.pl \
	src/ilp/frontend/table/metaphi_text_operators.pl
TESTS += tests/cli/table_task.test tests/cli/tasks.test
EXTRA_DIST += tests/ilp/frontend/table/jobs.txt tests/ilp/frontend/table/split.awk
