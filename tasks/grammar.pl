% The language of some a's followed by as many b's, which no finite automaton accepts. As in a DCG, each predicate
% takes a list of words and leaves the rest.

:- metarules([chain, tailrec, midrec]).

max_clauses(3).

body_pred(a/2).
body_pred(b/2).

a([a|Rest], Rest).
b([b|Rest], Rest).

pos(s([a,b], [])).
pos(s([a,a,b,b], [])).
pos(s([a,a,a,b,b,b], [])).

neg(s([a,a], [])).
neg(s([b,b], [])).
neg(s([b,a], [])).
neg(s([a,a,b], [])).
neg(s([a,b,b], [])).
neg(s([a,b,a,b], [])).
neg(s([a,a,a,b], [])).
neg(s([a,b,b,b], [])).

test_pos(s([a,a,a,a,b,b,b,b], [])).
test_pos(s([a,a,a,a,a,a,b,b,b,b,b,b], [])).

test_neg(s([], [])).
test_neg(s([a,a,a,b,b], [])).
test_neg(s([a,a,b,a,b,b], [])).
test_neg(s([b,b,a,a], [])).

sample(Size, s(Words, [])) :- findall(Word, ( member(Word, [a,b]), between(1, Size, _) ), Words).
