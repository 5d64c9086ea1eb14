test_pos(surname(Letters, Last)) :-
    member(Name-Surname, ['Jo March'-'March', 'Jane Eyre'-'Eyre', 'Ebenezer Scrooge'-'Scrooge']),
    atom_chars(Name, Letters),
    atom_chars(Surname, Last).
