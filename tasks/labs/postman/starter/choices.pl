body_pred(fetch/2).
body_pred(deliver/2).
body_pred(go_home/2).

% resource_cost(Action, Cost) :- ...
