petsc_cppflags = $(mpi_cppflags) $(PETSC_CPPFLAGS)

if HAVE_PETSC
lib_LTLIBRARIES += libsparsegpu-petsc.la
endif
libsparsegpu_petsc_la_SOURCES = bindings/petsc/factor.c bindings/petsc/multigrid.c \
	bindings/petsc/plugin.c bindings/petsc/plugin.h bindings/petsc/transfer.c
libsparsegpu_petsc_la_CPPFLAGS = $(petsc_cppflags)
libsparsegpu_petsc_la_LIBADD = $(mpi_ldadd) $(PETSC_LIBS)
libsparsegpu_petsc_la_LDFLAGS = -module -shared -avoid-version -no-undefined
