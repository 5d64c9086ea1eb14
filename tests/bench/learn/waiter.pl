% A robot walks along a table, turns each cup over, and fills it with what its guest wants.

functional.
max_clauses(7).

metarule(chain, [P,Q,R], [P,A,B], [[Q,A,C],[R,C,B]]).
metarule(precon, [P,Q,R], [P,A,B], [[Q,A],[R,A,B]]).
metarule(postcon, [P,Q,R], [P,A,B], [[Q,A,B],[R,B]]).
metarule(tailrec, [P,Q], [P,A,B], [[Q,A,C],[P,C,B]]).

body_pred(step/2). body_pred(turn/2). body_pred(pour/2). body_pred(wants_tea/1). body_pred(wants_coffee/1).
body_pred(at_end/1). body_pred(tea/2). body_pred(coffee/2).

% row(Behind, Ahead), with place(Wish, Cup, Drink) for each guest.
step(row(Done, [Place|Places]), row([Place|Done], Places)).
turn(row(Done, [place(Wish, down, Drink)|Places]), row(Done, [place(Wish, up, Drink)|Places])).
pour(row(Done, [place(Wish, up, empty)|Places]), row(Done, [place(Wish, up, water)|Places])).
tea(row(Done, [place(Wish, up, empty)|Places]), row(Done, [place(Wish, up, tea)|Places])).
coffee(row(Done, [place(Wish, up, empty)|Places]), row(Done, [place(Wish, up, coffee)|Places])).
wants_tea(row(_, [place(tea, _, _)|_])).
wants_coffee(row(_, [place(coffee, _, _)|_])).
at_end(row(_, [])).

pos(f(row([], Laid), row(Done, []))) :-
    member(Wishes, [[tea], [coffee, tea], [tea, tea, coffee], [coffee, tea, coffee, coffee, tea, tea]]),
    findall(place(Wish, down, empty), member(Wish, Wishes), Laid),
    findall(place(Wish, up, Wish), member(Wish, Wishes), Served),
    reverse(Served, Done).
