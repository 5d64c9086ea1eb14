backwards(List, Reversed) :- backwards(List, [], Reversed).
backwards([], Reversed, Reversed).
backwards([Head|Tail], Done, Reversed) :- backwards(Tail, [Head|Done], Reversed).

totals(List, Totals) :- totals(List, 0, Totals).
totals([], _, []).
totals([Head|Tail], Before, [Total|Totals]) :- Total is Before + Head, totals(Tail, Total, Totals).

stairs(N, Ways) :- stairs(N, 1, 1, Ways).
stairs(0, Ways, _, Ways).
stairs(N, Current, Next, Ways) :- N > 0, M is N - 1, Sum is Current + Next, stairs(M, Next, Sum, Ways).
