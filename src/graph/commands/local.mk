libmetaphi_a_SOURCES += \
	src/graph/commands/complexity_fit.c \
	src/graph/commands/complexity_fit.h \
	src/graph/commands/compose.c \
	src/graph/commands/compose.h \
	src/graph/commands/evolution_report.c \
	src/graph/commands/evolve.c \
	src/graph/commands/evolve.h \
	src/graph/commands/rank.c \
	src/graph/commands/rank.h \
	src/graph/commands/ranking_report.c \
	src/graph/commands/ranking_report.h \
	src/graph/commands/results_table.c \
	src/graph/commands/results_table.h \
	src/graph/commands/rewrite.c \
	src/graph/commands/rewrite.h \
	src/graph/commands/solution_report.c \
	src/graph/commands/solution_report.h \
	src/graph/commands/solve.c \
	src/graph/commands/solve.h \
	src/graph/commands/study.c \
	src/graph/commands/study.h \
	src/graph/commands/study_report.c \
	src/graph/commands/study_report.h
libcli_a_SOURCES += src/cli/graph_options.c src/cli/graph_options.h \
	src/cli/evolve.c src/cli/rank.c src/cli/rewrite.c src/cli/solve.c src/cli/study.c
TESTS += tests/cli/evolve.test tests/cli/rank.test tests/cli/rewrite.test tests/cli/solve.test tests/cli/study.test
PROLOG_MODULES += src/graph/commands/metaphi_compose.pl
