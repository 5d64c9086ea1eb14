:- module(metaphi_mode_inference, [infer_target/5, infer_operator/3]).

/** <module> Types and directions from running a predicate

A type is a shape of metaphi_shapes. A mode is accepted if the predicate, called on random values of the input types,
never raises an error or loops, and often gives ground outputs of known types.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/2, append/3, list_to_set/2, member/2, nth1/3, same_length/2]).
:- use_module(library(apply), [exclude/3, include/3, maplist/2, maplist/3]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(pairs), [pairs_keys_values/3, pairs_values/2]).
:- use_module(library(random), [random_between/3]).
:- use_module(metaphi_execution).
:- use_module(metaphi_operators).
:- use_module(metaphi_shapes).

trial_count(24).

%!  infer_target(+Goal, +Program:list, -Target, -Inputs:list, -Types:list) is semidet.
%
%   Target is the operator of the loaded reference program, Inputs are inputs of it, and Types are the types that occur
%   in its arguments. An argument of Goal is a value or `+` for an input, and `-` or unbound for an output. If all are
%   unbound, the directions are inferred too.

infer_target(Goal, Program, Target, Inputs, Types) :-
    Goal =.. [Name|Arguments],
    (   maplist(var, Arguments)
    ->  guess_directions(Arguments, Directions)
    ;   maplist(stated_direction, Arguments, Directions)
    ),
    moded_operator(Name, Arguments, Directions, operator(Call, InputVariables, OutputVariables, Stated, _)),
    Stated \== [],
    maplist(guess_type(Program), Stated, InputTypes),
    ( ground(Stated), \+ memberchk(+, Stated) -> Given = [Stated] ; Given = [] ),
    run_trials(metaphi_reference:Call, InputVariables, OutputVariables, InputTypes, Given, Results),
    include(has_answer, Results, Answered),
    (   Given = [Input]
    ->  ( OutputVariables == [] -> true ; memberchk(Input-answer(_), Answered) )
    ;   \+ memberchk(_-error, Results), is_informative(Results)
    ),
    findall(Type,
            ( nth1(Index, OutputVariables, _),
              output_values(Answered, Index, Values),
              infer_type(InputTypes, Values, Type)
            ),
            OutputTypes),
    !,
    Target = operator(Call, InputVariables, OutputVariables, InputTypes, OutputTypes),
    pairs_keys_values(Results, Inputs, _),
    append([[integer], InputTypes, OutputTypes], Outer),
    findall(Type, ( member(Whole, Outer), component_type(Whole, Type) ), Repeated),
    list_to_set(Repeated, Types).

stated_direction(Argument, Direction) :-
    ( ( var(Argument) ; Argument == (-) ) -> Direction = out ; Direction = in ).

% The last argument as the output is the most common, then the last two, then none.
guess_directions(Arguments, Directions) :-
    same_length(Arguments, Directions),
    member(Outputs, [[out], [out, out], []]),
    append(Inputs, Outputs, Directions),
    maplist(=(in), Inputs).

guess_type(Program, Stated, Type) :-
    (   ground(Stated), Stated \== (+)
    ->  infer_shape([Stated], Shape),
        ( Shape = tree(_), program_tree(Program, Type), has_shape(Type, Stated) -> true ; Type = Shape )
    ;   ( program_tree(Program, Type) ; member(Type, [integer, list(integer), list(list(integer))]) )
    ).

% The tree that the clause heads take apart. A field is a subtree if the clause passes it to its own predicate.
program_tree(Program, tree(Constructors)) :-
    findall(Name/Arity,
            ( head_argument(Program, _, Node, _), compound(Node), Node \= [_|_], functor(Node, Name, Arity) ),
            Repeated),
    sort(Repeated, Functors),
    Functors \== [],
    findall(Position, ( head_argument(Program, Position, Node, _), compound(Node), Node \= [_|_] ), Positions),
    findall(constant(Atom), ( head_argument(Program, Position, Atom, _), atom(Atom), memberchk(Position, Positions) ),
            Constants),
    findall(Name-Shapes,
            ( member(Name/Arity, Functors),
              findall(Shape,
                      ( between(1, Arity, Index),
                        ( is_subtree(Program, Name/Arity, Index) -> Shape = self ; Shape = integer )
                      ),
                      Shapes)
            ),
            Compounds),
    sort(Constants, Leaves),
    append(Leaves, Compounds, Constructors),
    \+ forall(member(Constructor, Constructors), ( Constructor = _-Shapes, memberchk(self, Shapes) )).

head_argument(Program, Name/Index, Argument, Body) :-
    member(Clause, Program),
    ( Clause = (Head :- Body) -> true ; Clause \= (:- _), Head = Clause, Body = true ),
    compound(Head),
    functor(Head, Name, _),
    arg(Index, Head, Argument).

is_subtree(Program, Name/Arity, Index) :-
    head_argument(Program, Predicate/Position, Node, Body),
    compound(Node),
    functor(Node, Name, Arity),
    arg(Index, Node, Field),
    sub_term(Call, Body),
    compound(Call),
    functor(Call, Predicate, _),
    arg(Position, Call, Passed),
    Passed == Field,
    !.

component_type(Type, Type).
component_type(list(Element), Type) :-
    component_type(Element, Type).
component_type(tree(Constructors), Type) :-
    member(_-Shapes, Constructors),
    member(Field, Shapes),
    Field \== self,
    component_type(Field, Type).

infer_type(Known, Values, Type) :-
    (   member(Whole, Known), component_type(Whole, Type), maplist(has_shape(Type), Values)
    ->  true
    ;   infer_shape(Values, Type)
    ).

%!  infer_operator(+Types:list, +Indicator, -Operator) is semidet.
%
%   Operator is the first mode of a background predicate that works. Modes with more outputs are tried first.

infer_operator(Types, Name/Arity, operator(Call, Inputs, Outputs, InputTypes, OutputTypes)) :-
    between(1, 5, Arity),
    length(Template, Arity),
    findall(Count-Template, ( maplist(direction, Template), include(==(in), Template, Ins), length(Ins, Count) ),
            Modes),
    keysort(Modes, Sorted),
    pairs_values(Sorted, Ordered),
    member(Directions, Ordered),
    moded_operator(Name, Directions, Directions, operator(Call, Inputs, Outputs, _, _)),
    same_length(Inputs, InputTypes),
    maplist(element_of(Types), InputTypes),
    run_trials(user:Call, Inputs, Outputs, InputTypes, [], Results),
    \+ memberchk(_-error, Results),
    is_informative(Results),
    findall(Type,
            ( nth1(Index, Outputs, _),
              output_values(Results, Index, Values),
              once(( member(Type, Types), maplist(has_shape(Type), Values) ))
            ),
            OutputTypes),
    same_length(Outputs, OutputTypes),
    !.

direction(in).
direction(out).

element_of(List, Element) :-
    member(Element, List).

% A function must often have an answer, and a test must have both outcomes.
is_informative(Results) :-
    include(has_answer, Results, Answered),
    length(Answered, Count),
    trial_count(Total),
    ( Answered = [_-answer([])|_] -> Count < Total ; 3 * Count >= Total ).

has_answer(_-answer(_)).

output_values(Results, Index, Values) :-
    findall(Value, ( member(_-answer(Outputs), Results), nth1(Index, Outputs, Value) ), Values).

% Results pair each input with answer(Outputs), `failure` or `error`. An unbound output, or endless answers, is an
% error.
run_trials(Goal, InputVariables, OutputVariables, InputTypes, Given, Results) :-
    trial_count(Count),
    findall(Input,
            ( member(Input, Given)
            ; between(1, Count, Number), Size is Number mod 6, maplist(random_value(Size), InputTypes, Input) ),
            Inputs),
    findall(InputVariables-Result, ( member(InputVariables, Inputs), run_trial(Goal, OutputVariables, Result) ),
            Results).

random_value(MaxSize, Type, Value) :-
    random_between(0, MaxSize, Size),
    random_skeleton(Type, Size, Skeleton),
    integer_leaves(Skeleton, Zeros),
    same_length(Zeros, Integers),
    maplist(random_between(0, 7), Integers),
    replace_leaves(Skeleton, Integers, Value).

run_trial(Goal, Outputs, Result) :-
    Box = box(_),
    run_limited(( once(Goal), nb_setarg(1, Box, Outputs) ), 20000, Outcome),
    arg(1, Box, Answer),
    (   Outcome == false
    ->  Result = failure
    ;   Outcome == true, ground(Answer)
    ->  Result = answer(Answer)
    ;   Result = error
    ).
