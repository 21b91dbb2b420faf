dnl The library needs the toolkit's headers alone, and opens its libraries at run time.
AC_DEFUN([SPG_WITH_CUDA], [
SPG_FEATURE([cuda],
    [AS_HELP_STRING([--with-cuda@<:@=DIR@:>@], [use the CUDA toolkit, in DIR if given])],
    [SPG_FIND_CUDA],
    [the CUDA toolkit, 12 or later (the package nvidia-cuda-toolkit, or NVIDIA's cuda-toolkit), or name its folder with --with-cuda=DIR])
AC_SUBST([CUDA_CPPFLAGS])
AC_SUBST([CUDA_LDFLAGS])
AC_SUBST([CUDA_ROOT], [$cuda_root])

dnl Benchmarks and some tests link to the toolkit's libraries.
have_cuda_libraries=no
AS_IF([test "$have_cuda" = yes], [
    spg_saved_flags=$LDFLAGS
    LDFLAGS="$CUDA_LDFLAGS $LDFLAGS"
    AC_CHECK_LIB([cusparse], [cusparseCreate],
        [AC_CHECK_LIB([cudart], [cudaMalloc], [have_cuda_libraries=yes])])
    LDFLAGS=$spg_saved_flags])
AS_IF([test "$have_cuda_libraries" = yes],
    [AC_DEFINE([HAVE_CUDA_LIBRARIES], [1], [Define if cuSPARSE and the CUDA runtime link.])])
AM_CONDITIONAL([HAVE_CUDA_LIBRARIES], [test "$have_cuda_libraries" = yes])
])

AC_DEFUN([SPG_FIND_CUDA], [
AS_CASE([$with_cuda],
    [yes|check], [spg_nvcc=`command -v nvcc`
                  set -- "$CUDA_HOME" "$CUDA_PATH" "${spg_nvcc%/bin/nvcc}" /usr/local/cuda /opt/cuda /usr],
    [set -- "$with_cuda"])
AC_MSG_CHECKING([for the CUDA toolkit])
spg_saved_flags=$CPPFLAGS
for spg_root
do
    test -n "$spg_root" && test -f "$spg_root/include/cuda.h" || continue
    dnl Naming /usr/include would upset the compiler's own search order.
    AS_IF([test "$spg_root" = /usr], [spg_flags=], [spg_flags="-isystem $spg_root/include"])
    CPPFLAGS="$spg_flags $spg_saved_flags"
    AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[
#include <cublas_v2.h>
#include <cuda.h>
#include <nvrtc.h>
#if CUDA_VERSION < 12000
#error too old
#endif]])], [have_cuda=yes cuda_root=$spg_root CUDA_CPPFLAGS=$spg_flags; break])
done
CPPFLAGS=$spg_saved_flags
AC_MSG_RESULT([${cuda_root:-no}])
AS_IF([test "$have_cuda" = yes], [
    cuda_libdir=$cuda_root/lib64
    test -d "$cuda_libdir" || cuda_libdir=$cuda_root/lib
    test "$cuda_root" = /usr || CUDA_LDFLAGS="-L$cuda_libdir -Wl,-rpath,$cuda_libdir"
    AC_DEFINE_UNQUOTED([CUDA_LIBDIR], ["$cuda_libdir"], [Where the toolkit's libraries are.])])
])
