% The city at the end of a sentence.

:- set_prolog_flag(double_quotes, chars).
:- background(characters).
:- metarules([chain, curry]).

functional.
max_clauses(5).

pos(city("We met in Oslo.", "Oslo")).
pos(city("She has moved to Lisbon.", "Lisbon")).
pos(city("It rains a lot in Bergen.", "Bergen")).

test_pos(city("He was born in Accra.", "Accra")).
test_pos(city("They flew from here to Lima.", "Lima")).
