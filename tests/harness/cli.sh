# shellcheck shell=bash
# Sourced by the *.test scripts. Each function named test_* is one test: it runs under `set -e` in an empty
# temporary directory. A script ends with run_tests; given names as arguments, it runs only those.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
METAPHI=${METAPHI:-$ROOT/build/bin/metaphi}
SWIPL=${SWIPL:-swipl}
SELECTED_TESTS=("$@")
# Plain swipl reads a file in the encoding of the locale.
export LC_ALL=C.UTF-8

# run STATUS ARGUMENT...: runs metaphi into the files `out` and `err`, and expects that exit status.
run() {
    local expected=$1 status=0
    shift
    "$METAPHI" "$@" >out 2>err </dev/null || status=$?
    [ "$status" = "$expected" ] || fail_test "metaphi $*: exit $status, not $expected"
}

is_sanitized() { grep -qa __asan_init "$METAPHI"; }

# run_plain_swipl ARGUMENT...: runs SWI-Prolog so that it can load a sanitized engine. It has its own signal stacks, which the
# sanitizer must not try to free.
run_plain_swipl() {
    LD_PRELOAD=$(ldd "$(dirname "$METAPHI")/../lib/metaphi/engine.so" | awk '/libasan/ { print $3 }') \
        ASAN_OPTIONS=detect_leaks=0:use_sigaltstack=0 "$SWIPL" "$@" >out 2>err </dev/null
}

# assert_json FILTER: the jq filter must be true of `out`.
assert_json() { [ -s out ] && jq -e "$@" out >/dev/null || fail_test "not true of the JSON: $*"; }

# assert_contains FILE TEXT, assert_not_contains FILE TEXT
assert_contains() { grep -qF -- "$2" "$1" || fail_test "$1 lacks: $2"; }
assert_not_contains() { [ -f "$1" ] && ! grep -qF -- "$2" "$1" || fail_test "$1 has: $2"; }

# skip REASON
skip() {
    echo "$1"
    exit 77
}

fail_test() {
    echo "$1"
    tail -n 20 out err 2>/dev/null | cut -c 1-400
    exit 1
}

run_tests() {
    local name number=0 directory status
    for name in ${SELECTED_TESTS[*]:-$(compgen -A function test_)}; do
        directory=$(mktemp -d)
        mkdir "$directory/work"
        (set -e; cd "$directory/work"; "$name") >"$directory/log" 2>&1
        status=$?
        number=$((number + 1))
        if [ $status = 0 ]; then
            echo "ok $number - ${name#test_}"
        elif [ $status = 77 ]; then
            echo "ok $number - ${name#test_} # SKIP $(tail -n 1 "$directory/log")"
        else
            echo "not ok $number - ${name#test_}"
            sed 's/^/# /' "$directory/log"
        fi
        rm -rf "$directory"
    done
    echo "1..$number"
}
