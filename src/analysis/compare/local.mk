libmetaphi_a_SOURCES += \
	src/analysis/compare/post_analysis.c src/analysis/compare/post_analysis.h \
	src/analysis/compare/comparison.c src/analysis/compare/comparison.h \
	src/analysis/compare/comparison_report.c src/analysis/compare/comparison_report.h \
	src/analysis/compare/learner_run.c src/analysis/compare/learner_run.h \
	src/analysis/compare/win_analysis.c src/analysis/compare/win_analysis.h \
	src/analysis/compare/trials.c src/analysis/compare/trials.h \
	src/analysis/compare/trials_report.c src/analysis/compare/trials_report.h
libcli_a_SOURCES += src/cli/interactive.c src/cli/interactive.h src/cli/compare.c
PROLOG_MODULES += src/analysis/compare/metaphi_post_analysis.pl src/analysis/compare/metaphi_disagreement.pl
PROLOG_MODULES += \
	src/analysis/compare/metaphi_ask.pl \
	src/analysis/compare/metaphi_compare.pl \
	src/analysis/compare/metaphi_proof.pl \
	src/analysis/compare/metaphi_trials.pl
tests_unit_SOURCES += tests/analysis/compare/win_analysis_test.c
TESTS += tests/cli/compare.test tests/cli/post_analysis.test
