pos(Example) :- member(Size-Repeated, [5-2, 6-6, 7-4, 8-3, 8-7]), example(Size, Repeated, Example).
