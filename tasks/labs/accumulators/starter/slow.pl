backwards([], []).
backwards([Head|Tail], List) :- backwards(Tail, Front), append(Front, [Head], List).

totals([], []).
totals([Head|Tail], [Head|Totals]) :- totals(Tail, Later), add_to_each(Later, Head, Totals).

add_to_each([], _, []).
add_to_each([X|Xs], N, [Y|Ys]) :- Y is X + N, add_to_each(Xs, N, Ys).

stairs(0, 1).
stairs(1, 1).
stairs(N, Ways) :- N > 1, A is N - 1, B is N - 2, stairs(A, X), stairs(B, Y), Ways is X + Y.
