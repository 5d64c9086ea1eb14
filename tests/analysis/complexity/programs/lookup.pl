% log n
sample(N, find(Tree, Key)) :- tree(1, N, Tree), random_between(1, N, Key).

tree(Low, High, nil) :- Low > High, !.
tree(Low, High, t(Left, Key, Right)) :-
    Key is (Low + High) // 2, Below is Key - 1, Above is Key + 1,
    tree(Low, Below, Left), tree(Above, High, Right).

find(t(_, Key, _), Key) :- !.
find(t(Left, Root, Right), Key) :- ( Key < Root -> find(Left, Key) ; find(Right, Key) ).
