% A postman collects n letters from the d places on a hill, delivers them, and returns to its foot.
%
% The shortest program carries one letter a trip, in O(nd). The cheapest puts them all in the bag on one walk up,
% and hands them out on another, in O(n + d). The problem is from Cropper and Muggleton, "Learning efficient logical
% robot strategies involving composable objects" (2015).

max_clauses(5).

metarule(ident,   [P,Q],   [P,A,B], [[Q,A,B]]).
metarule(chain,   [P,Q,R], [P,A,B], [[Q,A,C],[R,C,B]]).
metarule(tailrec, [P,Q],   [P,A,B], [[Q,A,C],@(less_to_do(A,C)),[P,C,B]]).

body_pred(go_to_sender/2).
body_pred(go_to_recipient/2).
body_pred(go_to_foot/2).
body_pred(take_letter/2).
body_pred(give_letter/2).
body_pred(bag_letter/2).
body_pred(unbag_letter/2).

% In hill(Place, Waiting, Hand, Bag), Waiting lists letters as From-To, the lowest sender first. Hand holds at most
% one address, and Bag any number, the lowest first.

go_to_sender(hill(_, [From-To|Waiting], Hand, Bag), hill(From, [From-To|Waiting], Hand, Bag)).
go_to_recipient(hill(_, Waiting, [To], Bag), hill(To, Waiting, [To], Bag)).
go_to_foot(hill(_, Waiting, Hand, Bag), hill(0, Waiting, Hand, Bag)).

take_letter(hill(From, [From-To|Waiting], [], Bag), hill(From, Waiting, [To], Bag)).
give_letter(hill(To, Waiting, [To], Bag), hill(To, Waiting, [], Bag)).

bag_letter(hill(From, [From-To|Waiting], [], Bag), hill(From, Waiting, [], Fuller)) :- msort([To|Bag], Fuller).
unbag_letter(hill(Place, Waiting, [], [To|Bag]), hill(Place, Waiting, [To], Bag)).

less_to_do(Before, After) :- to_do(Before, More), to_do(After, Less), Less < More.

to_do(hill(_, Waiting, Hand, Bag), Steps) :-
    length(Waiting, Uncollected),
    length(Bag, Bagged),
    length(Hand, Held),
    Steps is 3 * Uncollected + 2 * Bagged + Held.

% Each place walked costs 1, and so does each handling of a letter.
resource_cost(Action, Cost) :-
    Action =.. [Name, hill(From, _, _, _), hill(To, _, _, _)],
    ( sub_atom(Name, 0, _, _, go_to_) -> Cost is abs(To - From) ; Cost = 1 ).

pos(Round) :- round([3-17, 8-2], Round).
pos(Round) :- round([2-19, 5-14, 6-21], Round).
pos(Round) :- round([1-22, 4-18, 9-24, 15-3], Round).
pos(Round) :- round([3-20, 7-16, 12-1, 13-23, 18-5], Round).

test_pos(Round) :- round([9-4], Round).
test_pos(Round) :- round([6-30, 6-11, 25-11], Round).
test_pos(Round) :- round([2-41, 10-7, 19-48, 23-5, 37-12, 44-29], Round).
test_pos(Round) :- round([1-50, 4-33, 8-2, 15-46, 21-9, 26-38, 30-14, 35-49, 42-6, 47-20], Round).

round(Letters, postman(hill(0, Waiting, [], []), hill(0, [], [], []))) :- msort(Letters, Waiting).

sample(Letters-Places, Round) :-
    findall(From-To, ( between(1, Letters, _), random_between(1, Places, From), random_between(1, Places, To) ), All),
    round(All, Round).

% For `metaphi compare --trials`: 10 to 24 places as in the paper, and enough letters for the bag to pay.
random_pos(Round) :- random_between(4, 8, Letters), random_between(10, 24, Places), sample(Letters-Places, Round).
