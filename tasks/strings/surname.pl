% The last word of a name.

:- background(strings).
:- metarules([ident, chain, curry]).

functional.
max_clauses(1).

pos(surname('Ada Lovelace', 'Lovelace')).
pos(surname('John Stuart Mill', 'Mill')).
pos(surname('Flann O\'Brien', 'O\'Brien')).

test_pos(surname('Emmy Noether', 'Noether')).
test_pos(surname('Johann Sebastian Bach', 'Bach')).
test_pos(surname('Homer', 'Homer')).

sample(Size, surname(Text, _)) :-
    findall('Ann ', between(1, Size, _), Parts),
    atomic_list_concat(Parts, Front),
    atom_concat(Front, 'Lee', Text).
