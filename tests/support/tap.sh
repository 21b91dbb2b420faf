# TAP for shell tests. Source this, call `check` for each case, and end with `finish`.
cases=0
sparsegpu=$PWD/tools/sparsegpu
scratch=$(mktemp -d) || exit 1
trap 'rm -rf "$scratch"' EXIT

# check NAME COMMAND...: passes if the command does, and shows its output if not.
# A command that exits with 77 is skipped, with its last line as the reason.
check() {
    name=$1
    shift
    cases=$((cases + 1))
    # Not inside a condition, where `set -e` would have no effect.
    (set -e; "$@") >"$scratch/check.log" 2>&1
    case $? in
    0) echo "ok $cases - $name" ;;
    77) echo "ok $cases - $name # SKIP $(tail -n 1 "$scratch/check.log")" ;;
    *)
        sed 's/^/# /' "$scratch/check.log"
        echo "not ok $cases - $name"
        ;;
    esac
}

finish() {
    echo "1..$cases"
}

# exits STATUS WORDS COMMAND...: the command ends with that status and one line holding WORDS.
exits() {
    expected=$1 words=$2 status=0
    shift 2
    "$@" 2>"$scratch/stderr" || status=$?
    cat "$scratch/stderr"
    test "$status" = "$expected" || { echo "status $status, expected $expected"; return 1; }
    test "$(wc -l <"$scratch/stderr")" -eq 1
    grep -qF -e "$words" "$scratch/stderr"
}

# near FILE TOLERANCE NUMBER...: a Matrix Market file holds these numbers after its banner.
near() {
    file=$1 tolerance=$2
    shift 2
    cat "$file"
    sed 1d "$file" | awk -v expected="$*" -v tolerance="$tolerance" '
        BEGIN { count = split(expected, wanted) }
        { for (i = 1; i <= NF; i++) if ($i ~ /n/ || !(($i - wanted[++seen]) ^ 2 <= tolerance ^ 2)) bad = 1 }
        END { exit bad || seen != count }'
}

# each_device FUNCTION: calls it with $SPARSEGPU_DEVICE set to each device's id in turn.
each_device() {
    ids=${SPARSEGPU_DEVICE:-$("$sparsegpu" devices | awk '$1 == "id" { id = $2 } $1 == "unusable" { id = "" } $1 == "default" { print id }')}
    test -n "$ids" || check "there is a device" false
    given=${SPARSEGPU_DEVICE:-}
    for SPARSEGPU_DEVICE in $ids; do
        export SPARSEGPU_DEVICE
        "$1"
    done
    SPARSEGPU_DEVICE=$given
}
