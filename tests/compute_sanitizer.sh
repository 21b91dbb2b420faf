#!/usr/bin/env bash
# Runs test programs at small sizes on CUDA under compute-sanitizer's memcheck and racecheck:
#     compute_sanitizer.sh 'PROGRAM [CASE...]'...
# Prints a line for each run, and fails unless all finish clean. SECONDS_EACH and SECONDS_IN_ALL
# limit the time. Logs go to tests/sanitizer.
set -uo pipefail
export SPARSEGPU_DEVICE=${SPARSEGPU_DEVICE:-cuda} SPARSEGPU_TEST_SMALL=1 SPARSEGPU_TEAM_WIDTH=32
export logs=tests/sanitizer each=${SECONDS_EACH:-600}
export deadline=$(($(date +%s) + ${SECONDS_IN_ALL:-86400}))

run_one() {
    local tool=$1 program=$2 started left verdict=clean
    shift 2
    local log=$logs/${program##*/}${1:-}.$tool
    started=$(date +%s)
    left=$((deadline - started < each ? deadline - started : each))
    if [ "$left" -le 0 ]; then
        echo "$tool $program: NOT STARTED"
        return 1
    fi
    local options=(--padding 256 --report-api-errors no) # tests provoke API errors on purpose
    [ "$tool" = memcheck ] || options=()
    timeout -k 2 "$left" compute-sanitizer --tool "$tool" "${options[@]}" --show-backtrace no \
        --print-limit 20 --error-exitcode 99 --log-file "$log.log" "$program" "$@" >"$log.tap" 2>&1
    case $? in
    0) ;;
    99) verdict=FINDINGS ;;
    124 | 137) verdict="TIMED OUT" ;;
    *) verdict=FAILED ;;
    esac
    local passed details=
    passed=$(grep '^ok' "$log.tap" | grep -vc SKIP)
    [ "$verdict" = clean ] || details=$(
        echo
        grep -v 'COMPUTE-SANITIZER$\|^=* *$' "$log.log" | head -n 14 | cut -c 1-200
        grep -B 3 '^not ok' "$log.tap" | head -n 12
    )
    echo "$tool $program${1:+ $*}: $verdict, $passed cases passed in $(($(date +%s) - started)) s$details"
    [ "$verdict" = clean ]
}
export -f run_one

command -v compute-sanitizer >/dev/null || { echo "compute-sanitizer is not on PATH" && exit 1; }
rm -rf "$logs" && mkdir -p "$logs" || exit
for tool in memcheck racecheck; do
    for program; do echo "$tool $program"; done
done | xargs -P "$(nproc)" -L 1 bash -c 'run_one "$@"' -
