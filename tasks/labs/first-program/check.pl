check("a program is learned from the examples") :-
    learn_program(_).
check("it knows every kind of grandparent") :-
    learn_program(Result),
    generalises(Result, "which grandparents does it miss? Add one as an example").

learn_program(Result) :-
    lab_file('starter/family.pl', Family),
    lab_file('hidden.pl', Hidden),
    learns([Family, 'examples.pl', Hidden], Result).
