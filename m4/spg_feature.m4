dnl SPG_CHECK_LIBRARY(HEADER, LIBRARY, FUNCTION, IF-FOUND, IF-NOT)
AC_DEFUN([SPG_CHECK_LIBRARY], [
spg_found=no
AC_CHECK_HEADER([$1], [AC_CHECK_LIB([$2], [$3], [spg_found=yes])], [], [AC_INCLUDES_DEFAULT])
AS_IF([test "$spg_found" = yes], [$4], [$5])
])

dnl SPG_FEATURE(name, HELP, PROBE, WHAT-TO-INSTALL)
dnl Adds --with-name. PROBE sets have_name=yes if the feature is there. It is used if found, unless
dnl --without-name is given; configure stops if it was asked for and is missing.
AC_DEFUN([SPG_FEATURE], [
AC_ARG_WITH([$1], [$2], [], [with_$1=check])
have_$1=no
AS_IF([test "$with_$1" != no], [$3])
AS_IF([test "$have_$1" = yes],
    [AC_DEFINE([HAVE_]m4_toupper([$1]), [1], [Define if $1 is used.])],
    [test "$with_$1" != no && test "$with_$1" != check],
    [AC_MSG_ERROR([--with-$1 was given, but it is missing: install $4])])
AM_CONDITIONAL([HAVE_]m4_toupper([$1]), [test "$have_$1" = yes])
])
