# Runs each example, which checks its own result, on every device.
. "$srcdir/tests/support/tap.sh"

on_real_matrix() {
    test -n "${SPARSEGPU_TEST_DATA:-}" || { echo "SPARSEGPU_TEST_DATA is not set"; exit 77; }
    examples/solve_then_kernel "$SPARSEGPU_TEST_DATA/matrices/bcsstk16.mtx.gz"
}

run_examples() {
    for example in $EXAMPLES; do
        check "$SPARSEGPU_DEVICE: $example" "$example"
    done
    check "$SPARSEGPU_DEVICE: examples/solve_then_kernel on a real matrix" on_real_matrix
}

each_device run_examples
finish
