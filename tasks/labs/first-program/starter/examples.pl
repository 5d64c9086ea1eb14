pos(grandparent(ada, gus)).
