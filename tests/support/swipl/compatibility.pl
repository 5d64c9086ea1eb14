% Tests that the private predicates behind metaphi_compatibility behave in this release of SWI-Prolog as the module says.

:- use_module('../../../src/support/swipl/metaphi_compatibility', except([term_size/2])).
:- use_module(library(lists)).
:- use_module(library(terms), [term_size/2]).

:- dynamic line_after_reading/2.

increment(X, Y) :- Y is X + 1.

% The directive must keep its own line while it reads another stream.
:- source_location(_, Before),
   setup_call_cleanup(open_string("\nterm.", In), with_input_context(read(In, _)), close(In)),
   source_location(_, After),
   assertz(line_after_reading(Before, After)).

term_expansion(store(Clause), []) :- prolog_load_context(source, Source), store_clause(Clause, Source).
term_expansion(stored(raw), stored(expanded)).
store(stored(raw)).

% Not every build of SWI-Prolog includes library(plunit).
run_tests :-
    forall(( clause(test(Name), _), \+ test(Name) ), print_message(error, format("~w failed", [Name]))).

test(term_size_equals_that_of_the_library) :-
    Term = f([1, 2, 3], "text"),
    term_size(Term, Expected),
    metaphi_compatibility:term_size(Term, Words),
    Words == Expected.
test(is_term_within_compares_with_the_maximum) :-
    is_term_within(f(a, b), 3),
    \+ is_term_within(f(a, b, c, d), 3).
test(predicate_attribute_gives_a_property) :-
    predicate_attribute(user:increment(_, _), number_of_rules, Count),
    Count == 1.
test(predicate_attribute_does_not_autoload) :-
    \+ predicate_attribute(user:rb_new(_), number_of_rules, _),
    \+ current_predicate(user:rb_new/1).
test(has_local_attribute_ignores_inherited_predicates) :-
    has_local_attribute(user:increment(_, _), defined, 1),
    \+ has_local_attribute(another_module:increment(_, _), defined, 1).
test(wrap_runs_the_body_and_wrapper_closure_finds_it) :-
    \+ wrapper_closure(user:increment(_, _), double, _),
    wrap(user:increment(_, Y), double, Original, ( Original, nb_setval(wrapped_result, Y) )),
    user:increment(19, _),
    nb_getval(wrapped_result, Result),
    wrapper_closure(user:increment(_, _), double, Closure),
    blob(Closure, closure),
    Result == 20.
test(with_findall_cleanup_protects_an_enclosing_findall) :-
    numlist(1, 30, Expected),
    findall(Limit,
            ( member(Limit, Expected),
              with_findall_cleanup(call_with_inference_limit(findall(X, member(X, [a, b]), _), Limit, _))
            ),
            Limits),
    Limits == Expected.
test(with_input_context_restores_the_source_location) :-
    user:line_after_reading(Before, After),
    After == Before.
test(store_clause_skips_expansion_and_keeps_the_location) :-
    clause(user:stored(raw), true, Reference),
    clause_property(Reference, line_count(Line)),
    Line > 1.
test(import_loaded_module_imports_only_the_listed_predicates) :-
    import_loaded_module(lists, importer, [imports([last/2])]),
    has_local_attribute(importer:last(_, _), imported, lists),
    \+ has_local_attribute(importer:sum_list(_, _), imported, _).
test(expansion_head_finds_only_existing_predicates) :-
    expansion_head(replace_functions(_, _, _, _), _),
    \+ expansion_head(no_such_predicate, _).
test(is_dict_function_recognises_a_key_access) :-
    term_string(Access, "Dict.key"),
    once(is_dict_function(Access)),
    \+ is_dict_function(f(_, key)).
test(library_predicates_call_instrumented_builtins) :-
    forall(member(Head, [length(_, _), nth0(_, _, _)]), calls_instrumented_builtin(Head, _)).
test(memberchk_calls_an_instrumented_builtin_in_version_9) :-
    current_prolog_flag(version_data, swi(Major, _, _, _)),
    ( Major =:= 9 -> calls_instrumented_builtin(memberchk(_, _), _) ; true ).
test(private_callees_lists_every_instrumented_callee) :-
    forall(( private_callees(system:Name/Arity, Callees), functor(Head, Name, Arity), calls_instrumented_builtin(Head, Callee) ),
           memberchk(Callee, Callees)).

calls_instrumented_builtin(Head, Name/Arity) :-
    clause(Head, Body),
    private_builtin_work(Call, _, _),
    predicate_attribute(system:Call, foreign, 1),
    sub_term(Term, Body),
    subsumes_term(Call, Term),
    functor(Call, Name, Arity).
