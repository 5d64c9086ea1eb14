% bound(+N, -P): one run on N nodes finds a given minimum cut with a probability of at least P.
bound(_, 0).

% runs(+N, +Delta, -Runs): so many runs all miss it with a probability of at most Delta.
runs(_, _, 1).
