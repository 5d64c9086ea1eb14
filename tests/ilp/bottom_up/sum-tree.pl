type(is_sum_tree, [tree]).
type(is_nil, [tree]).
type(is_leaf, [tree]).
type(root, [tree,int]).
type(left, [tree,tree]).
type(right, [tree,tree]).
type(zero, [int]).
type(add, [int,int,int]).
type(double, [int,int]).
type(tree_sum, [tree,int]).
type(less, [int,int]).
direction(is_sum_tree, [in]).
direction(is_nil, [in]).
direction(is_leaf, [in]).
direction(root, [in,out]).
direction(left, [in,out]).
direction(right, [in,out]).
direction(zero, [out]).
direction(add, [in,in,out]).
direction(double, [in,out]).
direction(tree_sum, [in,out]).
direction(less, [in,in]).
body_pred(is_nil/1).
body_pred(is_leaf/1).
body_pred(root/2).
body_pred(left/2).
body_pred(right/2).
body_pred(zero/1).
body_pred(add/3).
body_pred(double/2).
body_pred(tree_sum/2).
body_pred(less/2).

is_nil(nil).
is_leaf(t(nil,_,nil)).
root(t(_,V,_), V).
left(t(L,_,_), L).
right(t(_,_,R), R).
zero(0).
add(X, Y, Z) :- Z is X + Y.
double(X, Y) :- Y is 2 * X.
tree_sum(nil, 0).
tree_sum(t(L,V,R), S) :- tree_sum(L, A), tree_sum(R, B), S is A + V + B.
less(X, Y) :- X < Y.

sample(N, is_sum_tree(T)) :- build_deep_tree(N, 1, S), label_sums(S, 0, T, _).
label_sums(nil, _, nil, 0).
label_sums(t(nil,V,nil), _, t(nil,V,nil), V) :- !.
label_sums(t(L,_,R), Rate, t(A,V,B), S) :- label_sums(L, Rate, A, X), label_sums(R, Rate, B, Y), ( maybe(Rate) -> V is X + Y + 1 ; V is X + Y ), S is X + Y + V.
build_deep_tree(0, _, nil) :- !.
build_deep_tree(N, Low, t(L,V,R)) :- random_between(Low, 50, V), M is N - 1, K is min(M, 2), random_between(0, K, B), A is M - B, build_deep_tree(A, Low, L), build_deep_tree(B, Low, R).

pos(is_sum_tree(nil)).
pos(is_sum_tree(t(nil,9,nil))).
pos(is_sum_tree(t(nil,19,t(nil,19,nil)))).
pos(is_sum_tree(t(t(nil,18,t(nil,18,nil)),36,nil))).
pos(is_sum_tree(t(t(nil,2,t(nil,2,nil)),31,t(nil,27,nil)))).
pos(is_sum_tree(t(t(nil,4,t(nil,4,nil)),34,t(nil,13,t(nil,13,nil))))).
pos(is_sum_tree(t(t(nil,15,t(nil,15,nil)),38,t(nil,4,t(t(nil,2,nil),2,nil))))).
pos(is_sum_tree(t(t(t(nil,2,nil),22,t(nil,10,t(nil,10,nil))),88,t(t(nil,22,nil),22,nil)))).
pos(is_sum_tree(t(t(nil,62,t(t(nil,6,t(t(nil,3,nil),3,nil)),31,t(nil,19,nil))),137,t(nil,13,nil)))).
pos(is_sum_tree(t(t(t(nil,52,t(t(t(nil,13,nil),13,nil),26,nil)),118,t(nil,14,nil)),240,t(t(nil,1,t(nil,1,nil)),2,nil)))).
neg(is_sum_tree(t(t(nil,24,nil),26,nil))).
neg(is_sum_tree(t(t(nil,24,t(nil,24,nil)),47,nil))).
neg(is_sum_tree(t(t(t(nil,8,nil),9,nil),28,t(nil,11,nil)))).
neg(is_sum_tree(t(t(t(t(t(nil,16,nil),18,nil),34,nil),68,nil),136,nil))).
neg(is_sum_tree(t(t(t(nil,8,nil),33,t(nil,25,nil)),97,t(t(nil,15,nil),15,nil)))).
neg(is_sum_tree(t(nil,592,t(nil,296,t(nil,148,t(nil,74,t(nil,38,t(t(nil,18,nil),18,nil)))))))).
neg(is_sum_tree(t(nil,364,t(t(nil,30,nil),182,t(t(t(t(nil,14,nil),16,nil),30,nil),76,t(nil,16,nil)))))).
neg(is_sum_tree(t(t(t(nil,20,t(nil,21,nil)),185,t(nil,72,t(t(nil,18,t(nil,18,nil)),36,nil))),376,t(nil,3,t(nil,3,nil))))).
test_pos(is_sum_tree(t(nil,17,nil))).
test_pos(is_sum_tree(t(nil,23,t(nil,23,nil)))).
test_pos(is_sum_tree(t(nil,4,t(nil,2,t(nil,2,nil))))).
test_pos(is_sum_tree(t(t(t(t(nil,3,nil),28,t(nil,25,nil)),56,nil),134,t(nil,22,nil)))).
test_pos(is_sum_tree(t(t(nil,54,t(nil,27,t(nil,27,nil))),376,t(nil,134,t(t(nil,19,t(nil,19,nil)),67,t(nil,29,nil)))))).
test_pos(is_sum_tree(t(t(t(t(t(t(nil,8,t(nil,8,nil)),16,nil),86,t(t(nil,27,nil),27,nil)),224,t(nil,26,t(nil,26,nil))),468,t(nil,20,nil)),962,t(nil,13,t(nil,13,nil))))).
test_pos(is_sum_tree(t(t(t(t(nil,196,t(t(t(t(nil,7,nil),7,nil),19,t(nil,5,nil)),98,t(t(nil,30,nil),30,nil))),792,t(t(nil,20,nil),200,t(t(nil,18,nil),90,t(t(nil,4,nil),36,t(t(t(nil,8,nil),8,nil),16,nil))))),1816,t(t(nil,52,t(nil,26,t(nil,26,nil))),116,t(nil,12,nil))),3632,nil))).
test_pos(is_sum_tree(t(t(t(t(t(t(nil,30,nil),30,nil),60,nil),120,nil),248,t(nil,8,nil)),24588,t(t(t(t(t(nil,12,t(nil,12,nil)),30,t(t(nil,1,nil),3,t(nil,1,t(nil,1,nil)))),180,t(t(t(nil,4,nil),12,t(nil,8,nil)),60,t(t(nil,18,nil),18,nil))),360,nil),12046,t(t(nil,11,nil),5663,t(t(t(nil,1,nil),1413,t(t(nil,6,t(t(nil,3,nil),3,nil)),706,t(t(nil,15,nil),347,t(nil,166,t(t(t(nil,15,nil),33,t(nil,18,nil)),83,t(nil,17,nil)))))),2826,nil)))))).
test_neg(is_sum_tree(t(nil,4,t(nil,3,nil)))).
test_neg(is_sum_tree(t(t(nil,11,t(nil,11,nil)),21,nil))).
test_neg(is_sum_tree(t(t(t(t(t(nil,28,nil),28,nil),56,nil),113,nil),228,t(nil,3,nil)))).
test_neg(is_sum_tree(t(t(t(nil,11,nil),37,t(nil,26,nil)),98,t(t(nil,6,t(t(nil,1,t(nil,1,nil)),4,nil)),12,nil)))).
test_neg(is_sum_tree(t(nil,2628,t(t(t(t(nil,28,nil),28,nil),628,t(nil,286,t(nil,143,t(t(t(nil,16,t(nil,16,nil)),32,nil),71,t(nil,8,nil))))),1314,t(nil,29,t(nil,29,nil)))))).
test_neg(is_sum_tree(t(t(t(t(nil,8,nil),54,t(t(nil,7,nil),23,t(nil,8,t(nil,8,nil)))),524,t(t(t(nil,3,nil),3,nil),208,t(t(nil,50,t(nil,25,t(nil,25,nil))),102,nil))),2256,t(t(t(nil,19,nil),19,nil),604,t(t(nil,15,nil),283,t(nil,134,t(t(nil,7,nil),67,t(t(nil,30,nil),30,nil)))))))).
test_neg(is_sum_tree(t(t(t(t(nil,27,nil),75,t(t(nil,12,t(t(nil,6,nil),6,nil)),24,nil)),6902,t(t(t(t(t(nil,14,nil),382,t(t(t(t(nil,18,nil),18,nil),92,t(t(nil,28,nil),28,nil)),184,nil)),780,t(nil,16,nil)),1564,t(t(t(nil,1,nil),1,nil),2,nil)),3376,t(nil,124,t(t(t(nil,15,t(nil,16,nil)),31,nil),62,nil)))),15708,t(t(t(t(t(t(nil,4,t(nil,4,nil)),52,t(nil,22,t(nil,22,nil))),104,nil),227,t(nil,19,nil)),476,t(t(nil,11,nil),11,nil)),952,nil)))).
