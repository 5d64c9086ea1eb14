% Membership in a search tree. Searching both subtrees is linear; the order of the keys selects one.

type(stored, [tree, int]). direction(stored, [in, in]).

pos(stored(node(leaf,14,node(leaf,22,node(leaf,54,leaf))), 14)).
pos(stored(node(leaf,14,node(leaf,22,node(leaf,54,leaf))), 54)).
pos(stored(node(node(leaf,7,leaf),11,node(node(leaf,24,leaf),28,leaf)), 7)).
pos(stored(node(node(leaf,7,leaf),11,node(node(leaf,24,leaf),28,leaf)), 28)).
pos(stored(node(node(node(node(leaf,10,leaf),11,node(leaf,30,leaf)),40,leaf),55,leaf), 10)).
pos(stored(node(node(node(node(leaf,10,leaf),11,node(leaf,30,leaf)),40,leaf),55,leaf), 55)).
pos(stored(node(node(node(leaf,8,node(leaf,10,leaf)),18,leaf),19,node(node(leaf,26,leaf),31,leaf)), 8)).
pos(stored(node(node(node(leaf,8,node(leaf,10,leaf)),18,leaf),19,node(node(leaf,26,leaf),31,leaf)), 31)).
pos(stored(node(node(node(leaf,8,node(leaf,10,leaf)),18,leaf),19,node(node(leaf,26,leaf),31,leaf)), 18)).
pos(stored(node(leaf,52,leaf), 52)).
neg(stored(node(leaf,52,leaf), 6)).
neg(stored(node(leaf,14,node(leaf,22,node(leaf,54,leaf))), 40)).
neg(stored(node(node(leaf,7,leaf),11,node(node(leaf,24,leaf),28,leaf)), 38)).
neg(stored(node(node(node(node(leaf,10,leaf),11,node(leaf,30,leaf)),40,leaf),55,leaf), 19)).
neg(stored(node(node(node(leaf,8,node(leaf,10,leaf)),18,leaf),19,node(node(leaf,26,leaf),31,leaf)), 44)).

test_pos(stored(node(node(node(leaf,8,node(leaf,10,leaf)),18,leaf),19,node(node(leaf,26,leaf),31,leaf)), 19)).
test_pos(stored(node(node(node(node(leaf,10,leaf),11,node(leaf,30,leaf)),40,leaf),55,leaf), 11)).
test_neg(stored(node(node(node(node(leaf,10,leaf),11,node(leaf,30,leaf)),40,leaf),55,leaf), 61)).
test_neg(stored(node(node(leaf,7,leaf),11,node(node(leaf,24,leaf),28,leaf)), 0)).

body_pred(is_leaf/1). type(is_leaf, [tree]). direction(is_leaf, [in]).
is_leaf(leaf).

body_pred(key/2). type(key, [tree, int]). direction(key, [in, out]).
key(node(_, Key, _), Key).

body_pred(left/2). type(left, [tree, tree]). direction(left, [in, out]).
left(node(Left, _, _), Left).

body_pred(right/2). type(right, [tree, tree]). direction(right, [in, out]).
right(node(_, _, Right), Right).

body_pred(below/2). type(below, [int, int]). direction(below, [in, in]).
below(X, Y) :- X < Y.

sample(Size, stored(Tree, Key)) :- build_tree(1, Size, Tree), Largest is 2 * Size, random_between(1, Largest, Key).
build_tree(Low, High, Tree) :-
    (   Low > High
    ->  Tree = leaf
    ;   Middle is (Low + High) // 2, Key is 2 * Middle, Before is Middle - 1, After is Middle + 1,
        Tree = node(Left, Key, Right), build_tree(Low, Before, Left), build_tree(After, High, Right)
    ).
