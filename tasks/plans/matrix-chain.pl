% The cheapest order in which to multiply six matrices, by dynamic programming: each product is costed once.

search(dynamic_programming).
main(product(1, 6)).

% Matrix I has as many rows as side I - 1, and as many columns as side I.
side(0, 12).  side(1, 40).  side(2, 5).  side(3, 30).  side(4, 8).  side(5, 25).  side(6, 10).

action(multiply(First-Middle, _-Last), Cost) :-
    Before is First - 1,
    side(Before, Rows), side(Middle, Inner), side(Last, Columns),
    Cost is Rows * Inner * Columns.

def(product(Only, Only), eps).
def(product(First, Last), seq([product(First, Middle), product(Next, Last), multiply(First-Middle, Next-Last)])) :-
    between(First, Last, Middle),
    Middle < Last,
    Next is Middle + 1.
