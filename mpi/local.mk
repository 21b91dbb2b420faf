# What is built on MPI sets NAME_CPPFLAGS = $(mpi_cppflags), and a program NAME_LDADD = $(mpi_ldadd).
mpi_cppflags = $(AM_CPPFLAGS) -I$(srcdir)/mpi $(MPI_CPPFLAGS)
mpi_ldadd = libsparsegpu-mpi.la libsparsegpu.la $(MPI_LIBS)

if HAVE_MPI
lib_LTLIBRARIES += libsparsegpu-mpi.la
include_HEADERS += mpi/sparsegpu_mpi.h
pkgconfig_DATA += mpi/sparsegpu-mpi.pc
endif
libsparsegpu_mpi_la_SOURCES = mpi/transport.c
libsparsegpu_mpi_la_CPPFLAGS = $(mpi_cppflags)
libsparsegpu_mpi_la_LIBADD = libsparsegpu.la $(MPI_LIBS)
libsparsegpu_mpi_la_LDFLAGS = -version-info $(ABI_VERSION) -no-undefined
