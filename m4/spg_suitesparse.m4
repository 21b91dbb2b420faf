dnl AMD orders direct factors, and KLU chooses the pivots of some LU factors. The other three are what
dnl a static KLU needs.
AC_DEFUN([SPG_WITH_SUITESPARSE], [
SPG_FEATURE([suitesparse],
    [AS_HELP_STRING([--with-suitesparse], [use SuiteSparse's AMD and KLU for direct factors])],
    [SPG_CHECK_LIBRARY([suitesparse/amd.h], [amd], [amd_l_order],
        [SPG_CHECK_LIBRARY([suitesparse/klu.h], [klu], [klu_l_analyze],
            [have_suitesparse=yes LIBS="-lklu -lbtf -lamd -lcolamd -lsuitesparseconfig $LIBS"])])],
    [the package libsuitesparse-dev])
])

dnl METIS installs signal handlers, reseeds rand() and may exit, so it is used only if asked for.
AC_DEFUN([SPG_WITH_METIS], [
SPG_FEATURE([metis],
    [AS_HELP_STRING([--with-metis], [offer METIS as an ordering for direct factors])],
    [AS_IF([test "$with_metis" != check],
        [SPG_CHECK_LIBRARY([metis.h], [metis], [METIS_NodeND],
            [have_metis=yes LIBS="-lmetis $LIBS"])])],
    [the package libmetis-dev])
])

dnl Peers that the benchmarks of the solvers link to, and the library never does.
AC_DEFUN([SPG_SOLVER_PEERS], [
AS_IF([test "$have_cuda_libraries" = yes], [
    SOLVER_PEER_LIBS=-lcublas
    spg_saved_flags=$LDFLAGS
    LDFLAGS="$CUDA_LDFLAGS $LDFLAGS"
    AC_CHECK_LIB([cudss], [cudssExecute],
        [AC_DEFINE([HAVE_CUDSS], [1], [Define if the benchmarks can link to cuDSS.])
         CUDSS_LIBS=-lcudss])
    LDFLAGS=$spg_saved_flags])
AC_SUBST([SOLVER_PEER_LIBS])
AC_SUBST([CUDSS_LIBS])
])
