% The initials of a name, as capitals.

:- background(strings).
:- metarules([ident, chain, curry]).

functional.
max_clauses(1).

pos(initials('ada lovelace', 'AL')).
pos(initials('Alan turing', 'AT')).
pos(initials('john stuart mill', 'JSM')).

test_pos(initials('Grace Hopper', 'GH')).
test_pos(initials('ludwig van beethoven', 'LVB')).
test_pos(initials('homer', 'H')).

sample(Size, initials(Text, _)) :-
    findall('ann ', between(1, Size, _), Parts),
    atomic_list_concat(Parts, Front),
    atom_concat(Front, lee, Text).
