pos(reachable(ash, birch)).
pos(reachable(birch, dale)).
pos(reachable(ash, elm)).
neg(reachable(cove, ash)).
neg(reachable(holm, dale)).

test_pos(reachable(ash, glen)).
test_pos(reachable(ash, inch)).
test_neg(reachable(glen, firth)).
