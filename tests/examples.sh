# Runs each example, which checks its own result, on every device.
. "$srcdir/tests/support/tap.sh"

on_real_matrix() {
    test -n "${SPARSEGPU_TEST_DATA:-}" || { echo "SPARSEGPU_TEST_DATA is not set"; exit 77; }
    examples/solve_then_kernel "$SPARSEGPU_TEST_DATA/matrices/bcsstk16.mtx.gz"
}

# The Hessian is indefinite there, so some steps take several factorisations.
from_a_saddle() {
    report=$(examples/interior_point 200 'sin(1.0f * i)') &&
        echo "$report" | awk '$1 == "steps" && $4 > $2 + 0 { found = 1 } END { exit !found }'
}

run_examples() {
    for example in $EXAMPLES; do
        check "$SPARSEGPU_DEVICE: $example" "$example"
    done
    check "$SPARSEGPU_DEVICE: examples/solve_then_kernel on a real matrix" on_real_matrix
    check "$SPARSEGPU_DEVICE: examples/interior_point corrects the inertia" from_a_saddle
}

each_device run_examples
finish
