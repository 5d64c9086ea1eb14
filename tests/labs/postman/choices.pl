body_pred(fetch/2).
body_pred(collect/2).
body_pred(deliver/2).
body_pred(go_home/2).

resource_cost(Action, Cost) :-
    Action =.. [Name, at(From, _, _), at(To, _, _)],
    (   Name == go_home -> Handling = 0 ; Handling = 1 ),
    Cost is abs(To - From) + Handling.
