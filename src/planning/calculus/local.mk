libmetaphi_a_SOURCES += \
	src/planning/calculus/cycles.c \
	src/planning/calculus/linear_system.c src/planning/calculus/linear_system.h \
	src/planning/calculus/examine.c \
	src/planning/calculus/execute.c \
	src/planning/calculus/expressions.c src/planning/calculus/expressions.h \
	src/planning/calculus/frontier.c \
	src/planning/calculus/clause_instructions.h \
	src/planning/calculus/process_table.c src/planning/calculus/process_table.h \
	src/planning/calculus/grid_search.c src/planning/calculus/grid_search.h \
	src/planning/calculus/search_internal.h \
	src/planning/calculus/plan_report.c src/planning/calculus/plan_report.h \
	src/planning/calculus/planner.c src/planning/calculus/planner.h \
	src/planning/calculus/evolutionary.c \
	src/planning/calculus/task_planner.c src/planning/calculus/task_planner.h \
	src/planning/calculus/process.c src/planning/calculus/process.h \
	src/planning/calculus/clause_compiler.c \
	src/planning/calculus/clause_interpreter.c src/planning/calculus/compiled_clauses.h \
	src/planning/calculus/search.c src/planning/calculus/search.h \
	src/planning/calculus/select.c \
	src/planning/calculus/settings.c src/planning/calculus/settings.h \
	src/planning/calculus/state_space.c src/planning/calculus/state_space.h \
	src/planning/calculus/trace.c src/planning/calculus/trace.h
libcli_a_SOURCES += src/cli/plan.c
PROLOG_MODULES += \
	src/planning/calculus/metaphi_calculus.pl \
	src/planning/calculus/metaphi_semantics.pl \
	src/planning/calculus/metaphi_prefix.pl \
	src/planning/calculus/metaphi_task_planner.pl \
	src/planning/calculus/metaphi_process.pl \
	src/planning/calculus/metaphi_cost_sign.pl \
	src/planning/calculus/metaphi_clause_compiler.pl \
	src/planning/calculus/metaphi_source.pl
tests_unit_SOURCES += tests/planning/calculus/search_test.c
TESTS += tests/cli/plan.test
EXTRA_DIST += tests/planning/calculus/simple_rules.pl tests/fuzz/prefix.c
