# The device headers under nvcc, beside the host's: compiled anywhere, and run where there is a GPU.
. "$srcdir/tests/support/tap.sh"

nvcc=${CUDA_ROOT:-}/bin/nvcc

need_nvcc() {
    test -n "${CUDA_ROOT:-}" && test -x "$nvcc" || { echo "the build has no nvcc"; exit 77; }
    test -e .libs/libsparsegpu.so || { echo "the build has no shared library"; exit 77; }
}

# compile NAME FLAG...
compile() {
    need_nvcc
    output=$scratch/$1
    shift
    "$nvcc" --Werror all-warnings -std=c++17 "$@" -I"$srcdir/lib" -I"$srcdir/kernels" \
        "$srcdir/tests/nvcc_views.cu" -L.libs -lsparsegpu -o "$output"
}

run() {
    need_nvcc
    if ldd .libs/libsparsegpu.so | grep -q 'lib[at]san'; then
        echo "the library was built with a sanitizer"
        exit 77
    fi
    LD_LIBRARY_PATH=$PWD/.libs${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} "$scratch/$1"
}

check "f64 with i32 compiles" compile plain
check "f64 with i32 runs" run plain
check "checked c32 with i64 compiles" compile checked \
    -DSPG_VALUE_BITS=32 -DSPG_COMPLEX=1 -DSPG_INDEX_BITS=64 -DSPG_CHECKED=1
check "checked c32 with i64 runs" run checked
finish
