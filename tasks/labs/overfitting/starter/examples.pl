example('Ada King', 'King').
example('Tom Thumb', 'Thumb').
example('Rob Roy', 'Roy').
