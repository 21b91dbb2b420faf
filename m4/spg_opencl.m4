AC_DEFUN([SPG_WITH_OPENCL], [
SPG_FEATURE([opencl],
    [AS_HELP_STRING([--with-opencl], [use OpenCL, through the ICD loader])],
    [AS_IF([test "$spg_system" = macos], [SPG_OPENCL_FRAMEWORK], [
        AS_IF([test "$spg_system$cross_compiling" = windowsyes && test -f /usr/include/CL/cl.h],
            [SPG_OPENCL_FOR_MINGW])
        SPG_CHECK_LIBRARY([CL/cl.h], [OpenCL], [clCreateContext],
            [have_opencl=yes LIBS="-lOpenCL $LIBS"])])],
    [the package ocl-icd-opencl-dev])
])

AC_DEFUN([SPG_OPENCL_FRAMEWORK], [
AC_DEFINE([CL_SILENCE_DEPRECATION], [1], [Apple marks all of OpenCL as deprecated.])
AC_CHECK_HEADER([OpenCL/cl.h], [have_opencl=yes LIBS="-framework OpenCL $LIBS"], [],
    [AC_INCLUDES_DEFAULT])
])

dnl Debian has no OpenCL for MinGW. Khronos' headers serve every system, though, and an import library
dnl is only a list of their names. Folders that the user names come before this one.
AC_DEFUN([SPG_OPENCL_FOR_MINGW], [
AS_MKDIR_P([mingw-opencl])
ln -sfn /usr/include/CL mingw-opencl/CL
{ echo EXPORTS; sed -n 's/^\(cl[[A-Z]][[A-Za-z0-9]]*\) *(.*/\1/p' /usr/include/CL/cl.h; } >mingw-opencl/OpenCL.def
$DLLTOOL -d mingw-opencl/OpenCL.def -D OpenCL.dll -l mingw-opencl/libOpenCL.dll.a
CPPFLAGS="$CPPFLAGS -isystem $PWD/mingw-opencl"
LDFLAGS="$LDFLAGS -L$PWD/mingw-opencl"
])
