% A file's name without its directory and extension.

:- background(strings).
:- metarules([ident, chain, curry]).

functional.
max_clauses(1).

pos(stem('docs/report.pdf', 'report')).
pos(stem('/tmp/a/notes.2021.txt', 'notes.2021')).
pos(stem('photo.jpg', 'photo')).

test_pos(stem('project/lib/search.c', 'search')).
test_pos(stem('my song.mp3', 'my song')).

sample(Size, stem(Text, _)) :-
    findall('folder/', between(1, Size, _), Parts),
    atomic_list_concat(Parts, Front),
    atom_concat(Front, 'notes.txt', Text).
