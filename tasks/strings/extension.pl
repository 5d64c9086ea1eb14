% A file's extension.

:- background(strings).
:- metarules([ident, chain, curry]).

functional.
max_clauses(1).

pos(extension('report.pdf', 'pdf')).
pos(extension('backup.tar.gz', 'gz')).
pos(extension('src/main.c', 'c')).
pos(extension('v1.2/README', '')).

test_pos(extension('song.mp3', 'mp3')).
test_pos(extension('site/v2.0/index.html', 'html')).
test_pos(extension('Makefile', '')).

sample(Size, extension(Text, _)) :-
    findall('old.', between(1, Size, _), Parts),
    atomic_list_concat(Parts, Front),
    atom_concat(Front, txt, Text).
