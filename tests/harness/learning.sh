# shellcheck shell=bash
# Sourced by the learner's *.test scripts, after cli.sh.

# run_learn STATUS ARGUMENT...: runs `metaphi learn --json`, and also writes the program to program.pl.
run_learn() {
    run "$1" learn --json "${@:2}"
    [ "$1" != 0 ] || jq -j .program out >program.pl
}

# assert_provable BACKGROUND GOAL: plain Prolog proves GOAL from the file BACKGROUND followed by program.pl.
assert_provable() {
    cat "$1" program.pl >whole.pl
    LC_ALL=C.UTF-8 timeout 60 "$SWIPL" -q -g "($2) -> halt(0) ; halt(1)" -t 'halt(1)' whole.pl </dev/null >>err 2>&1 ||
        fail_test "plain Prolog does not prove: $2"
}

# write_script CALL: writes script.pl, which is background.pl as a Metagol script whose predicate a/0 runs CALL.
write_script() {
    { echo ":- use_module('../elsewhere/metagol')."; cat background.pl; echo "a :- $1."; } >script.pl
}

CHAIN='metarule(chain, [P,Q,R], [P,A,B], [[Q,A,C],[R,C,B]]).'
IDENT='metarule(ident, [P,Q], [P,A,B], [[Q,A,B]]).'
TAILREC='metarule(tailrec, [P,Q], [P,A,B], [[Q,A,C],[P,C,B]]).'
NUMBERS='body_pred(inc/2). body_pred(dbl/2). inc(X,Y) :- Y is X+1. dbl(X,Y) :- Y is 2*X.'
