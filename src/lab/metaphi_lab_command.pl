:- module(metaphi_lab_command, [run_lab_command/2]).

/** <module> Running a metaphi command for a checker */

:- set_module(base(system)).
:- use_module(library(apply), [include/3, maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, last/2, member/2, nextto/3]).
:- use_module(library(filesex), [directory_member/3]).
:- use_module(library(process), [process_wait/2]).
:- use_module(library(readutil), [read_file_to_string/3]).
:- if(exists_source(library(json))).
:- autoload(library(json), [json_read_dict/3]).
:- else.
:- autoload(library(http/json), [json_read_dict/3]).
:- endif.
:- use_module(metaphi_answer_client).
:- use_module(metaphi_disclosure).
:- use_module(metaphi_held_out).
:- use_module(metaphi_request).
:- use_module(metaphi_sandbox).

:- dynamic cached_outcome/3.

%!  run_lab_command(+Arguments:list, -Result:dict) is det.
%
%   Result is the command's JSON. The command runs only once for the same Arguments. Throws metaphi_error/1 if it gives
%   no result.

run_lab_command(Arguments, Result) :-
    (   cached_outcome(Arguments, Disclosure, Outcome)
    ->  record_command_disclosure(Disclosure)
    ;   maplist(argument_to_atom, Arguments, Atoms),
        plan_mounts(Atoms, Mounts, Disclosure),
        record_command_disclosure(Disclosure),
        run_and_score(Atoms, Mounts, Disclosure, Outcome),
        assertz(cached_outcome(Arguments, Disclosure, Outcome))
    ),
    ( Outcome = hint(Text) -> user_error("~w", [Text]) ; Outcome = result(Result) ).

argument_to_atom(Argument, Atom) :-
    format(atom(Atom), "~w", [Argument]).

record_command_disclosure(Scope) :-
    ( Scope == none -> true ; record_disclosure(Scope) ).

plan_mounts(Arguments, Mounts, Disclosure) :-
    find_private_files(Arguments, Files),
    (   Files \== [], can_score_separately(Arguments)
    ->  get_lab(starter, Starter),
        findall(File, directory_member(Starter, File, [recursive(true)]), Public, Files),
        maplist(remove_held_out(Public), Files, Mounts, Remaining)
    ;   findall(File-File, member(File, Files), Mounts),
        findall(true, member(_, Files), Remaining)
    ),
    (   \+ memberchk(true, Remaining) -> Disclosure = none
    ;   member(Argument, Arguments), is_output_option(Argument) -> Disclosure = submission
    ;   Disclosure = check
    ).

% A server cannot load a table.
can_score_separately([Command|Arguments]) :-
    memberchk(Command, [learn, test]),
    \+ ( find_operands(Arguments, Operands), member(Operand, Operands), file_name_extension(_, Extension, Operand),
         downcase_atom(Extension, Lower), memberchk(Lower, [csv, tsv])
       ).

is_output_option(Argument) :-
    atomic_list_concat([Name|_], =, Argument),
    memberchk(Name, ['-o', '--output', '--csv', '--report']).

find_operands(Arguments, Operands) :-
    findall(Operand,
            ( nextto(Previous, Operand, [''|Arguments]),
              \+ ( is_output_option(Previous), \+ sub_atom(Previous, _, _, _, =) ),
              access_file(Operand, exist)
            ),
            Operands).

run_and_score(Arguments, Mounts, Disclosure, Outcome) :-
    (   Disclosure == check
    ->  with_private_directory(Directory, run_command(Arguments, Directory, Mounts, Reported))
    ;   get_lab(working_directory, Directory),
        run_command(Arguments, Directory, Mounts, Reported)
    ),
    (   Reported = result(Unscored), member(Source-Target, Mounts), Source \== Target
    ->  replace_held_out_scores(Arguments, Mounts, Unscored, Result),
        Outcome = result(Result)
    ;   Outcome = Reported
    ).

% Standard error goes to a file, since a second pipe could fill while the first is read.
run_command(Arguments, Directory, Mounts, Outcome) :-
    append(Arguments, ['--json'], JsonArguments),
    tmp_file_stream(utf8, LogFile, Log),
    start_metaphi(JsonArguments, Directory, Mounts, [stdin(null), stdout(pipe(Out)), stderr(stream(Log))], Process),
    set_stream(Out, encoding(utf8)),
    read_string(Out, _, Output),
    close(Out),
    close(Log),
    process_wait(Process, Status),
    (   memberchk(Status, [exit(0), exit(1)]), parse_object(Output, Result)
    ->  Outcome = result(Result)
    ;   Status == exit(2)
    ->  read_last_line(LogFile, Line),
        redact_message(Arguments, Line, Text),
        Outcome = hint(Text)
    ;   format(string(Text), "metaphi ended with ~w and no result; it may have run out of memory", [Status]),
        Outcome = hint(Text)
    ).

% Output must be one object and nothing else, so that a submission cannot prepend its own.
parse_object(Output, Object) :-
    setup_call_cleanup(open_string(Output, In),
                       catch(( json_read_dict(In, Object, []), read_string(In, _, Rest) ), error(_, _), fail),
                       close(In)),
    is_dict(Object),
    normalize_space(string(""), Rest).

read_last_line(File, Line) :-
    read_file_to_string(File, Text, [encoding(utf8)]),
    split_string(Text, "", "\n", [Trimmed]),
    split_string(Trimmed, "\n", "", Lines),
    last(Lines, Line).

redact_message([Command|_], Message, Text) :-
    (   has_disclosure
    ->  format(string(Text), "`metaphi ~w` rejects the answer; run it on your files to see why", [Command])
    ;   Text = Message
    ).

replace_held_out_scores([Command|Arguments], Mounts, Unscored, Result) :-
    find_operands(Arguments, Operands),
    ( Command == test -> once(append(Files, [ProgramFile], Operands)) ; Files = Operands ),
    include(is_lab_file(Mounts), Files, LabFiles),
    find_seed(Arguments, Seed),
    Task = _{files:Files, lab_files:LabFiles, mounts:Mounts, seed:Seed},
    (   Command == test
    ->  score_held_out(Task, file(ProgramFile), 10 000 000, Tally),
        put_dict(test, Unscored, Tally, Result)
    ;   score_learned(Task, Unscored, Scored),
        ( get_dict(iterations, Unscored, Iterations) -> true ; Iterations = [] ),
        maplist(score_iteration(Task, Scored), Iterations, ScoredIterations),
        put_dict(iterations, Scored, ScoredIterations, Result)
    ).

is_lab_file(Mounts, File) :-
    ( memberchk(_-File, Mounts) -> true ; absolute_file_name(File, File), is_starter_file(File) ).

find_seed(Arguments, Seed) :-
    (   ( nextto('--seed', Text, Arguments) ; member(Argument, Arguments), atom_concat('--seed=', Text, Argument) )
    ->  atom_number(Text, Seed)
    ;   Seed = 1
    ).

score_learned(Task, Unscored, Scored) :-
    ( get_dict(program, Unscored, Text), string(Text) -> true ; Text = "" ),
    score_held_out(Task, text(Text), 1 000 000, Tally),
    put_dict(test, Unscored, Tally, Scored).

score_iteration(Task, Best, Unscored, Scored) :-
    (   get_dict(program, Best, Text), get_dict(program, Unscored, Text)
    ->  get_dict(test, Best, Tally),
        put_dict(test, Unscored, Tally, Scored)
    ;   score_learned(Task, Unscored, Scored)
    ).
