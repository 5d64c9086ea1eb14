% The year of a date, however that is written.

:- background(strings).
:- metarules([ident, chain, curry]).

functional.
max_clauses(1).

pos(year('2019-03-14', '2019')).
pos(year('5 March 1987', '1987')).
pos(year('1969/07/20', '1969')).
pos(year('12/25/2003 10:45', '2003')).

test_pos(year('July 4, 1776', '1776')).
test_pos(year('31.12.1999', '1999')).

sample(Size, year(Text, _)) :-
    findall('1 ', between(1, Size, _), Parts),
    atomic_list_concat(Parts, Front),
    atom_concat(Front, 'May 2020', Text).
