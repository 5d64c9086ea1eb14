:- module(metaphi_stated_limits, [stated_limits/3, is_within_limits/2]).

/** <module> The limits on programs that the user states

Only these bind the bottom-up strategy. The defaults exist to keep the complete search finite.
*/

:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(metaphi_declarations).
:- use_module(metaphi_program).

%!  stated_limits(+Task:dict, +Options:list, -Limits:list) is det.
%
%   Limits are terms such as max_vars(5), from Options or else from the task.

stated_limits(Task, Options, Limits) :-
    ( get_dict(bias, Task, Bias) -> get_dict(stated_limits, Bias, Stated) ; Stated = [] ),
    findall(Limit,
            ( member(Name, [max_vars, max_body, max_literals, max_clauses, max_inv_preds]),
              Limit =.. [Name, Value],
              once(( memberchk(Limit, Options) ; memberchk(Limit, Stated) ; get_setting(Name, Value) ))
            ),
            Limits).

%!  is_within_limits(+Limits:list, +Program:list) is semidet.

is_within_limits(Limits, Program) :-
    \+ ( member(Limit, Limits), Limit =.. [Name, Bound], get_measure(Name, Program, Measure), Measure > Bound ).

get_measure(max_vars, Program, Count) :-
    member(Clause, Program),
    term_variables(Clause, Variables),
    length(Variables, Count).
get_measure(max_body, Program, Count) :-
    member((_ :- Body), Program),
    literal_count([Body], Count).
get_measure(max_literals, Program, Count) :-
    literal_count(Program, Count).
get_measure(max_clauses, Program, Count) :-
    length(Program, Count).
get_measure(max_inv_preds, Program, Count) :-
    setof(Indicator, Clause^( member(Clause, Program), clause_indicator(Clause, Indicator) ), [_|Helpers]),
    length(Helpers, Count).
