% A robot stands by a ball, anywhere on a grid of any size, and must carry it to the north wall.

:- background(robots).
:- metarules([until, chain, tailrec]).

functional.
max_clauses(4).

pos(Job) :- member(Size-Start, [2-(2-2), 3-(3-1), 4-(1-3), 6-(2-1)]), job(Size, Start, Job).

test_pos(Job) :- member(Size-Start, [3-(1-3), 6-(6-2), 9-(4-2), 50-(1-1)]), job(Size, Start, Job).

job(Size, X-Y, carry(grid(Size, X-Y, X-Y), grid(Size, X-Size, X-Size))).

sample(Size, Job) :- job(Size, 1-1, Job).
