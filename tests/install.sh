# Installs into a scratch folder, and uses the result as a user would.
. "$srcdir/tests/support/tap.sh"
stage=$scratch/stage
export PKG_CONFIG_SYSROOT_DIR="$stage" PKG_CONFIG_LIBDIR="$stage$libdir/pkgconfig"
export PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 PKG_CONFIG_ALLOW_SYSTEM_LIBS=1
export LD_LIBRARY_PATH="$stage$libdir:${LD_LIBRARY_PATH:-}"

need() {
    command -v "$1" >/dev/null || { echo "$1 is not installed"; exit 77; }
}

need_library() {
    test -f "$stage$libdir/libsparsegpu.$1" || { echo "this build has no .$1 library"; exit 77; }
}

installs() {
    MAKEFLAGS='' ${MAKE:-make} --silent install DESTDIR="$stage"
    "$stage$bindir/sparsegpu" --version
}

exports_are_the_declared_functions() {
    need_library so
    nm -D --defined-only "$stage$libdir/libsparsegpu.so" | awk '{ print $3 }' | sort >"$scratch/exported"
    cat "$stage$includedir"/*.h "$stage$includedir"/sparsegpu/api/*.h | tr '\n' ' ' |
        grep -oE 'SPG_API [a-z][^(;]*\(' | grep -oE 'spg_[a-z0-9_]*\($' | tr -d '(' | sort >"$scratch/declared"
    test -s "$scratch/declared"
    diff "$scratch/declared" "$scratch/exported"
}

examples_build_with_pkg_config() {
    need pkg-config
    need_library so
    for example in $EXAMPLES; do
        # Those that use a vendor's library name its flags themselves.
        if grep -q '#include <cu' "$srcdir/$example.c"; then continue; fi
        $CC "$srcdir/$example.c" $(pkg-config --cflags --libs sparsegpu) -lm -o "$scratch/${example##*/}"
    done
    "$scratch/solve_then_kernel"
}

the_static_library_links() {
    need pkg-config
    need_library a
    flags=$(pkg-config --static --cflags --libs sparsegpu | sed 's/-lsparsegpu/-l:libsparsegpu.a/')
    $CC "$srcdir/examples/solve_then_kernel.c" $flags -o "$scratch/static"
    "$scratch/static"
}

headers_are_valid_cxx() {
    need pkg-config
    need c++
    need_library so
    c++ -x c++ -Wall -Wextra -pedantic -Werror -include sparsegpu_cuda.h -include sparsegpu_opencl.h \
        "$srcdir/examples/solve_then_kernel.c" $(pkg-config --cflags --libs sparsegpu) -o "$scratch/cxx"
}

for each in installs exports_are_the_declared_functions examples_build_with_pkg_config \
    the_static_library_links headers_are_valid_cxx; do
    check $each $each
done
finish
