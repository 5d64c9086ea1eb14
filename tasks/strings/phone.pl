% The digits of a telephone number.

:- background(strings).
:- metarules([ident, chain, curry]).

functional.
max_clauses(1).

pos(dialled('(555) 010-4477', '5550104477')).
pos(dialled('+44 20 7946 0958', '442079460958')).
pos(dialled('020.7946.0321', '02079460321')).

test_pos(dialled('555 0199', '5550199')).
test_pos(dialled('tel. +1-202-555-0143', '12025550143')).

sample(Size, dialled(Text, _)) :-
    findall('55-', between(1, Size, _), Parts),
    atomic_list_concat(Parts, Front),
    atom_concat(Front, '01', Text).
