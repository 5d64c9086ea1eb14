% An address without its house number.

:- set_prolog_flag(double_quotes, chars).
:- background(characters).
:- metarules([chain, curry]).

functional.
max_clauses(5).

pos(street("12 Mill Lane", "Mill Lane")).
pos(street("4 High Street", "High Street")).
pos(street("221 Station Road", "Station Road")).

test_pos(street("1008 Park Row", "Park Row")).
test_pos(street("7 The Green", "The Green")).
