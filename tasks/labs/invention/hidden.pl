test_pos(skips(List, [end])) :- member(Count, [2, 4, 6, 12, 30]), make_padded_list(Count, List).
test_neg(skips(List, [end])) :- member(Count, [0, 1, 3, 7, 31]), make_padded_list(Count, List).

make_padded_list(Count, List) :- findall(N, between(1, Count, N), Front), append(Front, [end], List).
