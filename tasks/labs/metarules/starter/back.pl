pos(back(birch, ash)).
pos(back(elm, dale)).
neg(back(ash, birch)).

test_pos(back(inch, holm)).
test_neg(back(cove, ash)).
