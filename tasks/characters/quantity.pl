% The number in an order.

:- set_prolog_flag(double_quotes, chars).
:- background(characters).
:- metarules([chain, curry]).

functional.
max_clauses(5).

pos(quantity("send 12 boxes", "12")).
pos(quantity("order 7 chairs today", "7")).
pos(quantity("we need 250 bolts", "250")).

test_pos(quantity("buy 48 eggs", "48")).
test_pos(quantity("please ship 3 crates soon", "3")).
