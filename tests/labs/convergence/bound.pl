programs(M, P, J, N, Count) :- Count is (M * P^(J+1))^N.

examples_needed(H, Epsilon, Delta, Examples) :- Examples is ceiling((log(H) + log(1/Delta)) / Epsilon).
