:- module(metaphi_sandbox,
          [ set_lab/1,                  % +Lab
            get_lab/2,                  % +Key, -Value
            is_sandboxed/0,
            start_metaphi/5,            % +Arguments, +Directory, +Mounts, +Streams, -Process
            with_directory_copy/2,      % -Directory, :Goal
            with_empty_directory/2      % -Directory, :Goal
          ]).

/** <module> Starting the processes that run a submission's code

The checker is trusted and runs none of that code itself. A mount is Source-Target: the file Source is visible,
read-only, at the path Target. The lab's starter/ directory is always mounted.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/2, member/2]).
:- use_module(library(filesex), [copy_directory/2, delete_directory_and_contents/1]).
:- use_module(library(process), [process_create/3]).

:- meta_predicate with_directory_copy(-, 0), with_empty_directory(-, 0).
:- dynamic lab_property/2.

%!  set_lab(+Lab:dict) is det.
%
%   Lab has the lab's `directory`, the path of the `command`, and the `sandbox` command line of sandbox.h or null. The
%   current directory becomes the `working_directory`.

set_lab(Lab) :-
    _{directory:DirectoryText, command:CommandText, sandbox:Sandbox} :< Lab,
    atom_string(Directory, DirectoryText),
    atom_string(Command, CommandText),
    atom_concat(Directory, '/starter', Starter),
    absolute_file_name('.', Working),
    forall(member(Key-Value, [directory-Directory, starter-Starter, command-Command, sandbox-Sandbox,
                              working_directory-Working]),
           assertz(lab_property(Key, Value))).

%!  get_lab(+Key:atom, -Value) is semidet.

get_lab(Key, Value) :-
    lab_property(Key, Value).

%!  is_sandboxed is semidet.

is_sandboxed :-
    \+ lab_property(sandbox, null).

%!  start_metaphi(+Arguments:list, +Directory:atom, +Mounts:list, +Streams:list, -Process) is det.
%
%   Starts the command with Directory as its only writable directory on disk, which appears at the path of the working
%   directory. Streams are options of process_create/3.

start_metaphi(Arguments, Directory, Mounts, Streams, Process) :-
    get_lab(command, Command),
    (   get_lab(sandbox, [Program|Options])
    ->  get_lab(working_directory, Working),
        get_lab(starter, Starter),
        current_prolog_flag(home, Home),
        findall(['--ro-bind', Source, Target], member(Source-Target, [Home-Home, Starter-Starter|Mounts]), Bindings),
        append([Options, ['--bind', Directory, Working, '--chdir', Working]|Bindings], Setup),
        append([Setup, ['--remount-ro', /, '--', Command], Arguments], All),
        process_create(Program, All, [process(Process)|Streams])
    ;   process_create(Command, Arguments, [cwd(Directory), process(Process)|Streams])
    ).

%!  with_empty_directory(-Directory:atom, :Goal) is semidet.
%!  with_directory_copy(-Directory:atom, :Goal) is semidet.
%
%   Runs Goal once with a temporary directory, which is empty or a copy of the working directory.

with_empty_directory(Directory, Goal) :-
    tmp_file(lab, Directory),
    setup_call_cleanup(make_directory(Directory), once(Goal),
                       catch(delete_directory_and_contents(Directory), error(_, _), true)).

with_directory_copy(Directory, Goal) :-
    get_lab(working_directory, Working),
    with_empty_directory(Directory, ( copy_directory(Working, Directory), Goal )).
