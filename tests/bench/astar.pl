:- module(astar, [solve_with_lists/0, solve_with_task_rules/1]).

/** <module> Textbook A* with library(heaps): the baseline of plan.bench
*/

:- use_module(library(apply)).
:- use_module(library(assoc)).
:- use_module(library(heaps)).
:- use_module(library(lists)).

%!  solve_with_lists is det.
%
%   Prints the length of the solution of the hardest 8-puzzle, with boards as lists.

solve_with_lists :-
    solve(lists, [8,6,7, 2,5,4, 3,0,1]).

%!  solve_with_task_rules(+File) is det.
%
%   As solve_with_lists/0, with the moves and estimates of the task file File.

solve_with_task_rules(File) :-
    set_prolog_flag(optimise, true),
    load_files(user:File, []),
    user:main(Start),
    solve(task, Start).

solve(Rules, Start) :-
    singleton_heap(Open, 0, node(Start, 0, [])),
    empty_assoc(Closed),
    search(Rules, Open, Closed, Plan),
    length(Plan, Length),
    writeln(Length).

search(Rules, Open0, Closed0, Plan) :-
    get_from_heap(Open0, _, node(State, Cost, Path), Open1),
    (   goal(Rules, State)
    ->  reverse(Path, Plan)
    ;   get_assoc(State, Closed0, _)
    ->  search(Rules, Open1, Closed0, Plan)
    ;   put_assoc(State, Closed0, Cost, Closed),
        NextCost is Cost + 1,
        findall(Total-node(Next, NextCost, [Move|Path]),
                ( move(Rules, State, Move, Next),
                  \+ get_assoc(Next, Closed, _),
                  estimate(Rules, Next, Rest),
                  Total is NextCost + Rest
                ),
                Children),
        foldl(add_child, Children, Open1, Open),
        search(Rules, Open, Closed, Plan)
    ).

add_child(Total-Node, Open0, Open) :-
    add_to_heap(Open0, Total, Node, Open).

goal(lists, [1,2,3, 4,5,6, 7,8,0]).
goal(task, State) :-
    user:def(State, eps).

move(lists, Board, Move, Next) :-
    nth0(Blank, Board, 0),
    (   Blank > 2, Move = up, Square is Blank - 3
    ;   Blank < 6, Move = down, Square is Blank + 3
    ;   Blank mod 3 > 0, Move = left, Square is Blank - 1
    ;   Blank mod 3 < 2, Move = right, Square is Blank + 1
    ),
    nth0(Square, Board, Tile),
    maplist(swap_blank(Tile), Board, Next).
move(task, State, Move, Next) :-
    user:def(State, min(Moves)),
    member(seq([Move, Next]), Moves).

swap_blank(Tile, Before, After) :-
    (   Before == 0 -> After = Tile ; Before == Tile -> After = 0 ; After = Before ).

estimate(lists, Board, Moves) :-
    foldl(add_distance, Board, 0-0, _-Moves).
estimate(task, State, Moves) :-
    user:estimate(State, Moves).

add_distance(Tile, Square-Sum0, Next-Sum) :-
    Next is Square + 1,
    (   Tile == 0
    ->  Sum = Sum0
    ;   Sum is Sum0 + abs(Square // 3 - (Tile - 1) // 3) + abs(Square mod 3 - (Tile - 1) mod 3)
    ).
