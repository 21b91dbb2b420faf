# Reasons for a case of tap.sh to skip.

skip() {
    echo "$1"
    exit 77
}

need() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
}

not_under_wine() {
    test -z "${SPARSEGPU_TEST_WINE:-}" || skip "$1"
}

# Lets an interpreter load the library from the build tree.
need_loadable_library() {
    test -e .libs/libsparsegpu.so || skip "the build has no shared library"
    if nm -D .libs/libsparsegpu.so | grep -q '__[at]san_'; then
        skip "the library was built with a sanitizer"
    fi
    export LD_LIBRARY_PATH="$PWD/.libs${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
}

# python_with MODULE...: prints a Python that has them. A distribution's modules serve its own
# Python, which may not be the first on the path.
python_with() {
    for candidate in python3 /usr/bin/python3; do
        if "$candidate" -c "$(printf 'import %s\n' "$@")" 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    return 1
}
