% Primitives on proper lists, with the result last. They avoid built-ins, so that their work counts as inferences.

body_pred(list_empty/1).
body_pred(list_short/1).
body_pred(list_ascending/1).
body_pred(list_head/2).
body_pred(list_tail/2).
body_pred(list_element/2).
body_pred(list_last/2).
body_pred(list_front/2).
body_pred(list_reversed/2).
body_pred(list_length/2).
body_pred(list_sorted/2).
body_pred(list_halves/3).
body_pred(list_joined/3).
body_pred(list_merged/3).

list_empty(List) :- List == [].
list_short(List) :- is_list(List), List \= [_, _|_].

list_ascending(List) :- is_list(List), ( List = [X|Xs] -> list_ascending_from(Xs, X) ; true ).

list_ascending_from([], _).
list_ascending_from([Y|Ys], X) :- X @=< Y, list_ascending_from(Ys, Y).

list_head(List, Head) :- nonvar(List), List = [Head|_].
list_tail(List, Tail) :- nonvar(List), List = [_|Tail].

list_element(List, Element) :- nonvar(List), List = [Head|Tail], ( Element = Head ; list_element(Tail, Element) ).

list_last(List, Last) :- is_list(List), List = [X|Xs], list_ends(Xs, X, _, Last).
list_front(List, Front) :- is_list(List), List = [X|Xs], list_ends(Xs, X, Front, _).

list_ends([], Last, [], Last).
list_ends([Y|Ys], X, [X|Front], Last) :- list_ends(Ys, Y, Front, Last).

list_reversed(List, Reversed) :- is_list(List), list_reversed_onto(List, [], Reversed).

list_reversed_onto([], Reversed, Reversed).
list_reversed_onto([X|Xs], Accumulator, Reversed) :- list_reversed_onto(Xs, [X|Accumulator], Reversed).

list_length(List, Length) :- is_list(List), list_counted(List, 0, Length).

list_counted([], Length, Length).
list_counted([_|Xs], Count0, Length) :- Count1 is Count0 + 1, list_counted(Xs, Count1, Length).

% Merge sort, in the standard order of terms. Duplicates are kept.
list_sorted(List, Sorted) :-
    (   list_halves(List, Odd, Even)
    ->  list_sorted(Odd, Left), list_sorted(Even, Right), list_merged(Left, Right, Sorted)
    ;   list_short(List), Sorted = List
    ).

% Splits a list of two or more elements into those at odd and at even positions.
list_halves(List, Odd, Even) :- is_list(List), List = [_, _|_], list_dealt(List, Odd, Even).

list_dealt([], [], []).
list_dealt([X|Xs], [X|Odd], Even) :- list_dealt(Xs, Even, Odd).

list_joined(Front, Back, Whole) :- is_list(Front), is_list(Back), append(Front, Back, Whole).

list_merged(Xs, Ys, Merged) :- is_list(Xs), is_list(Ys), list_zipped(Xs, Ys, Whole), Merged = Whole.

list_zipped(Left, Right, Merged) :-
    (   Left = [X|Xs], Right = [Y|Ys]
    ->  ( X @=< Y -> Merged = [X|Rest], list_zipped(Xs, Right, Rest) ; Merged = [Y|Rest], list_zipped(Left, Ys, Rest) )
    ;   append(Left, Right, Merged)
    ).
