pos(Example) :- member(Size-Repeated, [6-6, 7-4, 90-30, 100-70, 110-50]), example(Size, Repeated, Example).
