% Handed in empty.
