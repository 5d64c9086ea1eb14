:- module(metaphi_inputs,
          [ input_model/3,      % +Signature, +KnownInputs, -Model
            draw_inputs/4,      % +Model, +Count, +MaxSize, -Inputs
            draw_cost_inputs/3, % +Model, +Size, -WeightedInputs
            draw_mutants/4,     % +Model, +Count, +Inputs, -Mutants
            grow_input/3,       % +Model, +Size, -Input
            redraw_elements/3,  % +Model, +Input, -Redrawn
            sort_by_size/2,     % +Inputs, -Sorted
            input_size/2,       % +Input, -Size
            meets_precondition/2
          ]).

/** <module> Inputs beyond the examples

An input is the list of the target's input arguments. Inputs have several origins, so that no regularity of one
decides a result: sample/2, random terms that keep the invariants, random terms that do not, and mutations and
combinations of known inputs.
*/

:- set_module(base(system)).
:- use_module(library(lists),
              [append/2, append/3, max_list/2, member/2, min_list/2, nth0/4, nth1/3, nth1/4, sum_list/2]).
:- use_module(library(apply), [exclude/3, foldl/5, foldl/6, include/3, maplist/2, maplist/3]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module(library(random), [random_between/3, randseq/3]).
:- use_module(metaphi_declarations).
:- use_module(metaphi_invariants).
:- use_module(metaphi_execution).
:- use_module(metaphi_operators).
:- use_module(metaphi_test_queries, [draw_sample/2, has_samples/0]).
:- use_module(metaphi_call_graph).
:- use_module(metaphi_shapes).

%!  input_model(+Signature:dict, +KnownInputs:list, -Model:dict) is semidet.
%
%   Model has the `known` inputs with some from sample/2, their `invariants`, and for each argument in `arguments`
%   an argument(Index, Shape, Least, Greatest) with the range of its integers. Fails if there is no input at all.

input_model(Signature, KnownInputs, model{signature:Signature, known:Known, samples:Samples, invariants:Invariants,
                                         arguments:Arguments}) :-
    reachable_predicates([sample(_, _), precondition(_)], [], _),   % loads their libraries before any limit applies
    findall(Input, ( between(1, 12, Size), between(1, 3, _), sample_input(Signature, Size, Input) ), Repeated),
    sort_by_size(Repeated, Samples),
    append(KnownInputs, Samples, All),
    sort_by_size(All, Known),
    Known = [First|_],
    ( get_dict(has_typical_inputs, Signature, false) -> Invariants = [] ; infer_invariants(Known, Invariants) ),
    findall(argument(Index, Shape, Least, Greatest),
            ( nth1(Index, First, _),
              maplist(nth1(Index), Known, Values),
              infer_shape(Values, Shape),
              integer_leaves([1|Values], Integers),
              min_list(Integers, Least),
              max_list(Integers, Greatest)
            ),
            Arguments).

sample_input(Signature, Size, Input) :-
    has_samples,
    draw_sample(Size, Goal),
    target_goal(Signature, Input, _, Goal),
    ground(Input).

%!  meets_precondition(+Signature:dict, +Input:list) is semidet.

meets_precondition(Signature, Input) :-
    (   declares(precondition(_))
    ->  target_goal(Signature, Input, _, Goal),
        run_limited(precondition(Goal), 1000000, true)
    ;   true
    ).

%!  input_size(+Input:list, -Size:number) is det.
%
%   An integer beside a compound term is more often an element than a counter, and then only breaks ties.

input_size(Input, Size) :-
    maplist(value_size, Input, Sizes),
    sum_list(Sizes, Total),
    exclude(integer, Input, Structures),
    maplist(value_size, Structures, StructureSizes),
    sum_list(StructureSizes, StructureSize),
    ( Structures == [] -> Size is abs(Total) ; Size is StructureSize + min(abs(Total - StructureSize), 9) / 10.0 ).

%!  sort_by_size(+Inputs:list, -Sorted:list) is det.
%
%   Sorted has no duplicates.

sort_by_size(Inputs, Sorted) :-
    sort(Inputs, Distinct),
    map_list_to_pairs(input_size, Distinct, Pairs),
    keysort(Pairs, Ordered),
    pairs_values(Ordered, Sorted).

%!  draw_inputs(+Model:dict, +Count:integer, +MaxSize:integer, -Inputs:list) is det.
%
%   Inputs are up to Count random ones that meet the stated precondition, smallest first. Half of them have at most
%   a quarter of MaxSize.

draw_inputs(Model, Count, MaxSize, Inputs) :-
    _{signature:Signature, known:Known} :< Model,
    include(has_size_up_to(MaxSize), Known, Small),
    findall(Input,
            ( between(1, Count, Number),
              Size is round(MaxSize * random_float ** 2),
              Position is Number mod 12,
              nth0(Position, [ valid, valid, valid, valid, free, free, sample, mutated_sample, mutant, mutant,
                               crossover, crossover ], Origin, _),
              ( draw_input(Origin, Model, Small, Size, Input) -> true ; draw_input(valid, Model, Small, Size, Input) ),
              meets_precondition(Signature, Input)
            ),
            Drawn),
    sort_by_size(Drawn, Inputs).

has_size_up_to(MaxSize, Input) :-
    input_size(Input, Size),
    Size =< 2 * MaxSize.

draw_input(valid, Model, _, Size, Input) :-
    get_dict(invariants, Model, Invariants),
    random_element([narrow, medium, wide, wide], Spread),
    random_input(Model, Invariants, Spread, Size, Input).
draw_input(free, Model, _, Size, Input) :-
    get_dict(invariants, Model, Invariants),
    include(is_kept_by_chance, Invariants, Kept),
    random_element([narrow, medium], Spread),
    random_input(Model, Kept, Spread, Size, Input).
draw_input(sample, Model, _, Size, Input) :-
    get_dict(signature, Model, Signature),
    sample_input(Signature, Size, Input).
draw_input(mutated_sample, Model, Known, Size, Input) :-
    draw_input(sample, Model, Known, Size, Original),
    mutate_input(Model, Original, Input).
draw_input(mutant, Model, Known, _, Input) :-
    random_element(Known, Original),
    mutate_input(Model, Original, Input).

draw_input(crossover, Model, Known, _, Input) :-
    get_dict(arguments, Model, Arguments),
    random_element(Arguments, argument(Index, Shape, _, _)),
    random_element(Known, First),
    random_element(Known, Second),
    nth1(Index, First, Value, Others),
    nth1(Index, Second, Other),
    combine_values(Shape, Value, Other, Combined),
    nth1(Index, Joined, Combined, Others),
    get_dict(invariants, Model, Invariants),
    ( violated_invariants(Invariants, Joined, []) -> Input = Joined ; redraw_elements(Model, Joined, Input) ).

% Random trees seldom have a part that passes a test beside one that fails it. Two known trees under one root often do.
combine_values(list(_), First, Second, Combined) :-
    append(First, Second, Combined).
combine_values(tree(Constructors), First, Second, Combined) :-
    random_skeleton(tree(Constructors), 1, Root),
    Root =.. [Name|Fields],
    memberchk(Name-Shapes, Constructors),
    foldl(replace_subtree, Shapes, Fields, NewFields, First-Second, _),
    Combined =.. [Name|NewFields].

replace_subtree(Shape, Field, NewField, Next-Other, Later) :-
    ( Shape == self -> NewField = Next, Later = Other-Next ; NewField = Field, Later = Next-Other ).

is_kept_by_chance(_) :-
    random(2) =:= 0.

%!  draw_cost_inputs(+Model:dict, +Size:integer, -WeightedInputs:list(pair)) is det.
%
%   Pairs Weight-Input of about Size. Those from sample/2 weigh most. The others bring in inputs that fail, on which
%   overlapping clauses can take exponential time.

draw_cost_inputs(Model, Size, WeightedInputs) :-
    get_dict(signature, Model, Signature),
    ( target_goal(Signature, _, [], _) -> SampleCount = 10 ; SampleCount = 5 ),     % a test can end early by luck
    findall(Input, ( between(1, SampleCount, _), sample_input(Signature, Size, Input) ), Samples),
    findall(Input, ( limit_count(2, Samples, Sample), mutate_input(Model, Sample, Input) ), Mutants),
    ( Samples == [] -> Count = 6 ; Size > 256 -> Count = 0 ; Count = 1 ),
    findall(Input, ( between(1, Count, _), grow_input(Model, Size, Input) ), Grown),
    include(is_valid_input(Model), Mutants, Valid),
    append(Valid, Grown, Others),
    ( Samples == [] -> Weight = 1 ; Weight = 0.25 ),
    sort(Samples, Distinct),
    findall(Share-Input,
            ( member(Input, Distinct), include(==(Input), Samples, Copies), length(Copies, Share)
            ; member(Input, Others), Share = Weight
            ),
            WeightedInputs).

%!  draw_mutants(+Model:dict, +Count:integer, +Inputs:list, -Mutants:list) is det.
%
%   Mutants has up to Count mutations of each of Inputs that meet the stated precondition. Each prefix of Mutants is
%   spread evenly over Inputs.

draw_mutants(Model, Count, Inputs, Mutants) :-
    get_dict(signature, Model, Signature),
    findall(Mutant,
            ( between(1, Count, _), member(Input, Inputs), once(mutate_input(Model, Input, Mutant)),
              meets_precondition(Signature, Mutant) ),
            Mutants).

%!  grow_input(+Model:dict, +Size:integer, -Input:list) is semidet.
%
%   Input is a random one of Size that meets the precondition, if that is found in a few tries.

grow_input(Model, Size, Input) :-
    get_dict(invariants, Model, Invariants),
    between(1, 20, _),
    random_input(Model, Invariants, large, Size, Input),
    is_valid_input(Model, Input),
    !.

%!  redraw_elements(+Model:dict, +Input:list, -Redrawn:list) is det.
%
%   Redrawn has the structure of Input, with random elements that keep the invariants.

redraw_elements(Model, Input, Redrawn) :-
    _{arguments:Arguments, invariants:Invariants} :< Model,
    random_element([narrow, medium], Spread),
    maplist(redraw_argument(Invariants, Spread), Arguments, Input, Redrawn).

redraw_argument(Invariants, Spread, Argument, Value, Redrawn) :-
    ( integer(Value) -> Redrawn = Value ; fill_skeleton(Invariants, Spread, Argument, Value, _, Redrawn) ).

limit_count(Count, List, Element) :-
    nth1(Index, List, Element),
    Index =< Count.

is_valid_input(Model, Input) :-
    _{signature:Signature, invariants:Invariants} :< Model,
    ( declares(precondition(_)) -> meets_precondition(Signature, Input) ; violated_invariants(Invariants, Input, []) ).

% Integer arguments are drawn last, since they often are an element, a sum or an index of the others.
random_input(Model, Invariants, Spread, Size, Input) :-
    get_dict(arguments, Model, Arguments),
    foldl(random_structure(Invariants, Spread, Size), Arguments, Input, Sequences, []),
    append(Sequences, Elements),
    maplist(random_integer(Invariants, Spread, Size, Model-Elements), Arguments, Input).

random_structure(_, _, _, argument(_, integer, _, _), _, Sequences, Sequences) :-
    !.
random_structure(Invariants, Spread, MaxSize, Argument, Value, [Elements|Sequences], Sequences) :-
    Argument = argument(Index, Shape, _, _),
    (   ( Spread == large ; Index =:= 1 ; memberchk(sizes(1, =<, Index), Invariants) )
    ->  Drawn = MaxSize
    ;   random(4) =:= 0
    ->  Drawn is random(12)
    ;   Drawn is random(MaxSize + 2)
    ),
    ( memberchk(argument(Index, min_size(Bound)), Invariants) -> Size is max(Drawn, Bound) ; Size = Drawn ),
    random_skeleton(Shape, Size, Skeleton),
    fill_skeleton(Invariants, Spread, Argument, Skeleton, Elements, Value).

fill_skeleton(Invariants, Spread, Argument, Skeleton, Elements, Value) :-
    arg(1, Argument, Index),
    integer_leaves(Skeleton, Leaves),
    length(Leaves, Count),
    findall(Property, member(argument(Index, Property), Invariants), Properties),
    random_elements(Properties, Argument, Spread, Count, Elements),
    replace_leaves(Skeleton, Elements, Value).

random_elements(Properties, argument(_, _, Least, Greatest), Spread, Count, Elements) :-
    (   Spread == narrow -> Width = 3
    ;   Spread == medium -> Width is max(10, 2 * Count)
    ;   Spread == wide -> Width is max(100, Greatest - Least)
    ;   Width is Count * Count + 1
    ),
    (   memberchk(min_element(Low), Properties) -> true
    ;   ( Least < 0 ; Spread == medium ) -> Low is -(Width // 2)
    ;   Low = 0
    ),
    ( memberchk(max_element(High), Properties) -> true ; High is Low + Width - 1 ),
    (   memberchk(distinct, Properties)
    ->  Range is max(High - Low + 1, Count + Count // 2),
        randseq(Count, Range, Offsets),
        Shift is Low - 1,
        maplist(plus(Shift), Offsets, Unordered)
    ;   length(Unordered, Count),
        maplist(random_between(Low, High), Unordered)
    ),
    (   memberchk(ascending, Properties) -> msort(Unordered, Elements)
    ;   memberchk(descending, Properties) -> sort(0, @>=, Unordered, Elements)
    ;   Elements = Unordered
    ).

random_integer(_, _, _, _, _, Value) :-
    nonvar(Value),
    !.
random_integer(Invariants, Spread, Size, Model-Elements, argument(Index, _, Least, Greatest), Value) :-
    get_dict(arguments, Model, Arguments),
    (   memberchk(element(Index, _), Invariants), random_element(Elements, Drawn)
    ->  true
    ;   Elements \== [],
        \+ ( member(sizes(Index, _, Other), Invariants), \+ memberchk(argument(Other, integer, _, _), Arguments) ),
        random(5) > 0
    ->  random_element(Elements, Element),
        random_element(Elements, Second),
        random_element([0, 0, 1, -1, Second], Offset),
        Drawn is Element + Offset
    ;   Spread == large
    ->  Drawn is Size - random(Size // 8 + 1)
    ;   Spread == wide, maplist(arg(2), Arguments, Shapes), maplist(==(integer), Shapes), random(2) =:= 0
    ->  Drawn is random(max(Greatest, Size * Size) + 1)
    ;   ( Least < 0 ; Spread == narrow, \+ is_nonnegative(Model, Index) )
    ->  Drawn is random(2 * Size + 3) - Size - 1
    ;   Drawn is random(Size + 2)
    ),
    ( memberchk(argument(Index, min_size(Bound)), Invariants) -> Value is max(Drawn, Bound) ; Value = Drawn ).

% Without a stated precondition, a counter that is never negative in the known inputs is taken to be a natural number.
is_nonnegative(Model, Index) :-
    \+ declares(precondition(_)),
    get_dict(invariants, Model, Invariants),
    memberchk(argument(Index, min_size(_)), Invariants).

mutate_input(Model, Input, Mutant) :-
    get_dict(arguments, Model, Arguments),
    random_element(Arguments, argument(Index, Shape, _, _)),
    nth1(Index, Input, Value, Others),
    random_element([change_integer, change_integer, shrink, both_ends], Mutation),
    ( mutate(Mutation, Value, Changed), has_shape(Shape, Changed) -> true ; mutate(change_integer, Value, Changed) ),
    nth1(Index, Mutant, Changed, Others).

mutate(change_integer, Value, Changed) :-
    integer_leaves(Value, Integers),
    length(Integers, Count),
    Count > 0,
    random_between(1, Count, Index),
    nth1(Index, Integers, Old, Others),
    (   random(2) =:= 0, random_element(Others, New)
    ->  true
    ;   ( Old =:= 0 ; random(2) =:= 0 )
    ->  New is Old + 1
    ;   New is Old - 1
    ),
    nth1(Index, NewIntegers, New, Others),
    replace_leaves(Value, NewIntegers, Changed).
mutate(shrink, [First|Rest], Changed) :-
    length([First|Rest], Length),
    random_between(1, Length, Index),
    nth1(Index, [First|Rest], _, Changed).
mutate(both_ends, [_|Rest], Changed) :-
    append(Changed, [_], Rest).
% Some node is replaced by one of its subtrees.
mutate(Mutation, Tree, Changed) :-
    compound(Tree),
    Tree \= [_|_],
    Tree =.. [Name|Fields],
    findall(Position, ( nth1(Position, Fields, Field), \+ integer(Field) ), Positions),
    random_element(Positions, Index),
    nth1(Index, Fields, Subtree, Others),
    (   random(4) > 0, mutate(Mutation, Subtree, Pruned)
    ->  nth1(Index, NewFields, Pruned, Others),
        Changed =.. [Name|NewFields]
    ;   Changed = Subtree
    ).
