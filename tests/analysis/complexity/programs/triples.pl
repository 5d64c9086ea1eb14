% n^3
no_zero_sum(List) :- \+ ( member(X, List), member(Y, List), member(Z, List), X + Y + Z =:= 0 ).
sample(N, no_zero_sum(List)) :- numlist(1, N, List).
