:- module(metaphi_shapes,
          [ infer_shape/2,      % +Values, -Shape
            has_shape/2,        % +Shape, +Value
            random_skeleton/3,  % +Shape, +Size, -Term
            integer_leaves/2,   % +Term, -Integers
            replace_leaves/3,   % +Term, +Integers, -Replaced
            value_size/2,       % +Value, -Size
            random_element/2    % +List, -Element
          ]).

/** <module> The structure of a type, inferred from its values

A shape is `integer`, list(Shape), array(Name, Shape) for compounds of any arity, choice(Values), or
 tree(Constructors), where a constructor is Name-ArgumentShapes
for a compound, in which `self` stands for the tree, or constant(Value).
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/2, member/2, nth0/3, sum_list/2]).
:- use_module(library(apply), [foldl/4, include/3, maplist/2, maplist/3, partition/4]).
:- use_module(library(pairs), [pairs_keys/2, pairs_keys_values/3, pairs_values/2]).

%!  infer_shape(+Values:list, -Shape) is det.

infer_shape(Values, integer) :-
    maplist(integer, Values),
    !.
infer_shape(Values, list(Shape)) :-
    maplist(is_list, Values),
    !,
    append(Values, Elements),
    infer_shape(Elements, Shape).
infer_shape(Values, array(Name, Shape)) :-
    maplist(array_elements(Name), Values, Lists),
    maplist(length, Lists, Lengths),
    sort(Lengths, [_, _, _|_]),
    !,
    append(Lists, Elements),
    infer_shape(Elements, Shape).
infer_shape(Values, tree(Constructors)) :-
    include(compound, Values, Compounds),
    Compounds \== [],
    \+ ( member(Value, Compounds), is_list(Value) ),
    !,
    findall(Name/Arity-Index,
            ( member(Value, Compounds), functor(Value, Name, Arity), arg(Index, Value, Child), compound(Child),
              functor(Child, ChildName, ChildArity),
              functor(Sibling, ChildName, ChildArity),
              \+ \+ member(Sibling, Compounds)
            ),
            Repeated),
    sort(Repeated, Recursive),
    findall(Node, ( member(Value, Values), tree_node(Recursive, Value, Node) ), Nodes),
    findall(Constructor, tree_constructor(Recursive, Nodes, Constructor), Constructors).
infer_shape(Values, choice(Distinct)) :-
    sort(Values, Distinct).

array_elements(Name, Array, Elements) :-
    ( atom(Array) -> Name = Array, Elements = [] ; compound(Array), compound_name_arguments(Array, Name, Elements) ).

tree_node(_, Node, Node).
tree_node(Recursive, Parent, Node) :-
    compound(Parent),
    functor(Parent, Name, Arity),
    member(Name/Arity-Index, Recursive),
    arg(Index, Parent, Child),
    tree_node(Recursive, Child, Node).

tree_constructor(_, Nodes, constant(Value)) :-
    include(atomic, Nodes, Repeated),
    sort(Repeated, Values),
    member(Value, Values).
tree_constructor(Recursive, Nodes, Name-Shapes) :-
    setof(Functor/Count, Node^( member(Node, Nodes), compound(Node), functor(Node, Functor, Count) ), Indicators),
    member(Name/Arity, Indicators),
    functor(Pattern, Name, Arity),
    findall(Shape,
            ( arg(Index, Pattern, Field),
              (   memberchk(Name/Arity-Index, Recursive)
              ->  Shape = self
              ;   findall(Field, member(Pattern, Nodes), Fields), infer_shape(Fields, Shape)
              )
            ),
            Shapes).

%!  has_shape(+Shape, +Value) is semidet.

has_shape(integer, Value) :-
    integer(Value).
has_shape(choice(Values), Value) :-
    memberchk(Value, Values).
has_shape(list(Shape), Value) :-
    is_list(Value),
    maplist(has_shape(Shape), Value).
has_shape(array(Name, Shape), Value) :-
    array_elements(Name, Value, Elements),
    maplist(has_shape(Shape), Elements).
has_shape(tree(Constructors), Value) :-
    (   compound(Value)
    ->  compound_name_arguments(Value, Name, Fields),
        member(Name-Shapes, Constructors),
        maplist(has_field_shape(tree(Constructors)), Shapes, Fields)
    ;   memberchk(constant(Value), Constructors)
    ).

has_field_shape(Tree, Shape, Value) :-
    ( Shape == self -> has_shape(Tree, Value) ; has_shape(Shape, Value) ).

%!  random_skeleton(+Shape, +Size:integer, -Term) is det.
%
%   Term has Size elements or inner nodes. Its integers are 0, for replace_leaves/3 to set.

random_skeleton(integer, _, 0).
random_skeleton(choice(Values), _, Value) :-
    random_element(Values, Value).
random_skeleton(list(Shape), Size, List) :-
    length(List, Size),
    maplist(random_part(Shape), List).
random_skeleton(array(Name, Shape), Size, Array) :-
    random_skeleton(list(Shape), Size, Elements),
    Array =.. [Name|Elements].
random_skeleton(tree(Constructors), Size, Tree) :-
    partition(is_recursive, Constructors, Inner, Outer),
    (   ( Size =:= 0 ; Inner == [] ), Outer \== []
    ->  random_element(Outer, Constructor)
    ;   random_element(Inner, Constructor)
    ),
    (   Constructor = Name-Shapes
    ->  include(==(self), Shapes, Children),
        length(Children, ChildCount),
        Remaining is max(0, Size - 1),
        random_fields(Shapes, Constructors, ChildCount, Remaining, Fields),
        compound_name_arguments(Tree, Name, Fields)
    ;   Constructor = constant(Tree)
    ).

is_recursive(_-Shapes) :-
    memberchk(self, Shapes).

random_part(Shape, Part) :-
    Size is random(4),
    random_skeleton(Shape, Size, Part).

random_fields([], _, _, _, []).
random_fields([Shape|Shapes], Constructors, ChildCount, Size, [Field|Fields]) :-
    (   Shape == self
    ->  ( ChildCount =:= 1 -> Share = Size ; Share is random(Size + 1) ),
        random_skeleton(tree(Constructors), Share, Field),
        LaterCount is ChildCount - 1,
        Remaining is Size - Share,
        random_fields(Shapes, Constructors, LaterCount, Remaining, Fields)
    ;   random_part(Shape, Field),
        random_fields(Shapes, Constructors, ChildCount, Size, Fields)
    ).

%!  random_element(+List:list, -Element) is semidet.

random_element(List, Element) :-
    length(List, Length),
    Length > 0,
    Index is random(Length),
    nth0(Index, List, Element).

%!  integer_leaves(+Term, -Integers:list) is det.
%!  replace_leaves(+Term, +Integers:list, -Replaced) is det.
%
%   The integers of Term are taken in order, so that those of a search tree ascend wherever its nodes keep their key.

integer_leaves(Term, Integers) :-
    leaf_pairs(Term, _, Pairs, []),
    pairs_keys(Pairs, Integers).

replace_leaves(Term, Integers, Replaced) :-
    leaf_pairs(Term, Replaced, Pairs, []),
    pairs_values(Pairs, Integers).

leaf_pairs(Term, Copy, Pairs, Rest) :-
    (   integer(Term)
    ->  Pairs = [Term-Copy|Rest]
    ;   Term = [Head|Tail]
    ->  Copy = [HeadCopy|TailCopy],
        leaf_pairs(Head, HeadCopy, Pairs, Middle),
        leaf_pairs(Tail, TailCopy, Middle, Rest)
    ;   compound(Term)
    ->  compound_name_arguments(Term, Name, Fields),
        pairs_keys_values(FieldPairs, Fields, Copies),
        compound_name_arguments(Copy, Name, Copies),
        partition(has_integer_key, FieldPairs, Keys, Children),
        (   Children = [First, Second|Others]
        ->  append([[First], Keys, [Second|Others]], Ordered)
        ;   Ordered = FieldPairs
        ),
        foldl(field_leaf_pairs, Ordered, Pairs, Rest)
    ;   Copy = Term,
        Pairs = Rest
    ).

has_integer_key(Key-_) :-
    integer(Key).

field_leaf_pairs(Field-Copy, Pairs, Rest) :-
    leaf_pairs(Field, Copy, Pairs, Rest).

%!  value_size(+Value, -Size:integer) is det.
%
%   An integer's own value, the length of a list or an array of integers, or the number of compounds in any other term.

value_size(Value, Size) :-
    (   integer(Value) -> Size = Value
    ;   is_list(Value) -> length(Value, Size)
    ;   compound(Value), \+ ( arg(_, Value, Element), \+ integer(Element) ) -> compound_name_arity(Value, _, Size)
    ;   count_compounds(Value, Size)
    ).

count_compounds(Term, Count) :-
    (   compound(Term)
    ->  compound_name_arguments(Term, _, Fields),
        maplist(count_compounds, Fields, Counts),
        sum_list([1|Counts], Count)
    ;   Count = 0
    ).
