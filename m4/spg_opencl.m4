AC_DEFUN([SPG_WITH_OPENCL], [
SPG_FEATURE([opencl],
    [AS_HELP_STRING([--with-opencl], [use OpenCL, through the ICD loader])],
    [SPG_CHECK_LIBRARY([CL/cl.h], [OpenCL], [clCreateContext],
        [have_opencl=yes LIBS="-lOpenCL $LIBS"])],
    [the package ocl-icd-opencl-dev])
])
