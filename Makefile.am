# Each folder lists its own files in a local.mk, by adding to the variables that start empty here.
ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -include config.h -I$(srcdir)/lib -I$(srcdir)/backends -I$(srcdir)/tests \
	-I$(srcdir)/kernels $(CUDA_CPPFLAGS)
AM_CFLAGS = -std=c11 -fvisibility=hidden -Wall -Wextra -Wconversion -Wshadow \
	-Wstrict-prototypes -Wmissing-prototypes -Wvla $(SYSTEM_CFLAGS) $(WERROR)

library_sources =
api_headers =
device_headers =
kernel_sources =
test_programs =
test_scripts =
example_programs =
mpi_programs =
bench_programs =
bin_PROGRAMS =
lib_LTLIBRARIES = libsparsegpu.la
noinst_LTLIBRARIES = libinternal.la
pkgconfig_DATA = sparsegpu.pc
check_PROGRAMS = $(test_programs) $(example_programs) $(mpi_programs)
EXTRA_PROGRAMS = $(bench_programs)
EXTRA_DIST = LICENSE README.md docs quickstart build-aux/embed-kernels $(kernel_sources)
CLEANFILES = $(bench_programs) embedded_kernels.c

include lib/local.mk
include lib/os/local.mk
include lib/core/local.mk
include lib/jit/local.mk
include lib/primitives/local.mk
include lib/matrix/local.mk
include lib/ops/local.mk
include lib/io/local.mk
include lib/analysis/local.mk
include lib/distributed/local.mk
include lib/operator/local.mk
include lib/factor/local.mk
include lib/precond/local.mk
include lib/krylov/local.mk
include lib/solve/local.mk
include lib/batch/local.mk
include lib/functions/local.mk
include lib/learn/local.mk
include backends/local.mk
include kernels/local.mk
include mpi/local.mk
include tools/local.mk
include examples/local.mk
include bindings/local.mk
include bindings/petsc/local.mk
include bench/local.mk
include tests/local.mk

# Tests link to the same objects before the internal symbols are hidden.
libinternal_la_SOURCES = $(library_sources)
nodist_libinternal_la_SOURCES = embedded_kernels.c

libsparsegpu_la_SOURCES =
libsparsegpu_la_LIBADD = libinternal.la
libsparsegpu_la_LDFLAGS = -version-info $(ABI_VERSION) -no-undefined -export-symbols-regex '^spg_'

apidir = $(includedir)/sparsegpu/api
api_HEADERS = $(api_headers)
devicedir = $(includedir)/sparsegpu
device_HEADERS = $(device_headers)
pkgconfigdir = $(libdir)/pkgconfig
cmakedir = $(libdir)/cmake/sparsegpu
cmake_DATA = cmake/sparsegpuConfig.cmake cmake/sparsegpuConfigVersion.cmake
dist_man1_MANS = man/sparsegpu.1

embedded_kernels.c: $(device_headers) $(kernel_sources) build-aux/embed-kernels Makefile
	$(AM_V_GEN)$(SHELL) $(srcdir)/build-aux/embed-kernels $(srcdir) \
		$(device_headers) $(kernel_sources) >$@.tmp && mv $@.tmp $@

distclean-local:
	rm -rf mingw-opencl

# Builds the examples against what `make install` has put in the prefix.
installcheck-local:
	@$(AM_TESTS_ENVIRONMENT) $(SHELL) $(srcdir)/tests/install.sh --installed | \
		$(AWK) '{ print } /^not ok/ { failed = 1 } /^1\.\./ { ended = 1 } END { exit failed || !ended }'
