% The first word of a name.

:- background(strings).
:- metarules([ident, chain, curry]).

functional.
max_clauses(1).

pos(first_name('Mary Shelley', 'Mary')).
pos(first_name('Edgar Allan Poe', 'Edgar')).
pos(first_name('Jean-Paul Sartre', 'Jean-Paul')).

test_pos(first_name('Bram Stoker', 'Bram')).
test_pos(first_name('Anna Maria van Schurman', 'Anna')).
test_pos(first_name('Sappho', 'Sappho')).

sample(Size, first_name(Text, _)) :-
    findall('Ann ', between(1, Size, _), Parts),
    atomic_list_concat(Parts, Front),
    atom_concat(Front, 'Lee', Text).
