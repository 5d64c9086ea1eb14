% swipl write_popper_task.pl TASK DIRECTORY: writes a task with types and directions as a Popper directory.
:- initialization(main, main).
:- dynamic neg/1.

main([Task, Directory]) :-
    style_check(-discontiguous),
    load_files(user:Task, []),
    make_directory(Directory),
    read_file_to_terms(Task, Terms, []),
    exclude(is_declaration, Terms, Background),
    write_file(Directory, 'bk.pl', maplist(portray_clause, Background)),
    write_file(Directory, 'exs.pl', forall(list_example(Example), portray_clause(Example))),
    write_file(Directory, 'bias.pl', write_bias).

is_declaration(Term) :-
    functor(Term, Name, _),
    memberchk(Name, [pos, neg, test_pos, test_neg, functional, type, direction, body_pred]).

% Popper has no `functional`, so a function gets negative examples that pair an input with another's output.
list_example(pos(Goal)) :- pos(Goal).
list_example(neg(Goal)) :- neg(Goal).
list_example(neg(Goal)) :-
    current_predicate(functional/0),
    pos(Positive), Positive =.. Terms, append(Inputs, [Output], Terms),
    pos(Other), Other =.. OtherTerms, last(OtherTerms, OtherOutput),
    OtherOutput \== Output,
    append(Inputs, [OtherOutput], Mixed),
    Goal =.. Mixed.

write_bias :-
    once(pos(Goal)),
    functor(Goal, Target, Arity),
    format("enable_recursion.~nenable_pi.~nmax_vars(8).~nhead_pred(~q,~d).~n", [Target, Arity]),
    forall(body_pred(Name/Count), format("body_pred(~q,~d).~n", [Name, Count])),
    forall(( member(Kind, [type, direction]), call(Kind, Name, Items) ),
           ( atomic_list_concat(Items, ',', Tuple), format("~w(~q,(~w,)).~n", [Kind, Name, Tuple]) )).

write_file(Directory, Name, Goal) :-
    directory_file_path(Directory, Name, Path),
    setup_call_cleanup(tell(Path), Goal, told).
