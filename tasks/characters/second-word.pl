% The second word.

:- set_prolog_flag(double_quotes, chars).
:- background(characters).
:- metarules([chain, curry]).

functional.
max_clauses(5).

pos(second_word("the quick brown fox", "quick")).
pos(second_word("a stitch in time", "stitch")).
pos(second_word("every cloud has one", "cloud")).

test_pos(second_word("many hands make work", "hands")).
test_pos(second_word("no news is good", "news")).
