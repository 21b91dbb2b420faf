dnl SPG_PACKAGE_FLAGS(NAME, PACKAGES): sets NAME_CFLAGS and NAME_LIBS from the first of these
dnl pkg-config packages, unless the user has set one. NAME_CPPFLAGS hides the headers' warnings.
AC_DEFUN([SPG_PACKAGE_FLAGS], [
for spg_package in $2; do
    AS_IF([test -z "$$1_CFLAGS$$1_LIBS" && pkg-config --exists $spg_package 2>/dev/null], [
        $1_CFLAGS=$(pkg-config --cflags $spg_package)
        $1_LIBS=$(pkg-config --libs $spg_package)])
done
$1_CPPFLAGS=$(echo " $$1_CFLAGS" | sed 's/ -I/ -isystem /g; s/^ //')
])

dnl SPG_LINKS_WITH(CPPFLAGS, LIBS, PROLOGUE, BODY, IF-SO)
AC_DEFUN([SPG_LINKS_WITH], [
spg_saved_cppflags=$CPPFLAGS spg_saved_libs=$LIBS
CPPFLAGS="$1 $CPPFLAGS" LIBS="$2 $LIBS"
AC_LINK_IFELSE([AC_LANG_PROGRAM([$3], [$4])], [$5])
CPPFLAGS=$spg_saved_cppflags LIBS=$spg_saved_libs
])

dnl A program must use the MPI that the library was built with, so neither is used unless asked for.
AC_DEFUN([SPG_WITH_MPI], [
AC_ARG_VAR([MPI_CFLAGS], [compiler flags for MPI, in place of pkg-config's])
AC_ARG_VAR([MPI_LIBS], [linker flags for MPI, likewise])
AC_ARG_VAR([MPIEXEC], [what starts the tests' ranks; default mpiexec])
: ${MPIEXEC:=mpiexec}
AS_IF([test "${with_petsc:-no}" != no], [: ${with_mpi:=yes}])
SPG_FEATURE([mpi],
    [AS_HELP_STRING([--with-mpi], [build libsparsegpu-mpi])],
    [AS_IF([test "$with_mpi" != check], [
        dnl A compiler such as mpicc needs no flags, and must not get those of another MPI.
        SPG_LINKS_WITH([], [], [#include <mpi.h>], [MPI_Init(0, 0);], [spg_mpi_is_built_in=yes])
        AS_IF([test "$spg_mpi_is_built_in" != yes], [SPG_PACKAGE_FLAGS([MPI], [mpi-c ompi-c mpich])])
        SPG_LINKS_WITH([$MPI_CPPFLAGS], [$MPI_LIBS], [#include <mpi.h>], [MPI_Init(0, 0);],
            [have_mpi=yes])
        SPG_LINKS_WITH([$MPI_CPPFLAGS], [$MPI_LIBS], [#include <mpi.h>
#ifdef OPEN_MPI
#include <mpi-ext.h>
#endif], [int (*query)(void) = MPIX_Query_cuda_support; return query();],
            [AC_DEFINE([HAVE_MPIX_QUERY_CUDA_SUPPORT], [1],
                [Define if MPI tells whether it takes CUDA's memory.])])])],
    [the package libopenmpi-dev, or set MPI_CFLAGS and MPI_LIBS])
AC_SUBST([MPI_CPPFLAGS])
])

AC_DEFUN([SPG_WITH_PETSC], [
AC_ARG_VAR([PETSC_CFLAGS], [compiler flags for PETSc, in place of pkg-config's])
AC_ARG_VAR([PETSC_LIBS], [linker flags for PETSc, likewise])
SPG_FEATURE([petsc],
    [AS_HELP_STRING([--with-petsc], [build the plug-in libsparsegpu-petsc; implies --with-mpi])],
    [AS_IF([test "$with_petsc" != check && test "$have_mpi$enable_shared" = yesyes], [
        SPG_PACKAGE_FLAGS([PETSC], [$PETSC_DIR/$PETSC_ARCH/lib/pkgconfig/petsc.pc petsc])
        SPG_LINKS_WITH([$PETSC_CPPFLAGS $MPI_CPPFLAGS], [$PETSC_LIBS $MPI_LIBS],
            [#include <petsc/private/matimpl.h>
#if PETSC_VERSION_LT(3, 18, 0) || !(defined PETSC_USE_REAL_SINGLE || defined PETSC_USE_REAL_DOUBLE)
#error
#endif], [PetscFinalize();], [have_petsc=yes])])],
    [the package petsc-dev, 3.18 or later, or set PETSC_DIR; it needs MPI and shared libraries])
AC_SUBST([PETSC_CPPFLAGS])
])
