pos(grandparent(ada, gus)).
pos(grandparent(bert, hana)).
neg(grandparent(ada, cai)).
