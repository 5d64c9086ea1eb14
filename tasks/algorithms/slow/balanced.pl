balanced(A) :- is_leaf(A).
balanced(A) :- left(A,B), right(A,C), height(B,D), height(C,E), within_one(D,E), balanced(B), balanced(C).
