# Holds the parser and the derivatives to SymPy, on every device.
. "$srcdir/tests/support/tap.sh"
. "$srcdir/tests/support/needs.sh"

compare() {
    need_loadable_library
    python=$(python_with scipy sympy) || skip "there is no python3 with SciPy and SymPy"
    PYTHONPATH=$srcdir/bindings/python "$python" -B "$srcdir/tests/sympy_printing.py"
}

compare_on_device() { check "$SPARSEGPU_DEVICE: what SymPy prints has SymPy's value" compare; }

each_device compare_on_device
finish
