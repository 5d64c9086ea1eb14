% A person's mailbox, in lower case.

:- background(strings).
:- metarules([ident, chain, curry]).

functional.
max_clauses(2).

pos(mailbox('Ann@example.org', 'ann')).
pos(mailbox('Bob.Ray@Example.com', 'bob.ray')).
pos(mailbox('CARL@mail.example.net', 'carl')).

test_pos(mailbox('Eve.M.Fox@example.org', 'eve.m.fox')).
test_pos(mailbox('dan42@example.com', 'dan42')).

sample(Size, mailbox(Text, _)) :-
    findall('Ann.', between(1, Size, _), Parts),
    atomic_list_concat(Parts, Front),
    atom_concat(Front, 'Lee@example.org', Text).
