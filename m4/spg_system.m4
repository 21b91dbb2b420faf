dnl Which of lib/os's folders is built, and what the system calls a shared library.
AC_DEFUN([SPG_SYSTEM], [
AC_REQUIRE([AC_CANONICAL_HOST])
spg_major=$(( ${ABI_VERSION%%:*} - ${ABI_VERSION##*:} ))
AS_CASE([$host_os],
    [mingw*], [spg_system=windows LINKED_LIBRARY=libsparsegpu.dll.a
               DLL_NAME=libsparsegpu-$spg_major.dll],
    [darwin*], [spg_system=macos LINKED_LIBRARY=libsparsegpu.dylib],
    [spg_system=posix LINKED_LIBRARY=libsparsegpu.so])
AC_SUBST([LINKED_LIBRARY])
AC_SUBST([DLL_NAME])
AM_CONDITIONAL([WINDOWS], [test "$spg_system" = windows])
AM_CONDITIONAL([MACOS], [test "$spg_system" = macos])

dnl MinGW's isnan and its kin pass a double to their float versions, in branches that are not taken.
dnl A recent clang objects to {NULL}, and to an enumerator as a constant in real arithmetic.
AS_CASE([$spg_system],
    [windows], [SYSTEM_CFLAGS=-Wno-float-conversion],
    [macos], [SYSTEM_CFLAGS="-Wno-missing-field-initializers -Wno-enum-float-conversion"])
AC_SUBST([SYSTEM_CFLAGS])

AC_DEFINE([_XOPEN_SOURCE], [700], [POSIX.1-2008 and nothing beyond it.])
AC_DEFINE([_DARWIN_C_SOURCE], [1], [macOS hides its memory, cores and file times without this.])
AC_DEFINE([_FILE_OFFSET_BITS], [64], [Large files.])
AH_BOTTOM([/* MinGW's printf is that of C99, but GCC checks formats as Microsoft's unless told. */
#if defined __MINGW32__ && !defined __clang__
#define PRINTF_STYLE gnu_printf
#else
#define PRINTF_STYLE printf
#endif])
])
