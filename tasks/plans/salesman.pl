% A round trip through twelve towns, by evolutionary search: a population of b tours is crossed and mutated.
% --method dynamic-programming finds the shortest for comparison.

search([evolutionary, b(30)]).
main(tour(a, [b, c, d, e, f, g, h, i, j, k, l])).

town(a, 10, 10).  town(b, 62, 81).  town(c, 35, 14).  town(d, 90, 42).  town(e, 18, 67).  town(f, 71, 12).
town(g, 48, 50).  town(h, 85, 77).  town(i, 27, 38).  town(j, 40, 88).  town(k, 58, 31).  town(l, 6, 45).

action(drive(From, To), Miles) :-
    town(From, X1, Y1),
    town(To, X2, Y2),
    Miles is round(sqrt((X1 - X2)**2 + (Y1 - Y2)**2)).

def(tour(Last, []), drive(Last, a)).
def(tour(Here, Left), seq([drive(Here, Next), tour(Next, Others)])) :- select(Next, Left, Others).
