functional.
max_clauses(3).

body_pred(drop_one/2).
body_pred(drop_to_space/2).

metarule(chain, [P,Q,R], [P,A,B], [[Q,A,C],[R,C,B]]).

drop_one([_|Rest], Rest).

drop_to_space([Letter|Rest], [Letter|Rest]) :- char_type(Letter, space), !.
drop_to_space([_|Letters], Rest) :- drop_to_space(Letters, Rest).

pos(surname(Letters, Last)) :- example(Name, Surname), atom_chars(Name, Letters), atom_chars(Surname, Last).
