test_pos(Example) :- member(Size-Repeated, [9-4, 12-12, 40-1, 60-33]), example(Size, Repeated, Example).
