% at(House, Waiting, Carried): Waiting holds From-To pairs in order, and Carried holds addresses in order.

% Walks to the next letter, and takes it in an empty hand.
fetch(at(_, [From-To|Waiting], []), at(From, Waiting, [To])).
% Walks to the next letter, and puts it in the bag with the others.
collect(at(_, [From-To|Waiting], Bag0), at(From, Waiting, Bag)) :- msort([To|Bag0], Bag).
% Walks to the lowest address, and hands the letter over.
deliver(at(_, Waiting, [To|Bag]), at(To, Waiting, Bag)).
go_home(at(House, Waiting, Bag), at(0, Waiting, Bag)) :- House > 0.

metarule(chain, [P,Q,R], [P,A,B], [[Q,A,C],[R,C,B]]).
metarule(tailrec, [P,Q], [P,A,B], [[Q,A,C], @(less_to_do(C,A)), [P,C,B]]).

less_to_do(State, Before) :- to_do(State, Now), to_do(Before, Then), Now < Then.

to_do(at(_, Waiting, Bag), Work) :- length(Waiting, W), length(Bag, B), Work is 2*W + B.

max_clauses(3).

pos(round(at(0, [2-9, 3-8], []), at(0, [], []))).
pos(round(at(0, [1-12, 4-10, 5-14], []), at(0, [], []))).
pos(round(at(0, [1-19, 2-15, 4-17, 6-20, 7-16], []), at(0, [], []))).

% N letters from the lower half of a street of 2D houses to its upper half.
sample(N-D, round(at(0, Waiting, []), at(0, [], []))) :-
    findall(From-To, ( between(1, N, _), random_between(1, D, From), To is From + D ), Letters),
    msort(Letters, Waiting).
