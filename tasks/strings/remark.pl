% The remark in brackets.

:- background(strings).
:- metarules([ident, chain, curry]).

functional.
max_clauses(1).

pos(remark('Apple (red)', 'red')).
pos(remark('Pear (not ripe) in stock', 'not ripe')).
pos(remark('[sold] Plum', 'sold')).

test_pos(remark('Fig (very dark), dried', 'very dark')).
test_pos(remark('Lime [2 left]', '2 left')).

sample(Size, remark(Text, _)) :-
    findall('big ', between(1, Size, _), Parts),
    atomic_list_concat(Parts, Front),
    atom_concat(Front, 'pear (ripe)', Text).
