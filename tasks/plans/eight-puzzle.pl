% The 8-puzzle by A*, from one of its two hardest positions: 31 moves. A board lists its rows in turn, with 0
% for the gap, and a move is named for the way that the gap goes.

search(astar).
main(board(8,6,7, 2,5,4, 3,0,1)).

action(up, 1).
action(down, 1).
action(left, 1).
action(right, 1).

def(board(1,2,3, 4,5,6, 7,8,0), eps).
def(board(0,B,C, D,E,F, G,H,I), min([seq([down,  board(D,B,C, 0,E,F, G,H,I)]),
                                     seq([right, board(B,0,C, D,E,F, G,H,I)])])).
def(board(A,0,C, D,E,F, G,H,I), min([seq([down,  board(A,E,C, D,0,F, G,H,I)]),
                                     seq([left,  board(0,A,C, D,E,F, G,H,I)]),
                                     seq([right, board(A,C,0, D,E,F, G,H,I)])])).
def(board(A,B,0, D,E,F, G,H,I), min([seq([down,  board(A,B,F, D,E,0, G,H,I)]),
                                     seq([left,  board(A,0,B, D,E,F, G,H,I)])])).
def(board(A,B,C, 0,E,F, G,H,I), min([seq([up,    board(0,B,C, A,E,F, G,H,I)]),
                                     seq([down,  board(A,B,C, G,E,F, 0,H,I)]),
                                     seq([right, board(A,B,C, E,0,F, G,H,I)])])).
def(board(A,B,C, D,0,F, G,H,I), min([seq([up,    board(A,0,C, D,B,F, G,H,I)]),
                                     seq([down,  board(A,B,C, D,H,F, G,0,I)]),
                                     seq([left,  board(A,B,C, 0,D,F, G,H,I)]),
                                     seq([right, board(A,B,C, D,F,0, G,H,I)])])).
def(board(A,B,C, D,E,0, G,H,I), min([seq([up,    board(A,B,0, D,E,C, G,H,I)]),
                                     seq([down,  board(A,B,C, D,E,I, G,H,0)]),
                                     seq([left,  board(A,B,C, D,0,E, G,H,I)])])).
def(board(A,B,C, D,E,F, 0,H,I), min([seq([up,    board(A,B,C, 0,E,F, D,H,I)]),
                                     seq([right, board(A,B,C, D,E,F, H,0,I)])])).
def(board(A,B,C, D,E,F, G,0,I), min([seq([up,    board(A,B,C, D,0,F, G,E,I)]),
                                     seq([left,  board(A,B,C, D,E,F, 0,G,I)]),
                                     seq([right, board(A,B,C, D,E,F, G,I,0)])])).
def(board(A,B,C, D,E,F, G,H,0), min([seq([up,    board(A,B,C, D,E,0, G,H,F)]),
                                     seq([left,  board(A,B,C, D,E,F, G,0,H)])])).

% The Manhattan distance: a lower bound on the remaining moves.
estimate(board(A,B,C, D,E,F, G,H,I), Moves) :-
    away(A, MA,_,_,_,_,_,_,_,_), away(B, _,MB,_,_,_,_,_,_,_), away(C, _,_,MC,_,_,_,_,_,_),
    away(D, _,_,_,MD,_,_,_,_,_), away(E, _,_,_,_,ME,_,_,_,_), away(F, _,_,_,_,_,MF,_,_,_),
    away(G, _,_,_,_,_,_,MG,_,_), away(H, _,_,_,_,_,_,_,MH,_), away(I, _,_,_,_,_,_,_,_,MI),
    Moves is MA + MB + MC + MD + ME + MF + MG + MH + MI.

% The distance of a tile to its goal from each of the nine squares.
away(0, 0,0,0, 0,0,0, 0,0,0).
away(1, 0,1,2, 1,2,3, 2,3,4).
away(2, 1,0,1, 2,1,2, 3,2,3).
away(3, 2,1,0, 3,2,1, 4,3,2).
away(4, 1,2,3, 0,1,2, 1,2,3).
away(5, 2,1,2, 1,0,1, 2,1,2).
away(6, 3,2,1, 2,1,0, 3,2,1).
away(7, 2,3,4, 1,2,3, 0,1,2).
away(8, 3,2,3, 2,1,2, 1,0,1).
