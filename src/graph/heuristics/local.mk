libmetaphi_a_SOURCES += \
	src/graph/heuristics/command.c \
	src/graph/heuristics/compose.c src/graph/heuristics/compose.h \
	src/graph/heuristics/composition.c \
	src/graph/heuristics/cover/bit_cover.c src/graph/heuristics/cover/bit_cover.h \
	src/graph/heuristics/cover/bits.h src/graph/heuristics/cover/bound.c src/graph/heuristics/cover/bound.h \
	src/graph/heuristics/cover/branching.c src/graph/heuristics/cover/branching.h \
	src/graph/heuristics/cover/evolutionary.c src/graph/heuristics/cover/evolutionary.h \
	src/graph/heuristics/cover/improve.c src/graph/heuristics/cover/improve.h \
	src/graph/heuristics/cover/kernel.c src/graph/heuristics/cover/kernel.h \
	src/graph/heuristics/cover/kernel_watch.c src/graph/heuristics/cover/kernel_watch.h \
	src/graph/heuristics/cover/meeting.c src/graph/heuristics/cover/meeting.h \
	src/graph/heuristics/cover/problem.c \
	src/graph/heuristics/cover/relaxation.c src/graph/heuristics/cover/relaxation.h \
	src/graph/heuristics/cover/residual.c src/graph/heuristics/cover/residual.h \
	src/graph/heuristics/cover/rules.c src/graph/heuristics/cover/rules.h \
	src/graph/heuristics/cover/scores.c src/graph/heuristics/cover/scores.h \
	src/graph/heuristics/cover/search.c src/graph/heuristics/cover/search.h \
	src/graph/heuristics/cover/walk.c src/graph/heuristics/cover/walk.h \
	src/graph/heuristics/cover/weighting.c src/graph/heuristics/cover/weighting.h \
	src/graph/heuristics/cut/cuts.h \
	src/graph/heuristics/cut/multigraph.c src/graph/heuristics/cut/multigraph.h \
	src/graph/heuristics/cut/packing.c \
	src/graph/heuristics/cut/problem.c \
	src/graph/heuristics/cut/safe_edges.c \
	src/graph/heuristics/cut/tree_cuts.c \
	src/graph/heuristics/evolution_report.c \
	src/graph/heuristics/evolve.c src/graph/heuristics/evolve.h \
	src/graph/heuristics/experiment.c src/graph/heuristics/experiment.h \
	src/graph/heuristics/field.c src/graph/heuristics/field.h \
	src/graph/heuristics/formula.c src/graph/heuristics/formula.h \
	src/graph/heuristics/graph_program.c src/graph/heuristics/graph_program.h \
	src/graph/heuristics/heuristic.c src/graph/heuristics/heuristic.h \
	src/graph/heuristics/induction.c src/graph/heuristics/induction.h \
	src/graph/heuristics/leaves/bound.c \
	src/graph/heuristics/leaves/construct.c \
	src/graph/heuristics/leaves/evolutionary.c \
	src/graph/heuristics/leaves/heuristics.h \
	src/graph/heuristics/leaves/problem.c \
	src/graph/heuristics/leaves/search.c \
	src/graph/heuristics/leaves/spanning_tree.c src/graph/heuristics/leaves/spanning_tree.h \
	src/graph/heuristics/min_tree.c src/graph/heuristics/min_tree.h \
	src/graph/heuristics/mutation.c src/graph/heuristics/mutation.h \
	src/graph/heuristics/primitives.c src/graph/heuristics/primitives.h \
	src/graph/heuristics/problem.c src/graph/heuristics/problem.h \
	src/graph/heuristics/prolog_heuristic.c \
	src/graph/heuristics/rank.c src/graph/heuristics/rank.h \
	src/graph/heuristics/ranking_report.c src/graph/heuristics/ranking_report.h \
	src/graph/heuristics/results_table.c src/graph/heuristics/results_table.h \
	src/graph/heuristics/run.c src/graph/heuristics/run.h \
	src/graph/heuristics/scaling.c src/graph/heuristics/scaling.h \
	src/graph/heuristics/solution_report.c src/graph/heuristics/solution_report.h \
	src/graph/heuristics/solve.c src/graph/heuristics/solve.h \
	src/graph/heuristics/standings.c src/graph/heuristics/standings.h \
	src/graph/heuristics/study.c src/graph/heuristics/study.h \
	src/graph/heuristics/theory.c src/graph/heuristics/theory.h \
	src/graph/heuristics/tournament.c src/graph/heuristics/tournament.h
libcli_a_SOURCES += src/cli/graph_options.c src/cli/graph_options.h \
	src/cli/evolve.c src/cli/rank.c src/cli/solve.c src/cli/study.c
tests_unit_SOURCES += \
	tests/graph/heuristics/cover_test.c tests/graph/heuristics/cut_test.c \
	tests/graph/heuristics/leaves_test.c tests/graph/heuristics/oracle.c \
	tests/graph/heuristics/oracle.h tests/graph/heuristics/semo_test.c \
	tests/graph/heuristics/theory_test.c tests/harness/cuts.h
TESTS += tests/cli/evolve.test tests/cli/rank.test tests/cli/solve.test tests/cli/study.test
PROLOG_MODULES += src/graph/heuristics/metaphi_compose.pl src/graph/heuristics/metaphi_heuristic.pl
