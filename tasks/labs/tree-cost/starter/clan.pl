% Fifteen people in four generations.
person(P) :- between(1, 15, P).

parent(1, 2).  parent(1, 3).  parent(2, 4).   parent(2, 5).   parent(3, 6).   parent(3, 7).   parent(4, 8).
parent(4, 9).  parent(5, 10). parent(5, 11).  parent(6, 12).  parent(6, 13).  parent(7, 14).  parent(7, 15).

body_pred(parent/2).

pos(cousins(4, 6)).
pos(cousins(9, 10)).
pos(cousins(15, 12)).
neg(cousins(8, 9)).
neg(cousins(8, 12)).
neg(cousins(4, 10)).
