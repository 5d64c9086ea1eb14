% nd
sample([N, D], forall(( between(1, N, X), between(1, D, Y) ), X + Y > 0)).
