pos(to_port(birch, cove)).
pos(to_port(elm, firth)).
neg(to_port(ash, birch)).
neg(to_port(ash, cove)).

test_pos(to_port(holm, inch)).
test_neg(to_port(cove, dale)).
