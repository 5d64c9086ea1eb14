preorder(A,B) :- is_leaf(A), empty(B).
preorder(A,B) :- key(A,C), left(A,D), right(A,E), preorder(D,F), preorder(E,G), join(F,G,H), cons(C,H,B).
