# The bottom-up strategy, the Prolog that drives and checks it, and `metaphi optimize`.
libmetaphi_a_SOURCES += \
	src/ilp/backend/bottom_up/job_predicate.c src/ilp/backend/bottom_up/job_predicate.h \
	src/ilp/backend/bottom_up/language_bridge.c src/ilp/backend/bottom_up/language_bridge.h \
	src/ilp/strategy/bottom_up/background.c src/ilp/strategy/bottom_up/background.h \
	src/ilp/strategy/bottom_up/candidate.c src/ilp/strategy/bottom_up/candidate.h \
	src/ilp/strategy/bottom_up/capacities.h \
	src/ilp/strategy/bottom_up/clause_bodies.c src/ilp/strategy/bottom_up/clause_bodies.h \
	src/ilp/strategy/bottom_up/clause_cover.c src/ilp/strategy/bottom_up/clause_cover.h \
	src/ilp/strategy/bottom_up/clause_guards.c src/ilp/strategy/bottom_up/clause_guards.h \
	src/ilp/strategy/bottom_up/cover_problem.c src/ilp/strategy/bottom_up/cover_problem.h \
	src/ilp/strategy/bottom_up/cover_search.c src/ilp/strategy/bottom_up/cover_search.h \
	src/ilp/strategy/bottom_up/hole_choices.c src/ilp/strategy/bottom_up/hole_choices.h \
	src/ilp/strategy/bottom_up/language.c src/ilp/strategy/bottom_up/language.h \
	src/ilp/strategy/bottom_up/language_backend.h \
	src/ilp/strategy/bottom_up/native.c src/ilp/strategy/bottom_up/native.h \
	src/ilp/strategy/bottom_up/schema.c src/ilp/strategy/bottom_up/schema.h \
	src/ilp/strategy/bottom_up/sketch.h \
	src/ilp/strategy/bottom_up/sketch_builder.c src/ilp/strategy/bottom_up/sketch_builder.h \
	src/ilp/strategy/bottom_up/sketch_interpreter.c src/ilp/strategy/bottom_up/sketch_interpreter.h \
	src/ilp/strategy/bottom_up/sketch_rules.c src/ilp/strategy/bottom_up/sketch_rules.h \
	src/ilp/strategy/bottom_up/sketch_search.c src/ilp/strategy/bottom_up/sketch_search.h \
	src/ilp/strategy/bottom_up/specification.c src/ilp/strategy/bottom_up/specification.h \
	src/ilp/strategy/bottom_up/term_bank.c src/ilp/strategy/bottom_up/term_bank.h \
	src/ilp/strategy/bottom_up/value.c src/ilp/strategy/bottom_up/value.h \
	src/ilp/strategy/bottom_up/value_pool.c src/ilp/strategy/bottom_up/value_pool.h
PROLOG_MODULES += \
	src/ilp/backend/bottom_up/metaphi_bottom_up.pl \
	src/ilp/backend/bottom_up/metaphi_bottom_up_options.pl \
	src/ilp/backend/bottom_up/metaphi_cases.pl \
	src/ilp/backend/bottom_up/metaphi_first_stage.pl \
	src/ilp/backend/bottom_up/metaphi_flattening.pl \
	src/ilp/backend/bottom_up/metaphi_found_front.pl \
	src/ilp/backend/bottom_up/metaphi_inputs.pl \
	src/ilp/backend/bottom_up/metaphi_invariants.pl \
	src/ilp/backend/bottom_up/metaphi_operators.pl \
	src/ilp/backend/bottom_up/metaphi_portfolio.pl \
	src/ilp/backend/bottom_up/metaphi_second_stage.pl \
	src/ilp/backend/bottom_up/metaphi_selection.pl \
	src/ilp/backend/bottom_up/metaphi_shapes.pl \
	src/ilp/backend/bottom_up/metaphi_stated_limits.pl \
	src/ilp/frontend/optimize/metaphi_builtin_operators.pl \
	src/ilp/frontend/optimize/metaphi_mode_inference.pl \
	src/ilp/frontend/optimize/metaphi_optimize.pl \
	src/ilp/frontend/optimize/metaphi_plain_file.pl
libcli_a_SOURCES += src/cli/optimize.c

TESTS += tests/cli/bottom_up.test tests/cli/optimize.test
