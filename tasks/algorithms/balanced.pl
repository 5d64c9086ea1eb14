% Whether the heights of all siblings differ by at most one. Measuring each subtree takes n log n; returning the
% height from the check itself is linear.

type(balanced, [tree]). direction(balanced, [in]).

pos(balanced(leaf)).
pos(balanced(node(leaf,0,leaf))).
pos(balanced(node(node(leaf,0,leaf),0,leaf))).
pos(balanced(node(leaf,0,node(leaf,0,leaf)))).
pos(balanced(node(node(leaf,0,leaf),0,node(leaf,0,leaf)))).
pos(balanced(node(node(node(leaf,0,leaf),0,leaf),0,node(leaf,0,leaf)))).
pos(balanced(node(node(leaf,0,leaf),0,node(leaf,0,node(leaf,0,leaf))))).
pos(balanced(node(node(node(leaf,0,leaf),0,node(leaf,0,leaf)),0,node(leaf,0,leaf)))).
neg(balanced(node(node(node(leaf,0,leaf),0,leaf),0,leaf))).
neg(balanced(node(leaf,0,node(leaf,0,node(leaf,0,leaf))))).
neg(balanced(node(leaf,0,node(node(leaf,0,leaf),0,node(leaf,0,leaf))))).
neg(balanced(node(node(node(leaf,0,leaf),0,node(leaf,0,leaf)),0,leaf))).
neg(balanced(node(node(node(node(leaf,0,leaf),0,leaf),0,leaf),0,node(node(leaf,0,leaf),0,node(leaf,0,leaf))))).
neg(balanced(node(node(node(leaf,0,leaf),0,node(leaf,0,leaf)),0,node(leaf,0,node(node(leaf,0,leaf),0,leaf))))).
neg(balanced(node(node(node(node(leaf,0,leaf),0,leaf),0,node(leaf,0,leaf)),0,node(leaf,0,leaf)))).

test_pos(balanced(node(node(leaf,0,node(leaf,0,leaf)),0,node(node(leaf,0,leaf),0,leaf)))).
test_pos(balanced(node(node(node(node(leaf,0,leaf),0,leaf),0,node(leaf,0,leaf)),0,node(node(leaf,0,leaf),0,leaf)))).
test_neg(balanced(node(node(leaf,0,node(leaf,0,leaf)),0,leaf))).
test_neg(balanced(node(node(node(node(leaf,0,leaf),0,leaf),0,leaf),0,node(leaf,0,node(leaf,0,node(leaf,0,leaf)))))).

body_pred(is_leaf/1). type(is_leaf, [tree]). direction(is_leaf, [in]).
is_leaf(leaf).

body_pred(left/2). type(left, [tree, tree]). direction(left, [in, out]).
left(node(Left, _, _), Left).

body_pred(right/2). type(right, [tree, tree]). direction(right, [in, out]).
right(node(_, _, Right), Right).

body_pred(height/2). type(height, [tree, int]). direction(height, [in, out]).
height(leaf, 0).
height(node(Left, _, Right), Height) :- height(Left, L), height(Right, R), Height is max(L, R) + 1.

body_pred(zero/1). type(zero, [int]). direction(zero, [out]).
zero(0).

body_pred(next/2). type(next, [int, int]). direction(next, [in, out]).
next(N, M) :- M is N + 1.

body_pred(maximum/3). type(maximum, [int, int, int]). direction(maximum, [in, in, out]).
maximum(X, Y, Z) :- Z is max(X, Y).

body_pred(within_one/2). type(within_one, [int, int]). direction(within_one, [in, in]).
within_one(X, Y) :- abs(X - Y) =< 1.

sample(Size, balanced(Tree)) :- build_tree(1, Size, Tree).
build_tree(Low, High, Tree) :-
    (   Low > High
    ->  Tree = leaf
    ;   Middle is (Low + High) // 2, Key is 2 * Middle, Before is Middle - 1, After is Middle + 1,
        Tree = node(Left, Key, Right), build_tree(Low, Before, Left), build_tree(After, High, Right)
    ).
