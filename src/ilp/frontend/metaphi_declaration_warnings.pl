:- module(metaphi_declaration_warnings, [suggest_predicate/2, is_declaration/1, declaration_warning/2]).

/** <module> Warnings and suggestions for misspelt predicates and declarations */

:- set_module(base(system)).
:- use_module(library(lists), [max_member/2, member/2]).
:- use_module(metaphi_declarations).
:- use_module(metaphi_call_graph).
:- autoload(library(isub), [isub/4]).

%!  suggest_predicate(+Indicator, -Text:string) is det.
%
%   Text is "; did you mean P/N?" for the task's predicate with the nearest name, or else empty.

suggest_predicate(Name/_, Text) :-
    findall(Similarity-Other/Arity,
            ( current_predicate(user:Other/Arity),
              functor(Head, Other, Arity),
              declares(Head),
              \+ predicate_property(user:Head, multifile),
              name_similarity(Name, Other, Similarity)
            ),
            Candidates),
    (   max_member(_-Nearest, Candidates)
    ->  format(string(Text), "; did you mean ~q?", [Nearest])
    ;   Text = ""
    ).

name_similarity(Name, Other, Similarity) :-
    isub(Name, Other, Similarity, [normalize(true), zero_to_one(true), substring_threshold(1)]),
    ( Similarity >= 0.7 -> true ; dwim_match(Name, Other) ).

%!  is_declaration(?Indicator) is nondet.
%
%   Indicator is a declaration, which a task gives as a fact or a rule.

is_declaration(Indicator) :-
    member(Indicator, [pos/1, neg/1, test_pos/1, test_neg/1, random_pos/1, random_neg/1, functional/0, max_clauses/1,
                       max_inferences/1, max_inv_preds/1, max_vars/1, max_body/1, body_pred/1, resource_cost/2, sample/2,
                       precondition/1]).

%!  declaration_warning(+Task:dict, -Note:string) is nondet.
%
%   Note describes a clause of Task that resembles a declaration but has no effect.

declaration_warning(Task, Note) :-
    _{targets:Targets, body:Body} :< Task,
    current_predicate(user:Name/Arity),
    suspected_declaration(Name/Arity, Targets, Location, Suggestion),
    \+ memberchk(Name/Arity, Targets),
    \+ is_called(Name/Arity, Body),
    format_location(Location, LocationText),
    format(string(Note), "~w: ~q is no declaration, and nothing calls it; ~w", [LocationText, Name/Arity, Suggestion]).
declaration_warning(Task, Note) :-
    _{body:Body} :< Task,
    background_clause(Indicator, Location),
    \+ is_called(Indicator, Body),
    format_at(Location, "~q is background in this file, and nothing calls it; to declare it, move it to exs.pl", [Indicator], Note).
declaration_warning(Task, Note) :-
    _{targets:Targets} :< Task,
    member(Declaration, [test_pos(Goal), test_neg(Goal)]),
    once(( declared_rule(Declaration, _, Location), callable(Goal), functor(Goal, Name, Arity),
           \+ memberchk(Name/Arity, Targets), \+ resolve_predicate(user:Name/Arity) )),
    format_location(Location, LocationText),
    format(string(Note), "~w: held-out examples of ~q are left out: it is not a target and is not defined",
           [LocationText, Name/Arity]).
declaration_warning(Task, Note) :-
    _{body:[], metarules:[]} :< Task,
    once(declared_rule(pos(_), _, Location)),
    clause_property(Location, file(File)),
    file_display_name(File, Name),
    format(string(Note), "~w: there is no body predicate; add body_pred(Name/Arity) for each one that clauses may call", [Name]).

suspected_declaration(Name/Arity, Targets, Location, Suggestion) :-
    ( Arity =< 1 -> true ; memberchk(Name, [pos, neg]) ),
    functor(Head, Name, Arity),
    predicate_property(user:Head, number_of_clauses(Count)),
    Count > 0,
    \+ is_declaration(Name/Arity),
    once(declared_rule(Head, _, Location)),
    once(suggest_declaration(Head, Targets, Suggestion)).

suggest_declaration(Head, _, "write `:-` before it") :-
    ( Head = metarules(Names) ; Head = background(Names) ),
    ( atom(Names) ; is_list(Names) ).
suggest_declaration(Head, Targets, "an example is pos(Goal), neg(Goal), test_pos(Goal) or test_neg(Goal)") :-
    compound(Head),
    arg(1, Head, Goal),
    (   functor(Head, _, 1) -> compound(Goal), functor(Goal, Name, Arity), memberchk(Name/Arity, Targets)
    ;   atom(Goal), memberchk(Goal/_, Targets)
    ).
suggest_declaration(Head, _, Suggestion) :-
    functor(Head, Name, Arity),
    member(Intended/Arity, [functional/0, max_clauses/1, max_inferences/1, body_pred/1]),
    dwim_match(Name, Intended),
    format(string(Suggestion), "did you mean ~q?", [Intended/Arity]).

is_called(Indicator, Body) :-
    findall(Goal,
            (   is_declaration(Name/Arity), functor(Goal, Name, Arity), declares(Goal)
            ;   member(Name/Arity, Body), functor(Goal, Name, Arity)
            ),
            Goals),
    reachable_predicates(Goals, [], Reachable),
    memberchk(user:Indicator, Reachable).
