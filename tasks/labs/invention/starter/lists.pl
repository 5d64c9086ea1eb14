body_pred(tail/2).

tail([_|Rest], Rest).
