nrev([], []).
nrev([Head|Tail], Reversed) :- nrev(Tail, Front), append(Front, [Head], Reversed).
