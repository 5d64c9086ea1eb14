is_sum_tree(A) :- is_nil(A).
is_sum_tree(A) :- is_leaf(A).
is_sum_tree(A) :- left(A,B), right(A,C), tree_sum(B,D), tree_sum(C,E), add(D,E,F), root(A,F), is_sum_tree(B), is_sum_tree(C).
