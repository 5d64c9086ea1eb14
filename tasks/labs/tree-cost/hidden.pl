test_pos(cousins(A, B)) :- person(A), person(B), first_cousins(A, B).
test_neg(cousins(A, B)) :- person(A), person(B), \+ first_cousins(A, B).

first_cousins(A, B) :- A >= 4, A // 4 =:= B // 4, A // 2 =\= B // 2.
