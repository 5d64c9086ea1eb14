% The domain of an e-mail address.

:- background(strings).
:- metarules([ident, chain, curry]).

functional.
max_clauses(1).

pos(domain('ann@example.org', 'example.org')).
pos(domain('bob.ray@example.com', 'example.com')).
pos(domain('c@mail.example.net', 'mail.example.net')).

test_pos(domain('d.e.f@example.org', 'example.org')).
test_pos(domain('sales@shop.example.com', 'shop.example.com')).

sample(Size, domain(Text, _)) :-
    findall('ann.', between(1, Size, _), Parts),
    atomic_list_concat(Parts, Front),
    atom_concat(Front, 'lee@example.org', Text).
