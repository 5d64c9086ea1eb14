% A recursive relation over 20,000 facts: reachable by rail, then at most one bus.

max_clauses(4).

metarule(ident, [P,Q], [P,A,B], [[Q,A,B]]).
metarule(chain, [P,Q,R], [P,A,B], [[Q,A,C],[R,C,B]]).
metarule(tailrec, [P,Q], [P,A,B], [[Q,A,C],[P,C,B]]).

body_pred(rail/2). body_pred(bus/2). body_pred(ferry/2). body_pred(path/2).

:- dynamic rail/2, bus/2, ferry/2, path/2.
:- forall(( between(2, 5000, From), member(Way-Share, [rail-9, bus-7, ferry-5, path-3]) ),
          ( To is From * Share // 10 - From mod 2, Fact =.. [Way, From, To], assertz(Fact) )).

by_rail(Town, 0, Town).
by_rail(From, Stops, To) :- Stops > 0, rail(From, Next), Fewer is Stops - 1, by_rail(Next, Fewer, To).

trip(Way, f(From, To)) :-
    between(1, 60, Number),
    From is 2000 + Number * 47,
    Stops is Number mod 13,
    once(by_rail(From, Stops, Last)),
    call(Way, Last, To).

pos(Trip) :- member(Way, [rail, bus]), trip(Way, Trip).
neg(f(From, To)) :-
    member(Way, [ferry, path, two_buses]),
    trip(Way, f(From, To)),
    \+ ( between(0, 40, Stops), by_rail(From, Stops, Last), ( rail(Last, To) ; bus(Last, To) ) ).

two_buses(From, To) :- bus(From, Change), bus(Change, To).
