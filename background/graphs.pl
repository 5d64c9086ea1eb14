% Primitives for vertex-cover heuristics. A state is a partial cover of the graph that `metaphi solve`,
% `rank` or `evolve` is working on, and an earlier state stays valid. Vertices are numbered from 1.
% Degrees count uncovered edges only, and ties go to the lowest vertex.

%!  role(?Primitive:atom, ?Role:atom) is nondet.
%
%   The primitives from which `metaphi evolve` composes heuristics.

role(greedy, pick).
role(matching, pick).
role(random_end, pick).
role(min_degree, pick).
role(busiest_neighbour, pick).
role(leaf, reduce).
role(dominance, reduce).
role(lp, reduce).
role(prune, improve).
role(swap, improve).
role(shift, improve).

%!  greedy(+State0, -State) is semidet.
%!  matching(+State0, -State) is semidet.
%!  random_end(+State0, -State) is semidet.
%!  min_degree(+State0, -State) is semidet.
%!  busiest_neighbour(+State0, -State) is semidet.
%
%   Picks. They take a vertex of highest degree; both ends of the first uncovered edge; a random end
%   of a random one; all neighbours of a vertex of lowest degree; or only the one of those with the
%   highest degree. They fail on a cover.

greedy(state(A), state(B)) :- metaphi_foreign:native(greedy, [A], [B]).
matching(state(A), state(B)) :- metaphi_foreign:native(matching, [A], [B]).
random_end(state(A), state(B)) :- metaphi_foreign:native(random, [A], [B]).
min_degree(state(A), state(B)) :- metaphi_foreign:native('min-degree', [A], [B]).
busiest_neighbour(state(A), state(B)) :- metaphi_foreign:native(neighbour, [A], [B]).

%!  leaf(+State0, -State) is semidet.
%!  dominance(+State0, -State) is semidet.
%!  lp(+State0, -State) is semidet.
%
%   Reductions, which preserve a minimum cover. They take the neighbour of a vertex of degree 1;
%   an end of an edge that is adjacent to all that the other end is; or the vertices at 1 in the
%   LP. They fail where there is none.

leaf(state(A), state(B)) :- metaphi_foreign:native(leaf, [A], [B]).
dominance(state(A), state(B)) :- metaphi_foreign:native(dominance, [A], [B]).
lp(state(A), state(B)) :- metaphi_foreign:native(lp, [A], [B]).

%!  prune(+Cover0, -Cover) is semidet.
%!  swap(+Cover0, -Cover) is semidet.
%!  shift(+Cover0, -Cover) is semidet.
%
%   Improvements. They drop redundant vertices; replace two vertices by one; or exchange vertices one
%   for one at random, which can enable the other two. They fail unless Cover0 is a cover.

prune(state(A), state(B)) :- metaphi_foreign:native(prune, [A], [B]).
swap(state(A), state(B)) :- metaphi_foreign:native(swap, [A], [B]).
shift(state(A), state(B)) :- metaphi_foreign:native(shift, [A], [B]).

%!  covered(+State) is semidet.

covered(state(A)) :- metaphi_foreign:native(uncovered, [A], [0]).

%!  cover_size(+State, -Size:integer) is det.

cover_size(state(A), Size) :- metaphi_foreign:native(size, [A], [Size]).

%!  vertex(+State, ?Vertex:integer) is nondet.
%
%   Vertex has an uncovered edge.

vertex(State, Vertex) :-
    metaphi_foreign:native(vertices, [], [Count]),
    between(1, Count, Vertex),
    degree(State, Vertex, Degree),
    Degree > 0.

%!  degree(+State, +Vertex:integer, -Degree:integer) is det.

degree(state(A), Vertex, Degree) :- metaphi_foreign:native(degree, [A, Vertex], [Degree]).

%!  neighbours(+State, +Vertex:integer, -Neighbours:list(integer)) is det.
%
%   The other ends of Vertex's uncovered edges.

neighbours(state(A), Vertex, Neighbours) :- metaphi_foreign:native(neighbours, [A, Vertex], Neighbours).

%!  take(+Vertex:integer, +State0, -State) is det.

take(Vertex, state(A), state(B)) :- metaphi_foreign:native(take, [A, Vertex], [B]).

%!  persist(+Cover0, -Cover, :Improvement) is semidet.
%
%   Applies Improvement repeatedly, until ten consecutive rounds have not reduced the cover.

:- meta_predicate persist(+, -, 2).

persist(Cover0, Cover, Improvement) :- persist(10, Cover0, Cover, Improvement).

persist(0, Cover, Cover, _) :- !.
persist(RoundsLeft, Cover0, Cover, Improvement) :-
    once(call(Improvement, Cover0, Cover1)),
    cover_size(Cover0, Before),
    cover_size(Cover1, After),
    ( After < Before -> NextRoundsLeft = 10 ; NextRoundsLeft is RoundsLeft - 1 ),
    persist(NextRoundsLeft, Cover1, Cover, Improvement).
