PROLOG_MODULES += \
	src/ilp/backend/metaphi_background.pl \
	src/ilp/backend/metaphi_declarations.pl \
	src/ilp/backend/metaphi_diagnosis.pl \
	src/ilp/backend/metaphi_examples.pl \
	src/ilp/backend/metaphi_execution.pl \
	src/ilp/backend/metaphi_guards.pl \
	src/ilp/backend/metaphi_hypothesis.pl \
	src/ilp/backend/metaphi_input.pl \
	src/ilp/backend/metaphi_interpreted.pl \
	src/ilp/backend/metaphi_library.pl \
	src/ilp/backend/metaphi_metagol.pl \
	src/ilp/backend/metaphi_modes.pl \
	src/ilp/backend/metaphi_noise.pl \
	src/ilp/backend/metaphi_printing.pl \
	src/ilp/backend/metaphi_problem.pl \
	src/ilp/backend/metaphi_program.pl \
	src/ilp/backend/metaphi_score.pl \
	src/ilp/backend/metaphi_search.pl \
	src/ilp/backend/metaphi_templates.pl \
	src/ilp/backend/metaphi_test_queries.pl \
	src/ilp/backend/metaphi_validation.pl \
	src/ilp/backend/metaphi_verify.pl

# constant(Name, Value) for each row of constants.def, with Name in lower case.
GENERATED_MODULES = $(RESOURCES)/prolog/metaphi_constants.pl
$(RESOURCES)/prolog/metaphi_constants.pl: src/ilp/model/constants.def $(RESOURCES)/.linked
	$(AM_V_GEN)$(AWK) -F '[(), ]+' 'BEGIN { print ":- module(metaphi_constants, [constant/2]).\n:- set_module(base(system))." } \
		$$1 == "CONSTANT" { printf "constant(%s, %s).\n", tolower($$2), $$3 }' $< > $@
