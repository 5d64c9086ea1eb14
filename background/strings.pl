% String transformations: Name(Text, Result) or Name(Text, Result, Constant). A text is an atom, a string or a list of
% characters, and Result has the type of Text. An unbound Delimiter enumerates the punctuation characters of Text.

body_pred(first_word/2).
body_pred(last_word/2).
body_pred(but_first_word/2).
body_pred(but_last_word/2).
body_pred(first_number/2).
body_pred(last_number/2).
body_pred(four_digits/2).
body_pred(in_brackets/2).
body_pred(in_quotes/2).
body_pred(path_leaf/2).
body_pred(path_extension/2).
body_pred(path_stem/2).
body_pred(first_letter/2).
body_pred(word_initials/2).
body_pred(only_capitals/2).
body_pred(only_digits/2).
body_pred(only_letters/2).
body_pred(single_spaced/2).
body_pred(reversed_text/2).
body_pred(reversed_words/2).
body_pred(in_upper_case/2).
body_pred(in_lower_case/2).
body_pred(in_title_case/2).
body_pred(in_sentence_case/2).
body_pred(before_first/3).
body_pred(after_first/3).
body_pred(before_last/3).
body_pred(after_last/3).
body_pred(word_with/3).

% Words, which spaces separate

first_word(Text, Word) :- text_words(Text, [First|_]), text_like(Text, First, Word).
last_word(Text, Word) :- text_words(Text, Words), last(Words, Last), text_like(Text, Last, Word).
nth_word(Text, Word, N) :- text_words(Text, Words), text_part(N, Words, Part), text_like(Text, Part, Word).
but_first_word(Text, Rest) :- text_words(Text, [_|Words]), text_joined(Text, Words, ' ', Rest).
but_last_word(Text, Rest) :- text_words(Text, All), once(append(Words, [_], All)), text_joined(Text, Words, ' ', Rest).
single_spaced(Text, Normalised) :- text_words(Text, Words), text_joined(Text, Words, ' ', Normalised).
reversed_words(Text, Reversed) :- text_words(Text, Words), reverse(Words, Back), text_joined(Text, Back, ' ', Reversed).
count_of_words(Text, Count) :- text_words(Text, Words), length(Words, Length), text_like(Text, Length, Count).

word_with(Text, Word, Delimiter) :-
    text_mark(Text, Delimiter),
    text_words(Text, Words),
    once(( member(Found, Words), sub_string(Found, _, _, _, Delimiter) )),
    split_string(Found, "", ".,;:!?()<>[]\"", [Stripped]),
    text_like(Text, Stripped, Word).

word_initials(Text, Initials) :- initials_between(Text, Initials, '').

initials_between(Text, Initials, Separator) :-
    text_words(Text, Words),
    convlist(first_letter, Words, [Letter|Letters]),
    text_joined(Text, [Letter|Letters], Separator, Initials).

% The last run of words that start with a capital, such as a name in a sentence.
capitalised_words(Text, Name) :-
    text_words(Text, Words),
    item_runs(Words, starts_with_capital, Runs),
    last(Runs, Run),
    atomic_list_concat(Run, ' ', Joined),
    split_string(Joined, "", ".,;:!?", [Stripped]),
    text_like(Text, Stripped, Name).

starts_with_capital(Word) :- sub_atom(Word, 0, 1, _, First), capital_char(First).

% The first run of two or more letters that are all capitals.
word_in_capitals(Text, Word) :-
    text_runs(Text, letter_char, Runs),
    once(( member(Run, Runs), atom_chars(Run, [X,Y|Chars]), maplist(capital_char, [X,Y|Chars]) )),
    text_like(Text, Run, Word).

% Delimiters. If Delimiter does not occur, before_* gives the whole text and after_* fails.

before_first(Text, Part, Delimiter) :-
    text_mark(Text, Delimiter),
    ( text_cuts(Text, Delimiter, [Before-_|_]) -> true ; text_string(Text, Before) ),
    text_trimmed(Text, Before, Part).

before_last(Text, Part, Delimiter) :-
    text_mark(Text, Delimiter),
    ( text_cuts(Text, Delimiter, Splits), last(Splits, Before-_) -> true ; text_string(Text, Before) ),
    text_trimmed(Text, Before, Part).

after_first(Text, Part, Delimiter) :-
    text_mark(Text, Delimiter),
    text_cuts(Text, Delimiter, [_-After|_]),
    text_trimmed(Text, After, Part).

after_last(Text, Part, Delimiter) :-
    text_mark(Text, Delimiter),
    text_cuts(Text, Delimiter, Splits),
    last(Splits, _-After),
    text_trimmed(Text, After, Part).

nth_field(Text, Field, Delimiter, N) :-
    text_mark(Text, Delimiter),
    text_string(Text, String),
    split_string(String, Delimiter, " ", Fields),
    text_part(N, Fields, Part),
    text_like(Text, Part, Field).

replaced(Text, Changed, Old, New) :-
    text_mark(Text, Old),
    text_string(Text, String),
    atomic_list_concat(Parts, Old, String),
    text_joined(Text, Parts, New, Changed).

in_brackets(Text, Inside) :- text_enclosed(Text, ["("-")", "["-"]", "{"-"}", "<"-">"], Inside).
in_quotes(Text, Inside) :- text_enclosed(Text, ["\""-"\"", "\x201C\"-"\x201D\", "\xAB\"-"\xBB\", "'"-"'"], Inside).

text_enclosed(Text, Pairs, Inside) :-
    once(( member(Open-Close, Pairs), after_first(Text, Rest, Open), text_cuts(Rest, Close, [Part-_|_]) )),
    text_trimmed(Text, Part, Inside).

path_leaf(Path, Name) :-
    text_string(Path, String),
    split_string(String, "/\\", "", Parts),
    last(Parts, Last),
    text_like(Path, Last, Name).

path_extension(Path, Extension) :- path_parts(Path, _, Part), text_like(Path, Part, Extension).
path_stem(Path, Stem) :- path_parts(Path, Part, _), text_like(Path, Part, Stem).

path_parts(Path, Stem, Extension) :-
    path_leaf(Path, Name),
    text_cuts(Name, '.', Cuts),
    (   last(Cuts, Before-After), \+ sub_string(After, _, _, _, " ")
    ->  Stem = Before, Extension = After
    ;   text_string(Name, Stem), Extension = ""
    ).

% Numbers and runs of characters. N counts from 1, or back from -1.

first_number(Text, Number) :- nth_number(Text, Number, 1).
last_number(Text, Number) :- nth_number(Text, Number, -1).

nth_number(Text, Number, N) :-
    text_chars(Text, Chars),
    chars_numbers([' '|Chars], Numbers),
    text_part(N, Numbers, Part),
    text_like(Text, Part, Number).

% A number keeps its inner points and commas, and a minus sign that starts a word.
chars_numbers([], []).
chars_numbers([Char|Chars], Numbers) :-
    (   ( Char == ' ', Chars = [-, Digit|Rest], Spelling = [-, Digit|More] ; Digit = Char, Rest = Chars, Spelling = [Digit|More] ),
        digit_char(Digit)
    ->  number_tail(Rest, More, After),
        atom_chars(Number, Spelling),
        Numbers = [Number|Others],
        chars_numbers(After, Others)
    ;   chars_numbers(Chars, Numbers)
    ).

number_tail([Digit|Chars], [Digit|More], After) :- digit_char(Digit), !, number_tail(Chars, More, After).
number_tail([Mark, Digit|Chars], [Mark, Digit|More], After) :-
    ( Mark == '.' ; Mark == ',' ),
    digit_char(Digit),
    !,
    number_tail(Chars, More, After).
number_tail(After, [], After).

% The first run of just four digits, such as a date's year.
four_digits(Text, Year) :-
    text_runs(Text, digit_char, Runs),
    once(( member(Run, Runs), atom_length(Run, 4) )),
    text_like(Text, Run, Year).

nth_digits(Text, Run, N) :- text_runs(Text, digit_char, Runs), text_part(N, Runs, Part), text_like(Text, Part, Run).
nth_letters(Text, Run, N) :- text_runs(Text, letter_char, Runs), text_part(N, Runs, Part), text_like(Text, Part, Run).

only_digits(Text, Digits) :- text_kept(Text, digit_char, Digits).
only_letters(Text, Letters) :- text_kept(Text, letter_char, Letters).
only_capitals(Text, Capitals) :- text_kept(Text, capital_char, Capitals).
without_vowels(Text, Rest) :- text_kept(Text, no_vowel, Rest).

no_vowel(Char) :- \+ sub_atom(aeiouAEIOU, _, 1, _, Char).

% The runs of letters and digits, with a separator between them.
slug_with(Text, Slug, Separator) :-
    text_chars(Text, Chars),
    subtract(Chars, ['\'', '\x2019\'], Plain),
    text_runs(Plain, word_char, Runs),
    text_joined(Text, Runs, Separator, Slug).

% Puts a separator before each capital that follows a lower-case letter.
humps_split(Text, Split, Separator) :- text_chars(Text, Chars), hump_parts(Chars, Separator, Parts), text_joined(Text, Parts, '', Split).

hump_parts([], _, []).
hump_parts([Char|Chars], Separator, [Char|Parts]) :-
    (   Chars = [Next|_], capital_char(Next), word_char(Char), \+ capital_char(Char)
    ->  Parts = [Separator|Rest]
    ;   Parts = Rest
    ),
    hump_parts(Chars, Separator, Rest).

first_letter(Text, Letter) :-
    text_chars(Text, Chars),
    once(( append(_, [First|Rest], Chars), word_char(First) )),
    item_run(Rest, accent_char, Accents, _),
    text_joined(Text, [First|Accents], '', Letter).

% Positions

first_chars(Text, Part, Count) :-
    integer(Count),
    text_string(Text, String),
    ( sub_string(String, 0, Count, _, Front) -> true ; Front = String ),
    text_like(Text, Front, Part).

last_chars(Text, Part, Count) :-
    integer(Count),
    text_string(Text, String),
    ( sub_string(String, _, Count, 0, Back) -> true ; Back = String ),
    text_like(Text, Back, Part).

chars_at(Text, Part, Skipped, Count) :-
    integer(Skipped),
    integer(Count),
    text_string(Text, String),
    sub_string(String, Skipped, Count, _, Found),
    text_like(Text, Found, Part).

without_ends(Text, Part, Front, Back) :-
    integer(Front),
    integer(Back),
    text_string(Text, String),
    sub_string(String, Front, _, Back, Found),
    text_like(Text, Found, Part).

zero_padded(Text, Padded, Width) :-
    integer(Width),
    text_string(Text, String),
    format(string(Wide), "~`0t~s~*|", [String, Width]),
    text_like(Text, Wide, Padded).

without_zeros(Text, Bare) :-
    text_chars(Text, Chars),
    ( Chars = ['0', Digit|Rest], digit_char(Digit) -> without_zeros([Digit|Rest], Left) ; Left = Chars ),
    text_joined(Text, Left, '', Bare).

whole_text(Text, Same) :- text_string(Text, String), text_like(Text, String, Same).
reversed_text(Text, Turned) :- text_chars(Text, Chars), reverse(Chars, Back), text_joined(Text, Back, '', Turned).
count_of_chars(Text, Count) :- text_string(Text, String), string_length(String, Length), text_like(Text, Length, Count).

% English months

month_in_words(Text, Name) :-
    text_string(Text, String),
    catch(number_string(Number, String), error(_, _), fail),
    integer(Number),
    between(1, 12, Number),
    month_names(Names),
    nth1(Number, Names, Found),
    text_like(Text, Found, Name).

month_in_digits(Text, Digits) :-
    text_runs(Text, letter_char, Words),
    month_names(Names),
    once(( member(Word, Words), atom_length(Word, Length), Length >= 3,
           nth1(Number, Names, Name), sub_atom_icasechk(Name, 0, Word) )),
    text_like(Text, Number, Digits).

month_names(['January', 'February', 'March', 'April', 'May', 'June', 'July', 'August', 'September', 'October',
             'November', 'December']).

% Letter case

in_upper_case(Text, Upper) :- text_recased(Text, string_upper, Upper).
in_lower_case(Text, Lower) :- text_recased(Text, string_lower, Lower).

in_sentence_case(Text, Sentence) :-
    text_string(Text, String),
    sub_string(String, 0, 1, Length, First),
    sub_string(String, 1, Length, 0, Rest),
    in_upper_case(First, Upper),
    in_lower_case(Rest, Lower),
    text_joined(Text, [Upper, Lower], '', Sentence).

in_swapped_case(Text, Swapped) :- text_chars(Text, Chars), maplist(other_case, Chars, Others), text_joined(Text, Others, '', Swapped).

other_case(Char, Other) :- ( capital_char(Char) -> in_lower_case(Char, Other) ; in_upper_case(Char, Other) ).

in_title_case(Text, Title) :-
    in_lower_case(Text, Lower),
    text_chars(Lower, Chars),
    title_parts(Chars, Parts),
    text_joined(Text, Parts, '', Title).

% After an apostrophe comes a capital in O'Neil, but not in Don't or I'll.
title_parts([], []).
title_parts([Char|Chars], [Part|Parts]) :-
    (   word_char(Char)
    ->  (   Chars = ['\'', X, Y, Z|_], maplist(letter_char, [X, Y, Z])
        ->  Tail = [], Rest = Chars
        ;   item_run(Chars, inner_char, Tail, Rest)
        ),
        in_upper_case(Char, Upper),
        atomic_list_concat([Upper|Tail], Part)
    ;   Part = Char, Rest = Chars
    ),
    title_parts(Rest, Parts).

inner_char(Char) :- ( word_char(Char) -> true ; memberchk(Char, ['\'', '\x2019\']) ).

% Case conversion depends on the locale, so a UTF-8 locale is set. The wide character prevents SWI-Prolog 9.0 from
% aborting on a Latin-1 letter whose capital lies outside Latin-1.
text_recased(Text, Change, Recased) :-
    text_string(Text, String),
    string_concat("\x2060\", String, Wide),
    (   catch(setlocale(ctype, Usual, 'C.UTF-8'), error(_, _), fail)
    ->  call(Change, Wide, Changed), setlocale(ctype, _, Usual)
    ;   call(Change, Wide, Changed)
    ),
    sub_string(Changed, 1, _, 0, Result),
    text_like(Text, Result, Recased).

% Template has a ~w for each part, as for format/2. The result is an atom.
assembled(Parts, Text, Template) :-
    is_list(Parts),
    maplist(text_string, Parts, Strings),
    catch(format(atom(Whole), Template, Strings), error(_, _), fail),
    Text = Whole.

% Helper predicates

text_string(Text, String) :-
    (   atom(Text) -> atom_string(Text, String)
    ;   string(Text) -> String = Text
    ;   is_list(Text), maplist(atom, Text), catch(string_chars(String, Text), error(_, _), fail)
    ).

text_like(Model, Value, Text) :-
    atom_string(Value, String),
    ( atom(Model) -> atom_string(Like, String) ; string(Model) -> Like = String ; string_chars(String, Like) ),
    Text = Like.

text_joined(Model, Parts, Separator, Text) :-
    atomic(Separator),
    ( Separator == '' -> atomic_list_concat(Parts, Whole) ; atomic_list_concat(Parts, Separator, Whole) ),
    text_like(Model, Whole, Text).

text_trimmed(Model, String, Text) :- split_string(String, "", " \t\n\xA0\", [Bare]), text_like(Model, Bare, Text).

text_chars(Text, Chars) :- text_string(Text, String), string_chars(String, Chars).

text_words(Text, Words) :-
    text_string(Text, String),
    split_string(String, " \t\n\xA0\", "", Parts),
    delete(Parts, "", Found),
    Words = Found.

text_part(N, Parts, Part) :-
    integer(N),
    length(Parts, Count),
    ( N < 0 -> Index is Count + 1 + N ; Index = N ),
    Index >= 1,
    Index =< Count,
    nth1(Index, Parts, Part).

text_mark(Text, Delimiter) :-
    (   var(Delimiter)
    ->  text_chars(Text, Chars), sort(Chars, Different), member(Delimiter, Different), Delimiter \== ' ', \+ word_char(Delimiter)
    ;   ( atom(Delimiter) ; string(Delimiter) ), \+ atom_length(Delimiter, 0)
    ).

% Before-After for each occurrence of Delimiter. A Delimiter that is a word does not match inside another word.
text_cuts(Text, Delimiter, Splits) :-
    text_string(Text, String),
    findall(Before-After,
            ( sub_string(String, Front, _, Back, Delimiter),
              sub_string(String, 0, Front, _, Before),
              sub_string(String, _, Back, 0, After),
              \+ letters_meet(Before, Delimiter),
              \+ letters_meet(Delimiter, After)
            ),
            Found),
    Splits = Found.

letters_meet(Left, Right) :-
    sub_atom(Left, _, 1, 0, Last), letter_char(Last), sub_atom(Right, 0, 1, _, First), letter_char(First).

text_kept(Text, Class, Kept) :- text_chars(Text, Chars), include(Class, Chars, Some), text_joined(Text, Some, '', Kept).

text_runs(Text, Class, Runs) :-
    text_chars(Text, Chars),
    item_runs(Chars, Class, Lists),
    maplist(atomic_list_concat, Lists, Runs).

item_runs([], _, []).
item_runs([Item|Items], Class, Runs) :-
    (   call(Class, Item)
    ->  item_run(Items, Class, Run, Rest), Runs = [[Item|Run]|Others], item_runs(Rest, Class, Others)
    ;   item_runs(Items, Class, Runs)
    ).

item_run(Items, Class, Run, Rest) :-
    (   Items = [Item|More], call(Class, Item)
    ->  Run = [Item|Others], item_run(More, Class, Others, Rest)
    ;   Run = [], Rest = Items
    ).

% Prolog's own classes of characters are the same in every locale.
word_char(Char) :- Char \== '_', char_type(Char, prolog_identifier_continue).
digit_char(Char) :- char_code(Char, Code), Code >= 0'0, Code =< 0'9.
letter_char(Char) :- word_char(Char), \+ digit_char(Char).
capital_char(Char) :- Char \== '_', char_type(Char, prolog_var_start).
accent_char(Char) :- char_code(Char, Code), Code >= 0x300, Code < 0x370.
