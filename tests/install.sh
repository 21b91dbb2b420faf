# Uses the installed library as a user would. It installs into a scratch folder, which also shows
# that the tree can be moved; with --installed it takes what is in the prefix.
. "$srcdir/tests/support/tap.sh"
. "$srcdir/tests/support/needs.sh"
. "$srcdir/tests/support/headers.sh"
stage=$scratch/stage
test "${1:-}" != --installed || stage=
export PKG_CONFIG_SYSROOT_DIR="$stage" PKG_CONFIG_LIBDIR="$stage$libdir/pkgconfig"
export PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 PKG_CONFIG_ALLOW_SYSTEM_LIBS=1
unset MAKEFLAGS PKG_CONFIG_PATH

need_library() {
    test -f "$stage$libdir/libsparsegpu.$1" || skip "this build has no .$1 library"
}

with_library_path() {
    LD_LIBRARY_PATH="$stage$libdir${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" "$@"
}

links_to_shared_library() {
    readelf -d "$1" | grep -q 'NEEDED.*libsparsegpu'
}

installs() {
    test -z "$stage" || ${MAKE:-make} --silent install DESTDIR="$stage"
    with_library_path "$stage$bindir/sparsegpu" --version
    cmp "$srcdir/man/sparsegpu.1" "$stage$mandir/man1/sparsegpu.1"
}

exports_are_the_declared_functions() {
    need_library so
    nm -D --defined-only "$stage$libdir/libsparsegpu.so" | awk '{ print $3 }' | sort >"$scratch/exported"
    declared_functions "$stage$includedir" >"$scratch/declared"
    test -s "$scratch/declared"
    diff "$scratch/declared" "$scratch/exported"
}

# examples_build c|c++ so|a
examples_build() {
    need pkg-config
    need_library "$2"
    compiler=$CC runtime=
    if [ "$1" = c++ ]; then
        need c++
        compiler="c++ -std=c++2a" runtime=-lstdc++
    fi
    libraries=$(pkg-config --libs sparsegpu)
    test "$2" = so || libraries=$(pkg-config --static --libs sparsegpu | sed 's/-lsparsegpu/-l:libsparsegpu.a/')
    for example in $EXAMPLES; do
        # Those that use a vendor's library name its flags themselves.
        if grep -q '#include <cu' "$srcdir/$example.c"; then continue; fi
        program=$scratch/${example##*/}
        test -f "$program.$1.o" ||
            $compiler -O0 -x "$1" $(pkg-config --cflags sparsegpu) -c "$srcdir/$example.c" -o "$program.$1.o"
        # $CC links, since it knows of any sanitizer that the library was built with.
        $CC "$program.$1.o" $libraries $runtime -lm -o "$program"
    done
    with_library_path "$scratch/scatter"
    test "$2" = so || ! links_to_shared_library "$scratch/scatter"
}

each_header_stands_alone_in_c_and_cxx() {
    need c++
    for compiler in 'cc -x c -std=c99' 'c++ -x c++ -std=c++11'; do
        $compiler -Wall -Wextra -pedantic -Werror -fsyntax-only \
            $(ls "$stage$includedir"/sparsegpu*.h | grep -v _mpi.h) "$stage$includedir"/sparsegpu/api/*.h
    done
}

# The folders of MPI itself lie outside the stage.
the_mpi_example_builds() {
    need pkg-config
    flags=$(PKG_CONFIG_SYSROOT_DIR= pkg-config --define-variable=includedir="$stage$includedir" \
        --define-variable=libdir="$stage$libdir" --cflags --libs sparsegpu-mpi)
    $CC -O0 "$srcdir/examples/distributed.c" $flags -lm -o "$scratch/distributed"
    with_library_path "$scratch/distributed" 4
    ! readelf -d "$stage$libdir/libsparsegpu.so" | grep -i 'NEEDED.*\(mpi\|petsc\)'
}

# CMake gives its programs a run path, so they start with no help.
examples_build_with_cmake() {
    need cmake
    cmake -S "$srcdir/examples" -B "$scratch/cmake" -Dsparsegpu_DIR="$stage$libdir/cmake/sparsegpu"
    cmake --build "$scratch/cmake"
    "$scratch/cmake/scatter"
    if [ -f "$stage$libdir/libsparsegpu.a" ]; then
        "$scratch/cmake/scatter_static"
        ! links_to_shared_library "$scratch/cmake/scatter_static"
    fi
}

# cmake_finds ARGUMENT...
cmake_finds() {
    folder=$(mktemp -d "$scratch/find.XXXXXX")
    printf '%s\n' 'cmake_minimum_required(VERSION 3.13)' 'project(find NONE)' \
        'set_property(GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS TRUE)' \
        "find_package(sparsegpu $* REQUIRED PATHS \"$stage$libdir/cmake\" NO_DEFAULT_PATH)" \
        'find_package(sparsegpu REQUIRED)' >"$folder/CMakeLists.txt"
    cmake -S "$folder" -B "$folder/build"
}

cmake_checks_the_version() {
    need cmake
    version=$(with_library_path "$stage$bindir/sparsegpu" --version | cut -d' ' -f2)
    cmake_finds 0.0.1
    cmake_finds "$version" EXACT
    ! cmake_finds 999 && ! cmake_finds 0.0.1 EXACT && ! cmake_finds "0.0.1...<$version"
}

check installs installs
check exports_are_the_declared_functions exports_are_the_declared_functions
check each_header_stands_alone_in_c_and_cxx each_header_stands_alone_in_c_and_cxx
for language in c c++; do
    check "examples build with pkg-config as $language, shared" examples_build $language so
    check "examples build with pkg-config as $language, static" examples_build $language a
done
case $MPI_PROGRAMS in *tests/mpi/*) check the_mpi_example_builds the_mpi_example_builds ;; esac
check examples_build_with_cmake examples_build_with_cmake
check cmake_checks_the_version cmake_checks_the_version
finish
