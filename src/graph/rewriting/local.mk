libmetaphi_a_SOURCES += \
	src/graph/rewriting/apply.c src/graph/rewriting/apply.h \
	src/graph/rewriting/change_log.c src/graph/rewriting/change_log.h \
	src/graph/rewriting/random_match.c src/graph/rewriting/random_match.h \
	src/graph/rewriting/evaluate.c src/graph/rewriting/evaluate.h \
	src/graph/rewriting/host.c src/graph/rewriting/host.h \
	src/graph/rewriting/host_builder.c src/graph/rewriting/host_builder.h \
	src/graph/rewriting/host_file.c src/graph/rewriting/host_file.h \
	src/graph/rewriting/host_report.c src/graph/rewriting/host_report.h \
	src/graph/rewriting/isomorphism.c src/graph/rewriting/isomorphism.h \
	src/graph/rewriting/journal.c src/graph/rewriting/journal.h \
	src/graph/rewriting/label.c src/graph/rewriting/label.h \
	src/graph/rewriting/interpreter.c src/graph/rewriting/interpreter.h \
	src/graph/rewriting/matcher.c src/graph/rewriting/matcher.h \
	src/graph/rewriting/pattern.c src/graph/rewriting/pattern.h \
	src/graph/rewriting/program.c src/graph/rewriting/program.h \
	src/graph/rewriting/rule_check.c src/graph/rewriting/rule_check.h \
	src/graph/rewriting/scope.c src/graph/rewriting/scope.h \
	src/graph/rewriting/match_search.c src/graph/rewriting/match_search.h \
	src/graph/rewriting/search_plan.c src/graph/rewriting/search_plan.h \
	src/graph/rewriting/syntax.c src/graph/rewriting/syntax.h \
	src/graph/rewriting/tally.c src/graph/rewriting/tally.h \
	src/graph/rewriting/type_check.c src/graph/rewriting/type_check.h
tests_unit_SOURCES += \
	tests/graph/rewriting/distribution_test.c tests/graph/rewriting/language_test.c tests/graph/rewriting/matcher_test.c \
	tests/graph/rewriting/naive_matcher.c tests/graph/rewriting/naive_matcher.h tests/graph/rewriting/support.c tests/graph/rewriting/support.h
EXTRA_DIST += src/graph/rewriting/lexer.l src/graph/rewriting/parser.y

# The generated files have names of their own, or Automake would make them by its rules for yacc and lex.
GP2_GENERATED = src/graph/rewriting/gp2_lexer.c src/graph/rewriting/gp2_parser.c src/graph/rewriting/gp2_parser.h
nodist_libmetaphi_a_SOURCES = $(GP2_GENERATED)
BUILT_SOURCES += src/graph/rewriting/gp2_parser.h
CLEANFILES += $(GP2_GENERATED)

src/graph/rewriting/gp2_parser.c: src/graph/rewriting/parser.y
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(BISON) --defines -o $@ $<

src/graph/rewriting/gp2_parser.h: src/graph/rewriting/gp2_parser.c
	@:

src/graph/rewriting/gp2_lexer.c: src/graph/rewriting/lexer.l src/graph/rewriting/gp2_parser.h
	$(AM_V_GEN)$(FLEX) -o $@ $<
