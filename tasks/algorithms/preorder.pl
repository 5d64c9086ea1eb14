% The keys of a tree in preorder. Joining lists is quadratic on a deep tree; passing an accumulator through
% both calls is linear.

functional.
type(preorder, [tree, list]). direction(preorder, [in, out]).

pos(preorder(leaf, [])).
pos(preorder(node(leaf,4,leaf), [4])).
pos(preorder(node(node(leaf,1,leaf),5,node(leaf,8,leaf)), [5,1,8])).
pos(preorder(node(node(node(leaf,22,leaf),22,node(leaf,38,node(leaf,41,leaf))),26,leaf), [26,22,22,38,41])).
pos(preorder(node(node(leaf,39,node(leaf,3,leaf)),47,node(node(leaf,54,leaf),22,node(leaf,19,leaf))), [47,39,3,22,54,19])).

test_pos(preorder(node(node(leaf,9,leaf),40,leaf), [40,9])).
test_pos(preorder(node(node(node(leaf,62,leaf),90,node(node(leaf,41,leaf),24,node(leaf,62,leaf))),61,leaf), [61,90,62,24,41,62])).

body_pred(is_leaf/1). type(is_leaf, [tree]). direction(is_leaf, [in]).
is_leaf(leaf).

body_pred(key/2). type(key, [tree, int]). direction(key, [in, out]).
key(node(_, Key, _), Key).

body_pred(left/2). type(left, [tree, tree]). direction(left, [in, out]).
left(node(Left, _, _), Left).

body_pred(right/2). type(right, [tree, tree]). direction(right, [in, out]).
right(node(_, _, Right), Right).

body_pred(empty/1). type(empty, [list]). direction(empty, [out]).
empty([]).

body_pred(cons/3). type(cons, [int, list, list]). direction(cons, [in, in, out]).
cons(Head, Tail, [Head|Tail]).

body_pred(join/3). type(join, [list, list, list]). direction(join, [in, in, out]).
join([], List, List).
join([Head|Tail], List, [Head|Rest]) :- join(Tail, List, Rest).

sample(0, preorder(leaf, _)) :- !.
sample(Size, preorder(node(Left, Size, leaf), _)) :- Smaller is Size - 1, sample(Smaller, preorder(Left, _)).
