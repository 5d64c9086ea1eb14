% A heading with single spaces, in title case.

:- background(strings).
:- metarules([ident, chain, curry]).

functional.
max_clauses(1).

pos(heading('the  time machine', 'The Time Machine')).
pos(heading(' WAR AND   PEACE', 'War And Peace')).
pos(heading('little women ', 'Little Women')).

test_pos(heading('moby   dick', 'Moby Dick')).
test_pos(heading('  don\'t LOOK now', 'Don\'t Look Now')).

sample(Size, heading(Text, _)) :-
    findall('very  ', between(1, Size, _), Parts),
    atomic_list_concat(Parts, Front),
    atom_concat(Front, long, Text).
