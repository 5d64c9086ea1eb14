:- module(metaphi_ask, [parse_reply/2, relearn_with_example/2]).

/** <module> Implements --ask: converts the user's reply to an example, and learns again with it */

:- set_module(base(system)).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(apply), [exclude/3, partition/4]).
:- use_module(metaphi_post_analysis).
:- use_module(metaphi_disagreement).
:- use_module(metaphi_examples).
:- use_module(metaphi_learn).
:- use_module(metaphi_test_queries).
:- use_module(metaphi_request).
:- use_module(metaphi_score).
:- use_module(metaphi_task).

%!  parse_reply(+Reply:string, -Example:string) is det.
%
%   Example is the pos/1 or neg/1 fact that Reply, the user's answer to the latest disagreement, denotes. Throws
%   metaphi_error/1 if Reply is invalid.

parse_reply(Reply, Text) :-
    once(reported_disagreement(Difference)),
    Difference = disagreement(_, Probe, _),
    disagreement_to_json(Difference, Json),
    get_dict(answers, Json, Answers),
    string_upper(Reply, Upper),
    (   member(Answer, Answers), get_dict(step, Answer, Upper)
    ->  get_dict(example, Answer, Text)
    ;   reply_example(Reply, Probe, Example),
        example_text(Example, Text)
    ).

reply_example(Reply, Probe, Example) :-
    arg(1, Probe, Query),
    parse_term(Reply, Example),
    ( subsumes_term(pos(_), Example) ; subsumes_term(neg(_), Example) ),
    !,
    arg(1, Example, Goal),
    functor(Query, Name, Arity),
    (   callable(Goal), functor(Goal, Name, Arity) -> true ; user_error("that is not an example of ~q", [Name/Arity]) ).
reply_example(Reply, truth(Goal), Example) :-
    string_lower(Reply, Lower),
    (   memberchk(Lower, ["y", "yes", "true"]) -> Example = pos(Goal)
    ;   memberchk(Lower, ["n", "no", "false", "-"]) -> Example = neg(Goal)
    ;   user_error("answer y or n", [])
    ).
reply_example("-", answers(Query), neg(Query)) :-
    !.
reply_example(Reply, answers(Query), pos(Query)) :-
    (   term_variables(Query, [Output])
    ->  prototype_output(Query, Prototype),
        parse_output(Reply, Prototype, Output)
    ;   user_error("the goal has several unknowns; type the whole example, as pos(...)", [])
    ).

prototype_output(Query, Prototype) :-
    get_session_result(Result),
    get_dict(task, Result, Task),
    get_dict(examples, Task, Examples),
    term_variables(Query, [Output]),
    (   arg(Position, Query, Argument), Argument == Output,
        functor(Query, Name, Arity),
        member(example(pos, Goal, _, _), Examples),
        functor(Goal, Name, Arity),
        arg(Position, Goal, Prototype), Prototype \== []
    ->  true
    ;   true
    ).

parse_output(Reply, Prototype, Output) :-
    current_table_task(_),
    !,
    (   atom(Prototype) -> unquote(Reply, Text), atom_string(Output, Text)
    ;   number_string(Output, Reply) -> true
    ;   user_error("~w is not a number; write one such as 1234.5", [Reply])
    ).
% If the examples' outputs are character lists, Reply is read as text, with or without quotes.
parse_output(Reply, Prototype, Output) :-
    is_list(Prototype),
    forall(member(Item, Prototype), ( atom(Item), atom_length(Item, 1) )),
    \+ ( parse_term(Reply, List), is_list(List), ground(List) ),
    !,
    unquote(Reply, Text),
    string_chars(Text, Output).
parse_output(Reply, Prototype, Output) :-
    string(Prototype),
    !,
    unquote(Reply, Output).
parse_output(Reply, Prototype, Output) :-
    (   parse_term(Reply, Output), ground(Output) -> true
    ;   atom(Prototype) -> atom_string(Output, Reply)
    ;   parse_term(Reply, Output), nonvar(Output) -> true
    ;   user_error("~w is not a Prolog term; quote an atom that starts with a capital", [Reply])
    ).

unquote(Reply, Text) :-
    (   sub_string(Reply, 0, 1, _, Quote), memberchk(Quote, ["\"", "'"]), parse_term(Reply, Term), atomic(Term)
    ->  atom_string(Term, Text)
    ;   Text = Reply
    ).

parse_term(Reply, Term) :-
    catch(term_string(Term, Reply, [module(user)]), error(syntax_error(_), _), fail).

%!  relearn_with_example(+Request:dict, -Json:dict) is det.
%
%   As learn_request/2, on the session's task with Request's `example` added to the training examples and removed from
%   the held-out ones.

relearn_with_example(Request, Json) :-
    get_session_result(Previous),
    _{task:Task0, objective:Cost, aggregate:Aggregate} :< Previous,
    get_dict(example, Request, Text),
    term_string(Fact, Text, [module(user)]),
    add_example(Task0, Fact, Task),
    request_options(Request, RequestOptions),
    (   get_dict(cost_predicate, Task, none), Cost == resource     % no formula fits the table any more
    ->  Options = RequestOptions
    ;   append(RequestOptions, [cost(Cost), aggregate(Aggregate)], Options)
    ),
    search_again(Task, Options, Result),
    learned_json(Result, Json).

add_example(_, pos(Goal), Task) :-
    current_table_task(TableTask),
    get_dict(outcome, TableTask, formulas(_)),
    !,
    metaphi_table_task:revise_table(Goal),
    declared_task(Task).
add_example(Task0, Fact, Task) :-
    Fact =.. [Sign, Goal],
    build_examples(Sign, [Goal], [Example]),
    _{examples:Examples0, tests:Tests0} :< Task0,
    partition(is_positive, Examples0, Positives, Negatives),
    append(Positives, [Example|Negatives], Examples),
    exclude(has_same_query(Example), Tests0, Tests),
    get_initial_examples(Task0, Stated),
    put_dict(_{examples:Examples, stated:Stated, tests:Tests, notes:[]}, Task0, Task).

current_table_task(TableTask) :-
    current_predicate(metaphi_table_task:loaded_table/1),
    metaphi_table_task:loaded_table(TableTask).

is_positive(example(pos, _, _, _)).

has_same_query(example(_, _, Query, _), example(_, _, Other, _)) :-
    Query =@= Other.
