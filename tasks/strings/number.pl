% The first number in a sentence.

:- background(strings).
:- metarules([ident, chain, curry]).

functional.
max_clauses(1).

pos(quantity('I have 3 cats', '3')).
pos(quantity('Add 2.5 litres to 10 eggs', '2.5')).
pos(quantity('120 people came', '120')).
pos(quantity('Go to gate 9', '9')).

test_pos(quantity('Agent 007 reports', '007')).
test_pos(quantity('It fell to -12 by 6 pm', '-12')).

sample(Size, quantity(Text, _)) :-
    findall('very ', between(1, Size, _), Parts),
    atomic_list_concat(Parts, Front),
    atom_concat(Front, 'nearly 42 cats', Text).
