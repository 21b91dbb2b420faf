AC_DEFUN([SPG_WITH_CLBLAST], [
SPG_FEATURE([clblast],
    [AS_HELP_STRING([--with-clblast], [use CLBlast for dense products on OpenCL])],
    [AS_IF([test "$have_opencl" = yes],
        [SPG_CHECK_LIBRARY([clblast_c.h], [clblast], [CLBlastSgemm],
            [have_clblast=yes LIBS="-lclblast $LIBS"])])],
    [the package libclblast-dev, and leave OpenCL on])
])
