% The initials of a name.

:- set_prolog_flag(double_quotes, chars).
:- background(characters).
:- metarules([chain, curry]).

functional.
max_clauses(5).

pos(initials("Grace Brewster Hopper", "GBH")).
pos(initials("Alonzo Church", "AC")).
pos(initials("Rozsa Peter", "RP")).

test_pos(initials("Stephen Cole Kleene", "SCK")).
test_pos(initials("Emil Post", "EP")).
