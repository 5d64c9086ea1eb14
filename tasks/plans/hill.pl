% Hill climbing: take the locally best step, and never backtrack. This hill has one summit, so the result is
% optimal, and the search expands only the squares on its path.

search([hill_climbing, strongcong(1)]).
main(at(0, 0)).

action(step(_), 1).

way(north, 0, 1).  way(east, 1, 0).  way(south, 0, -1).  way(west, -1, 0).

def(at(4, 3), eps).
def(at(X, Y), seq([step(Way), at(NextX, NextY)])) :-
    way(Way, East, North),
    NextX is X + East,
    NextY is Y + North.

estimate(at(X, Y), Steps) :- Steps is abs(4 - X) + abs(3 - Y).
