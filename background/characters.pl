% Primitives on lists of characters. Those with a third argument take a class, such as upper or non(space), which
% the metarule curry supplies.

body_pred(skip_first/2).
body_pred(skip_last/2).
body_pred(backwards/2).
body_pred(filter_class/3).
body_pred(take_class/3).
body_pred(drop_class/3).

skip_first([_|Rest], Rest).

skip_last([First|Others], Front) :- skip_last_after(Others, First, Front).

skip_last_after([], _, []).
skip_last_after([Next|Others], Previous, [Previous|Front]) :- skip_last_after(Others, Next, Front).

backwards([First|Others], Reversed) :- reverse([First|Others], Result), Reversed = Result.

filter_class(Text, Kept, Class) :- character_class(Class), include(in_class(Class), Text, Result), Kept = Result.

take_class(Text, Run, Class) :- character_class(Class), leading_run(Text, Class, Result, _), Run = Result.

drop_class(Text, Rest, Class) :- character_class(Class), leading_run(Text, Class, _, Result), Rest = Result.

leading_run(Text, Class, Run, Rest) :-
    (   Text = [First|Others], in_class(Class, First)
    ->  Run = [First|More], leading_run(Others, Class, More, Rest)
    ;   Run = [], Rest = Text
    ).

character_class(Class) :- ( Class = Type ; Class = non(Type) ), character_type(Type).

character_type(upper).
character_type(alnum).
character_type(digit).
character_type(space).

in_class(Class, Character) :-
    ( Class = non(Type) -> \+ char_type(Character, Type) ; char_type(Character, Class) ).
