# What the command leaves behind: output through descriptors and links, and an early end.
. "$srcdir/tests/support/tap.sh"
. "$srcdir/tests/support/needs.sh"
cd "$scratch" || exit 1

banner='%%MatrixMarket matrix'
printf '%s\n' "$banner coordinate real general" '1 1 1' '1 1 3' >A.mtx
printf '%s\n' "$banner array real general" '1 1' 2 >x.mtx
printf '%s\n' "$banner array real general" '1 1' 6 >y.mtx

multiply_to() { "$sparsegpu" multiply A.mtx x.mtx -o "$1"; }

# The log starts and ends as it should, and holds the product.
was_appended() {
    cat log
    test "$(head -n 1 log)" = before
    test "$(tail -n 1 log)" = after
    grep -A 2 -F "$banner" log | cmp - y.mtx
}

descriptors_are_appended_to() {
    ln -s /dev/stdout first && ln -s first second && ln -s /dev/fd folder
    for path in /dev/stdout /dev/fd/1 /proc/self/fd/1 second folder/1; do
        echo before >log
        { multiply_to "$path" && echo after; } >>log
        was_appended
    done
    { echo before >&2 && multiply_to /dev/stderr && echo after >&2; } 2>log
    was_appended
    { echo before >&7 && multiply_to /dev/fd/7 && echo after >&7; } 7>log
    was_appended
    exits 1 /dev/stdin multiply_to /dev/stdin <log
    was_appended
}

a_read_only_file_is_refused() {
    echo precious >kept && chmod a-w kept && ln -s kept link-to-kept
    exits 1 "kept: Permission denied" multiply_to kept
    exits 1 "kept: Permission denied" multiply_to link-to-kept
    test "$(cat kept)" = precious
}

a_dangling_link_is_followed() {
    mkdir here there && ln -s ../there/next here/link && ln -s result there/next
    multiply_to here/link
    test -L here/link
    test -L there/next
    cmp there/result y.mtx
    ln -s loop loop && ln -s nowhere/result lost
    exits 1 loop multiply_to loop
    exits 1 lost multiply_to lost
    test -L lost
}

# The signal comes once the command has a file open in the folder. A shell starts background jobs
# with SIGINT ignored, which env undoes.
a_signal_leaves_nothing() {
    test -d /proc/self/fd || skip "there is no /proc to show when writing starts"
    printf '%s\n' "$banner coordinate real general" '20000000 1 1' '1 1 3' >tall.mtx
    for signal in INT TERM KILL; do
        mkdir "$signal" && echo old >"$signal/y.gz"
        env --default-signal=INT "$sparsegpu" multiply tall.mtx x.mtx -o "$signal/y.gz" &
        until ls -l "/proc/$!/fd" | grep -qF "/$signal/" && sleep 0.05 &&
            ls -l "/proc/$!/fd" | grep -qF "/$signal/"; do
            test "$(head -c 3 "$signal/y.gz")" = old
            test -e "/proc/$!/fd/1"
        done
        kill -s "$signal" $!
        wait $! && return 1
        test "$(ls -A "$signal")" = y.gz
        test "$(cat "$signal/y.gz")" = old
    done
}

# Only a CPU's memory counts against the limit, under which a GPU's driver may not even start.
too_little_memory_is_an_error() {
    SPARSEGPU_DEVICE=$("$sparsegpu" devices |
        awk '$1 == "id" { id = $2 } $1 == "kind" && tolower($2) == "cpu" { print id; exit }')
    test -n "$SPARSEGPU_DEVICE" || skip "there is no CPU device"
    export SPARSEGPU_DEVICE
    printf '%s\n' "$banner coordinate real general" '2 200000000 2' '1 1 1' '2 2 1' >wide.mtx
    printf '%s\n' "$banner array real general" '2 1' 1 2 >b.mtx
    ulimit -v 5000000
    "$sparsegpu" info A.mtx || skip "the command does not start in 5 GB of address space"
    exits 1 "out of" "$sparsegpu" solve wide.mtx b.mtx -o /dev/null
}

check "descriptors are appended to" descriptors_are_appended_to
check "a read-only file is refused" a_read_only_file_is_refused
check "a dangling link is followed" a_dangling_link_is_followed
check "a signal leaves nothing" a_signal_leaves_nothing
check "too little memory is an error" too_little_memory_is_an_error
finish
