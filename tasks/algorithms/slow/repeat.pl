has_repeat(A) :- head(A,B), tail(A,C), occurs(B,C).
has_repeat(A) :- tail(A,B), has_repeat(B).
