% Noughts and crosses by minimax. We play x, and a win costs -1. Perfect play is a draw; with -k 2 both sides
% look two moves ahead and evaluate the board by its open lines.

search(minimax).
main(turn(x, [e,e,e, e,e,e, e,e,e])).

action(mark(_, _), 0).
action(win, -1).
action(lose, 1).
action(draw, 0).

def(turn(Player, Board), Game) :-
    (   line(Board, [x,x,x]) -> Game = win
    ;   line(Board, [o,o,o]) -> Game = lose
    ;   \+ memberchk(e, Board) -> Game = draw
    ;   findall(Move, move(Player, Board, Move), Moves),
        ( Player == x -> Game = min(Moves) ; Game = max(Moves) )
    ).

move(Player, Board, seq([mark(Player, Square), turn(Other, Next)])) :-
    other(Player, Other),
    nth1(Square, Board, e, Rest),
    nth1(Square, Next, Player, Rest).

other(x, o).
other(o, x).

estimate(turn(_, Board), Cost) :-
    (   line(Board, [x,x,x]) -> Cost = -1
    ;   line(Board, [o,o,o]) -> Cost = 1
    ;   lines_without(x, Board, Theirs), lines_without(o, Board, Ours), Cost is (Theirs - Ours) / 10
    ).

lines_without(Player, Board, Count) :-
    findall(Line, ( line(Board, Line), \+ memberchk(Player, Line) ), Lines),
    length(Lines, Count).

line([A,B,C, D,E,F, G,H,I], Line) :-
    member(Line, [[A,B,C], [D,E,F], [G,H,I], [A,D,G], [B,E,H], [C,F,I], [A,E,I], [C,E,G]]).
