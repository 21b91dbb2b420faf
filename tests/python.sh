# Runs the Python examples, which check their own results, on every device.
. "$srcdir/tests/support/tap.sh"
. "$srcdir/tests/support/needs.sh"

run_example() {
    need_loadable_library
    python=$(python_with scipy) || skip "there is no python3 with SciPy"
    "$python" -B "$srcdir/examples/python/$1"
}

run_examples() {
    check "$SPARSEGPU_DEVICE: SciPy" run_example with_scipy.py
    check "$SPARSEGPU_DEVICE: CuPy" run_example with_cupy.py
}

each_device run_examples
finish
