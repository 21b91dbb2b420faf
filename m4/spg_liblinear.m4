dnl The peer of the training benchmark. The library never links to it.
AC_DEFUN([SPG_LIBLINEAR_PEER], [
SPG_CHECK_LIBRARY([linear.h], [linear], [free_and_destroy_model],
    [AC_DEFINE([HAVE_LIBLINEAR], [1], [Define if the benchmarks can link to LIBLINEAR.])
     LIBLINEAR_LIBS=-llinear])
AC_SUBST([LIBLINEAR_LIBS])
])
