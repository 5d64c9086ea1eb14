% Find the element that a list holds twice.
%
% The shortest program looks for each element among those after it, in O(n^2). The cheapest is a clause longer: it
% sorts the list and compares neighbours, in O(n log n). The problem is from Cropper and Muggleton, "Learning
% efficient logic programs" (2019).

functional.
max_clauses(4).

metarule(chain,   [P,Q,R], [P,A,B], [[Q,A,C],[R,C,B]]).
metarule(both,    [P,Q,R], [P,A,B], [[Q,A,B],[R,A,B]]).
metarule(tailrec, [P,Q],   [P,A,B], [[Q,A,C],[P,C,B]]).

body_pred(head/2).
body_pred(tail/2).
body_pred(element/2).
body_pred(mergesort/2).

head([Head|_], Head).

tail([_|Tail], Tail).

element([Head|Tail], Element) :- ( Element = Head ; element(Tail, Element) ).

% Written out, so that the tree cost sees its work too: there msort/2 would count as one inference.
mergesort([Head|Tail], Sorted) :-
    length([Head|Tail], Length),
    sort_prefix(Length, [Head|Tail], [], Result),
    Sorted = Result.

sort_prefix(1, [Head|Rest], Rest, [Head]) :- !.
sort_prefix(Length, List, Rest, Sorted) :-
    Half is Length // 2,
    Others is Length - Half,
    sort_prefix(Half, List, Middle, Front),
    sort_prefix(Others, Middle, Rest, Back),
    merge_runs(Front, Back, Sorted).

merge_runs([X|Xs], [Y|Ys], [Least|Merged]) :-
    !,
    (   X @=< Y
    ->  Least = X, merge_runs(Xs, [Y|Ys], Merged)
    ;   Least = Y, merge_runs([X|Xs], Ys, Merged)
    ).
merge_runs([], Ys, Ys) :- !.
merge_runs(Xs, [], Xs).

% Sorting pays only on long lists, so most examples are made by rule.

pos(duplicate([p,r,o,g,r,a,m], r)).
pos(duplicate([t,a,b,l,e,t], t)).
pos(duplicate([q,u,e,e,n], e)).
pos(duplicate(List, Twice)) :- member(Length-Place, [40-25, 90-50]), repeating(Length, Place, List, Twice).

neg(duplicate([l,o,g,i,c], _)).
neg(duplicate(List, _)) :- member(Length, [60, 150]), scattered(Length, List).

test_pos(duplicate([m,e,t,a,r,u,l,e], e)).
test_pos(duplicate([7,7], 7)).
test_pos(duplicate([9,1,5,3,1,8], 1)).
test_pos(duplicate(List, Twice)) :- member(Length-Place, [30-1, 75-74, 200-120]), repeating(Length, Place, List, Twice).

test_neg(duplicate([c,l,a,u,s,e], _)).
test_neg(duplicate([x], _)).
test_neg(duplicate(List, _)) :- member(Length, [45, 150]), scattered(Length, List).

% Different numbers in no order: cubing permutes the residues of the prime 1013.
scattered(Length, List) :-
    findall(Number, ( between(1, Length, Index), Number is (Index + Length) ^ 3 mod 1013 ), List).

repeating(Length, Place, List, Twice) :-
    scattered(Length, Different),
    nth1(Place, Different, Twice),
    append(Different, [Twice], List).

sample(Size, duplicate(List, Twice)) :-
    Size > 1,
    numlist(2, Size, Different),
    random_between(2, Size, Twice),
    random_permutation([Twice|Different], List).

% For `metaphi compare --trials`: lists of 5 to 100 elements, as in the paper.

random_pos(Goal) :- random_between(5, 100, Size), sample(Size, Goal).
random_neg(duplicate(List, _)) :- random_between(5, 100, Size), numlist(1, Size, Row), random_permutation(Row, List).
