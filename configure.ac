AC_PREREQ([2.69])
AC_INIT([libsparsegpu], [0.1.0], [], [libsparsegpu])
AC_CONFIG_SRCDIR([lib/sparsegpu.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.15 foreign subdir-objects -Wall -Wno-portability tar-ustar])
AM_SILENT_RULES([yes])

dnl Libtool's current:revision:age. A release that adds functions raises current and age.
AC_SUBST([ABI_VERSION], [0:0:0])

AC_PROG_CC
AC_PROG_AWK
AM_PROG_AR
LT_INIT([win32-dll])
SPG_SYSTEM

AC_ARG_ENABLE([werror],
    [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])],
    [AS_IF([test "$enableval" = yes], [AC_SUBST([WERROR], [-Werror])])])

AC_SEARCH_LIBS([sqrt], [m])
AS_IF([test "$spg_system" != windows], [AC_SEARCH_LIBS([dlopen], [dl])])
AC_SEARCH_LIBS([pthread_create], [pthread])
SPG_CHECK_LIBRARY([zlib.h], [z], [gzdopen], [LIBS="-lz $LIBS"],
    [AC_MSG_ERROR([zlib is missing: install the package zlib1g-dev, or libz-mingw-w64-dev for Windows])])

SPG_WITH_CUDA
SPG_WITH_OPENCL
SPG_WITH_CLBLAST
SPG_WITH_SUITESPARSE
SPG_WITH_METIS
SPG_WITH_MPI
SPG_WITH_PETSC
SPG_SOLVER_PEERS
SPG_LIBLINEAR_PEER
AC_OPENMP

AS_IF([test "$have_cuda$have_opencl" = nono],
    [AC_MSG_ERROR([no backend is left: install the package ocl-icd-opencl-dev, or the CUDA toolkit])])

dnl A static link needs our dependencies, and the folders in which this build was told to find them.
PRIVATE_LIBS=
for spg_flag in $LDFLAGS; do
    AS_CASE([$spg_flag], [-L*], [PRIVATE_LIBS="$PRIVATE_LIBS$spg_flag "])
done
AC_SUBST([PRIVATE_LIBS], ["$PRIVATE_LIBS$LIBS"])

AC_CONFIG_FILES([Makefile sparsegpu.pc mpi/sparsegpu-mpi.pc
    cmake/sparsegpuConfig.cmake cmake/sparsegpuConfigVersion.cmake])
AC_OUTPUT

AC_MSG_RESULT([
$PACKAGE_STRING
  prefix       $prefix
  libraries    shared: $enable_shared, static: $enable_static
  CUDA         $have_cuda${cuda_root:+ ($cuda_root)}
  OpenCL       $have_opencl
  CLBlast      $have_clblast
  SuiteSparse  $have_suitesparse
  METIS        $have_metis
  MPI          $have_mpi
  PETSc        $have_petsc
])
