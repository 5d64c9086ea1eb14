% The area code of a telephone number.

:- set_prolog_flag(double_quotes, chars).
:- background(characters).
:- metarules([chain, curry]).

functional.
max_clauses(5).

pos(area_code("(020) 7946 0018", "020")).
pos(area_code("(0113) 496 0200", "0113")).
pos(area_code("(01632) 960 331", "01632")).

test_pos(area_code("(029) 2018 0455", "029")).
test_pos(area_code("(0161) 496 0777", "0161")).
