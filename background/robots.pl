% A robot and a ball on a square grid. In grid(Size, X-Y, Ball), X and Y run from 1 to Size, eastwards and northwards,
% and Ball is its own X-Y or `held`. A step costs 1, or 2 with the ball; grabbing and dropping cost 1.

body_pred(step_north/2).
body_pred(step_south/2).
body_pred(step_east/2).
body_pred(step_west/2).
body_pred(grab_ball/2).
body_pred(drop_ball/2).
body_pred(holds_ball/1).
body_pred(at_north_wall/1).
body_pred(at_south_wall/1).
body_pred(at_east_wall/1).
body_pred(at_west_wall/1).

step_north(From, To) :- grid_step(From, 0, 1, To).
step_south(From, To) :- grid_step(From, 0, -1, To).
step_east(From, To) :- grid_step(From, 1, 0, To).
step_west(From, To) :- grid_step(From, -1, 0, To).

grab_ball(From, grid(Size, Position, held)) :- grid_state(From, Size, Position, Ball), Ball == Position.
drop_ball(From, grid(Size, Position, Position)) :- grid_state(From, Size, Position, Ball), Ball == held.

holds_ball(State) :- grid_state(State, _, _, Ball), Ball == held.
at_north_wall(State) :- grid_state(State, Size, _-Size, _).
at_south_wall(State) :- grid_state(State, _, _-1, _).
at_east_wall(State) :- grid_state(State, Size, Size-_, _).
at_west_wall(State) :- grid_state(State, _, 1-_, _).

grid_step(From, East, North, To) :-
    grid_state(From, Size, X0-Y0, Ball),
    X is X0 + East,
    Y is Y0 + North,
    between(1, Size, X),
    between(1, Size, Y),
    To = grid(Size, X-Y, Ball).

grid_state(State, Size, Position, Ball) :-
    State = grid(Side, X-Y, Ball),
    integer(Side),
    integer(X),
    integer(Y),
    Size-Position = Side-(X-Y).

resource_cost(Action, Cost) :-
    Action =.. [Name, From, _],
    (   memberchk(Name, [step_north, step_south, step_east, step_west])
    ->  ( holds_ball(From) -> Cost = 2 ; Cost = 1 )
    ;   memberchk(Name, [grab_ball, drop_ball]), Cost = 1
    ).
