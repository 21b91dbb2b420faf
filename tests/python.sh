# Runs the Python examples, which check their own results, on every device.
. "$srcdir/tests/support/tap.sh"
. "$srcdir/tests/support/needs.sh"

# A distribution's SciPy serves its own Python, which may not be the first on the path.
run_example() {
    need_loadable_library
    for python in python3 /usr/bin/python3; do
        if "$python" -c 'import scipy' 2>/dev/null; then
            "$python" -B "$srcdir/examples/python/$1"
            return
        fi
    done
    skip "there is no python3 with SciPy"
}

run_examples() {
    check "$SPARSEGPU_DEVICE: SciPy" run_example with_scipy.py
    check "$SPARSEGPU_DEVICE: CuPy" run_example with_cupy.py
}

each_device run_examples
finish
