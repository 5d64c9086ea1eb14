check("back/2 is learned") :-
    expect_learned('starter/back.pl', "it needs a clause whose one body literal has the head's arguments swapped").
check("to_port/2 is learned") :-
    expect_learned('starter/to_port.pl', "it needs a clause that tests its second argument with a literal of one argument").
check("reachable/2 is learned") :-
    expect_learned('starter/reachable.pl', "it needs a base case, and a clause that takes one step and calls its own head").

expect_learned(Name, Advice) :-
    lab_file('starter/towns.pl', Towns),
    lab_file(Name, Task),
    metaphi([learn, '--cost', size, Towns, 'metarules.pl', Task], Result),
    expect(Result.status \== "none", "no program is found: ~w", [Advice]),
    generalises(Result, Advice).
