# Runs the Python package's tests, and the manual's Python code, on every device.
. "$srcdir/tests/support/tap.sh"
. "$srcdir/tests/support/needs.sh"

run_pytest() {
    need_loadable_library
    python=$(python_with pytest numpy.strings scipy) || skip "there is no python3 with pytest, NumPy 2 and SciPy"
    PYTHONPATH="$srcdir/bindings/python" "$python" -B -m pytest -q -p no:cacheprovider "$srcdir/bindings/python/tests"
}

run_tests() {
    check "$SPARSEGPU_DEVICE: the package's tests" run_pytest
}

each_device run_tests
finish
