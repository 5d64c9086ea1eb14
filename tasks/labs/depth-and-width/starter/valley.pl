% A walk down a valley of eight stages. At each stage there are four paths, and a path takes hours/3.

main(at(0, 1)).

action(walk(Stage, From, To), Hours) :- hours(Stage, From, Row), nth1(To, Row, Hours).

def(at(8, _), eps).
def(at(Stage, From), seq([walk(Stage, From, To), at(Next, To)])) :-
    Stage < 8,
    Next is Stage + 1,
    between(1, 4, To).

% hours(Stage, From, Hours): the hours from that place to each of the next stage's four.
hours(0, 1, [1,5,9,3]).
hours(1, 1, [1,5,4,5]).  hours(1, 2, [1,3,6,9]).  hours(1, 3, [5,2,9,4]).  hours(1, 4, [5,2,2,7]).
hours(2, 1, [4,1,1,9]).  hours(2, 2, [3,1,5,8]).  hours(2, 3, [5,4,9,9]).  hours(2, 4, [3,2,9,3]).
hours(3, 1, [2,3,9,7]).  hours(3, 2, [6,3,9,5]).  hours(3, 3, [3,8,3,1]).  hours(3, 4, [2,8,2,3]).
hours(4, 1, [1,7,2,6]).  hours(4, 2, [4,1,5,7]).  hours(4, 3, [4,8,1,3]).  hours(4, 4, [7,3,5,5]).
hours(5, 1, [1,6,5,5]).  hours(5, 2, [7,9,6,4]).  hours(5, 3, [3,9,2,1]).  hours(5, 4, [7,7,6,4]).
hours(6, 1, [3,7,3,9]).  hours(6, 2, [3,1,1,6]).  hours(6, 3, [2,2,3,4]).  hours(6, 4, [8,5,9,2]).
hours(7, 1, [1,2,2,2]).  hours(7, 2, [3,9,4,7]).  hours(7, 3, [1,5,9,2]).  hours(7, 4, [1,8,7,9]).
