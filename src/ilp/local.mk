libmetaphi_a_SOURCES += \
	src/ilp/backend/install.h \
	src/ilp/backend/problem_reader.c src/ilp/backend/problem_reader.h \
	src/ilp/backend/program_term.c src/ilp/backend/program_term.h \
	src/ilp/backend/prolog_backend.c src/ilp/backend/prolog_backend.h \
	src/ilp/backend/search_predicate.c src/ilp/backend/search_predicate.h \
	src/ilp/background/background_query.c \
	src/ilp/background/binding_table.c src/ilp/background/binding_table.h \
	src/ilp/background/fact_table.c src/ilp/background/fact_table.h \
	src/ilp/background/independence.c src/ilp/background/independence.h \
	src/ilp/background/memo_table.c src/ilp/background/memo_table.h \
	src/ilp/evaluation/canonical.c src/ilp/evaluation/canonical.h \
	src/ilp/evaluation/clause_order.c src/ilp/evaluation/clause_order.h \
	src/ilp/evaluation/consistency.c src/ilp/evaluation/consistency.h \
	src/ilp/evaluation/cost_bounds.c src/ilp/evaluation/cost_bounds.h \
	src/ilp/evaluation/inference_limit.c src/ilp/evaluation/inference_limit.h \
	src/ilp/evaluation/literal_order.c src/ilp/evaluation/literal_order.h \
	src/ilp/evaluation/memory_limit.c src/ilp/evaluation/memory_limit.h \
	src/ilp/evaluation/search_context.c src/ilp/evaluation/search_context.h \
	src/ilp/evaluation/tick_budget.c src/ilp/evaluation/tick_budget.h \
	src/ilp/frontend/report/figures.c src/ilp/frontend/report/figures.h \
	src/ilp/frontend/report/fit.c src/ilp/frontend/report/fit.h \
	src/ilp/frontend/report/statistics.c src/ilp/frontend/report/statistics.h \
	src/ilp/frontend/report/summary.c src/ilp/frontend/report/summary.h \
	src/ilp/frontend/request.c src/ilp/frontend/request.h \
	src/ilp/model/backend.h \
	src/ilp/model/constants.def \
	src/ilp/model/counters.h \
	src/ilp/model/modes.c src/ilp/model/modes.h \
	src/ilp/model/objective.c src/ilp/model/objective.h \
	src/ilp/model/options.def src/ilp/model/options.h \
	src/ilp/model/pareto_front.c src/ilp/model/pareto_front.h \
	src/ilp/model/partial_clause.c src/ilp/model/partial_clause.h \
	src/ilp/model/problem.c src/ilp/model/problem.h \
	src/ilp/model/problem_analysis.c src/ilp/model/problem_analysis.h \
	src/ilp/model/program.c src/ilp/model/program.h \
	src/ilp/model/settings.h \
	src/ilp/model/skeleton.h \
	src/ilp/model/state_threading.c src/ilp/model/state_threading.h \
	src/ilp/prover/activation.c src/ilp/prover/activation.h \
	src/ilp/prover/call_table.c src/ilp/prover/call_table.h \
	src/ilp/prover/goal.h \
	src/ilp/prover/goal_distance.c src/ilp/prover/goal_distance.h \
	src/ilp/prover/left_recursion.c src/ilp/prover/left_recursion.h \
	src/ilp/prover/outcomes.c \
	src/ilp/prover/plan_length.c src/ilp/prover/plan_length.h \
	src/ilp/prover/prover.c src/ilp/prover/prover.h \
	src/ilp/prover/prover_state.h \
	src/ilp/prover/resolution.c \
	src/ilp/prover/shortest_paths.c src/ilp/prover/shortest_paths.h \
	src/ilp/prover/suspension.c \
	src/ilp/prover/transition.c src/ilp/prover/transition.h \
	src/ilp/solver/clause_sweeps.c src/ilp/solver/clause_sweeps.h \
	src/ilp/solver/diagnosis.c src/ilp/solver/diagnosis.h \
	src/ilp/solver/first_example.c src/ilp/solver/first_example.h \
	src/ilp/solver/limit_schedule.c src/ilp/solver/limit_schedule.h \
	src/ilp/solver/metaopt.c src/ilp/solver/metaopt.h \
	src/ilp/solver/mpi_pool.c src/ilp/solver/mpi_pool.h \
	src/ilp/solver/portfolio.c src/ilp/solver/portfolio.h \
	src/ilp/solver/process_pool.c src/ilp/solver/process_pool.h \
	src/ilp/solver/scheduler.c src/ilp/solver/scheduler.h \
	src/ilp/solver/size_range.c src/ilp/solver/size_range.h \
	src/ilp/solver/solver.c src/ilp/solver/solver.h \
	src/ilp/solver/work_request.c src/ilp/solver/work_request.h \
	src/ilp/solver/worker_pool.h \
	src/ilp/space/forward_checking.c src/ilp/space/forward_checking.h \
	src/ilp/space/head_literals.c src/ilp/space/head_literals.h \
	src/ilp/space/hypothesis_space.h \
	src/ilp/space/metarule_space.c src/ilp/space/metarule_space.h \
	src/ilp/space/mode_space.c src/ilp/space/mode_space.h \
	src/ilp/space/pruning_rule.c src/ilp/space/pruning_rule.h \
	src/ilp/space/refinement_level.c src/ilp/space/refinement_level.h \
	src/ilp/strategy/set_cover/clause_pool.c src/ilp/strategy/set_cover/clause_pool.h \
	src/ilp/strategy/set_cover/clause_search.c src/ilp/strategy/set_cover/clause_search.h \
	src/ilp/strategy/set_cover/set_cover.c src/ilp/strategy/set_cover/set_cover.h \
	src/ilp/strategy/strategy.h \
	src/ilp/strategy/subproblem.c src/ilp/strategy/subproblem.h \
	src/ilp/strategy/top_down/top_down.c src/ilp/strategy/top_down/top_down.h \
	src/ilp/strategy/top_down/transposition_table.c src/ilp/strategy/top_down/transposition_table.h

tests_unit_SOURCES += \
	tests/ilp/fact_backend.c tests/ilp/fact_backend.h \
	tests/ilp/memo_table_test.c \
	tests/ilp/pareto_front_test.c \
	tests/ilp/prover_test.c \
	tests/ilp/set_cover_test.c

module_PROGRAMS += lib/metaphi/engine.so
lib_metaphi_engine_so_SOURCES = src/ilp/backend/engine_module.c
lib_metaphi_engine_so_LDFLAGS = $(AM_LDFLAGS) -shared

# Each file in these two lists defines one objective or pruning rule, which is named after the file.
OBJECTIVES = \
	src/ilp/model/objectives/size.c \
	src/ilp/model/objectives/tree.c \
	src/ilp/model/objectives/resource.c \
	src/ilp/model/objectives/runtime.c \
	src/ilp/model/objectives/user.c
PRUNING_RULES = \
	src/ilp/space/pruning_rules/base_case.c \
	src/ilp/space/pruning_rules/clause_length.c \
	src/ilp/space/pruning_rules/duplicate_clause.c \
	src/ilp/space/pruning_rules/unfolding.c
libmetaphi_a_SOURCES += $(OBJECTIVES) $(PRUNING_RULES)

REGISTRIES = src/ilp/model/objectives.def src/ilp/space/pruning_rules.def
BUILT_SOURCES += $(REGISTRIES)
CLEANFILES += $(REGISTRIES)

# $(call write_registry,MACRO,FILES) leaves an unchanged registry untouched, so that nothing is recompiled.
write_registry = $(MKDIR_P) $(@D) && printf '$(1)(%s)\n' $(basename $(notdir $(2))) >$@.new && \
	if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

src/ilp/model/objectives.def: Makefile
	$(AM_V_at)$(call write_registry,OBJECTIVE,$(OBJECTIVES))

src/ilp/space/pruning_rules.def: Makefile
	$(AM_V_at)$(call write_registry,PRUNING_RULE,$(PRUNING_RULES))
