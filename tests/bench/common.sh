# shellcheck shell=bash
# Sourced by the *.bench scripts, which then run in an empty directory that is removed afterwards.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
METAPHI=${METAPHI:-$ROOT/build/bin/metaphi}
SWIPL=${SWIPL:-swipl}
PEERS=${PEERS:+$(realpath "$PEERS")}
export LC_ALL=C

"$ROOT/scripts/packages" time jq >&2
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
cd "$SCRATCH" || exit 1

# measure COMMAND...: runs it into the files `out` and `err`. Sets STATUS, CPU and WALL (seconds, its
# children included) and PEAK (MiB, of its largest process).
# shellcheck disable=SC2034
measure() {
    local TIMEFORMAT='%3R %3U %3S' user system
    STATUS=0
    { time command time -q -f %M -o "$SCRATCH/.peak" "$@" >out 2>err </dev/null; } 2>"$SCRATCH/.time" || STATUS=$?
    read -r WALL user system <"$SCRATCH/.time"
    CPU=$(awk "BEGIN { printf \"%.3f\", $user + $system }")
    PEAK=$(($(tail -n 1 "$SCRATCH/.peak") / 1024))
}

# measure_median RUNS COMMAND...: the same, with the median CPU and WALL of several runs.
measure_median() {
    local runs=$1 cpus=() walls=()
    shift
    while ((runs-- > 0)); do
        measure "$@"
        cpus+=("$CPU") walls+=("$WALL")
    done
    CPU=$(median "${cpus[@]}") WALL=$(median "${walls[@]}")
}

# mean_milliseconds RUNS COMMAND...: CPU time by the shell's own clock, because `measure` adds a process to short runs.
mean_milliseconds() {
    local TIMEFORMAT='%3U %3S' run
    { time for ((run = 0; run < $1; run++)); do "${@:2}" >out 2>err </dev/null; done; } 2>&1 |
        awk -v runs="$1" '{ printf "%.1f\n", 1000 * ($1 + $2) / runs }'
}

# median NUMBER...
median() {
    printf '%s\n' "$@" | sort -g | awk '{ v[NR] = $1 } END { print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'
}

# ratio A B: A / B to one decimal.
ratio() { awk -v a="$1" -v b="$2" 'BEGIN { if (b > 0) printf "%.1f\n", a / b; else print "-" }'; }

# header CELL..., row CELL...: a Markdown table, ready for the docs.
row() {
    printf '| %-36s ' "$1"
    printf '| %12s ' "${@:2}"
    echo '|'
}

header() {
    local rules=(---)
    while [ ${#rules[@]} -lt $# ]; do rules+=(---:); done
    echo
    row "$@"
    row "${rules[@]}"
}

# extract_popper_program: prints the last program in Popper's output, which is on standard input.
extract_popper_program() { tac | awk '/:-/ { sub(/^[0-9.]+s /, ""); print; seen = 1; next } seen { exit }' | tac; }
