test_pos(grandparent(ada, gus)).
test_pos(grandparent(ada, hana)).
test_pos(grandparent(bert, gus)).
test_pos(grandparent(bert, hana)).
test_neg(grandparent(ada, cai)).
test_neg(grandparent(eve, gus)).
test_neg(grandparent(gus, ada)).
