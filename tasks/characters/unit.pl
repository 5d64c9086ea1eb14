% The unit after an amount.

:- set_prolog_flag(double_quotes, chars).
:- background(characters).
:- metarules([chain, curry]).

functional.
max_clauses(5).

pos(unit("weight: 72 kg", "kg")).
pos(unit("distance to go: 5 miles", "miles")).
pos(unit("time: 130 min", "min")).

test_pos(unit("height: 2 m", "m")).
test_pos(unit("volume of the tank: 40 litres", "litres")).
