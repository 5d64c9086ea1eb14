% A wall separates the start from the goal. With --tabu 0 the search oscillates in a local minimum in front of it; tabu
% search cannot revisit a square, so it gets around. With --tabu 0 --reinf reinforcement learning finds a path, and with
% --episodes 30 the shortest one.

search(tabu).
main(at(1, 3)).

row(1, ".......").
row(2, "...#...").
row(3, "...#...").
row(4, "...#...").
row(5, ".......").

action(step(_), 1).

way(east, 1, 0).  way(north, 0, -1).  way(south, 0, 1).  way(west, -1, 0).

def(at(7, 3), eps).
def(at(X, Y), seq([step(Way), at(NextX, NextY)])) :-
    way(Way, East, South),
    NextX is X + East,
    NextY is Y + South,
    row(NextY, Row),
    NextX > 0,
    string_code(NextX, Row, 0'.).

estimate(at(X, Y), Steps) :- Steps is abs(7 - X) + abs(3 - Y).
