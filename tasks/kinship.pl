% Who is whose ancestor? The task names no metarules, so it gets the standard ones.

max_clauses(4).

body_pred(mother/2).
body_pred(father/2).

mother(agnes, bram).
mother(agnes, cora).
mother(cora, dirk).
mother(elke, fay).
mother(fay, gus).
mother(fay, hana).
mother(hana, ivo).
mother(juno, kit).
mother(kit, lars).

father(otto, bram).
father(otto, cora).
father(piet, dirk).
father(dirk, fay).
father(rolf, gus).
father(rolf, hana).
father(ivo, kit).
father(lars, mila).

pos(ancestor(agnes, bram)).
pos(ancestor(piet, dirk)).
pos(ancestor(otto, dirk)).
pos(ancestor(cora, gus)).
pos(ancestor(agnes, hana)).
pos(ancestor(elke, kit)).
pos(ancestor(dirk, mila)).

neg(ancestor(bram, agnes)).
neg(ancestor(bram, cora)).
neg(ancestor(agnes, otto)).
neg(ancestor(gus, ivo)).
neg(ancestor(fay, dirk)).
neg(ancestor(kit, kit)).

test_pos(ancestor(lars, mila)).
test_pos(ancestor(juno, lars)).
test_pos(ancestor(rolf, kit)).
test_pos(ancestor(otto, mila)).

test_neg(ancestor(mila, lars)).
test_neg(ancestor(bram, dirk)).
test_neg(ancestor(juno, ivo)).
test_neg(ancestor(elke, dirk)).

% The size is the number of generations between the two.
sample(Size, ancestor(Ancestor, mila)) :- nth1(Size, [lars, kit, ivo, hana, fay, dirk, cora, agnes], Ancestor).
