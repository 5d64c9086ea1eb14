:- module(metaphi_test, [test_program/2]).

/** <module> The request behind `metaphi test` */

:- set_module(base(system)).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(metaphi_declarations).
:- use_module(metaphi_learn, [load_without_learning/1, get_first_task/1]).
:- use_module(metaphi_program).
:- use_module(metaphi_score).
:- use_module(metaphi_examples).
:- use_module(metaphi_wrappers).

%!  test_program(+Request:dict, -Score:dict) is det.
%
%   Request has the task's files, a seed, the program's name and text, and max_inferences (0 for the
%   default).

test_program(Request, Score) :-
    _{name:Name, text:Text, max_inferences:Given} :< Request,
    load_without_learning(Request),
    get_first_task(Task),
    _{examples:Examples, tests:Tests, targets:Targets} :< Task,
    append(Examples, Tests, All),
    ( Given > 0 -> Limit = Given ; default_inference_limit(All, Default), Limit is max(Default, 10^7) ),
    read_program(Name, Text, Program, Size),
    ( memberchk((:- table(_)), Program) -> Tabled = true ; Tabled = false ),
    forall(( member(Target, Targets), \+ current_predicate(user:Target) ), dynamic(user:Target)),
    without_halt(with_program(Program, score_program(Task, Limit, Tabled, Measurements))),
    take_exception_notes(Notes),
    forall(member(Note, Notes), format(user_error, "warning: ~w~n", [Note])),
    literal_count(Program, Literals),
    put_dict(_{clauses:Size, literals:Literals, max_inferences:Limit}, Measurements, Score).
