# Runs the cases of tests/mpi and the example on several numbers of ranks, which share each device.
. "$srcdir/tests/support/tap.sh"
. "$srcdir/tests/support/mpi.sh"
. "$srcdir/tests/support/needs.sh"
needs_program tests/mpi/ranks mpi

# Every rank must reach the end of its cases.
all_pass() {
    status=0
    on_ranks "$@" >"$scratch/ranks.tap" || status=$?
    grep -v '^ok' "$scratch/ranks.tap"
    test $status = 0 && test "$(grep -c '^1\.\.[1-9]' "$scratch/ranks.tap")" = "$1"
    ! grep '# SKIP' "$scratch/ranks.tap" || exit 77
}

two_devices() {
    "$sparsegpu" devices --device "$SPARSEGPU_DEVICE" | grep -q PoCL || skip "the device is not PoCL's"
    all_pass 3 env POCL_DEVICES='pthread pthread' tests/mpi/ranks devices_in_turn
}

run_ranks() {
    for count in 1 2 3 8; do
        check "$SPARSEGPU_DEVICE: every case on $count ranks" all_pass $count tests/mpi/ranks
    done
    check "$SPARSEGPU_DEVICE: examples/distributed on 3 ranks" on_ranks 3 examples/distributed
    check "$SPARSEGPU_DEVICE: 3 ranks choose among two of PoCL's devices" two_devices
}

each_device run_ranks
finish
