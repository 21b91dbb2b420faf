library_sources += lib/solve/cg.c
library_sources += lib/solve/jacobi.c
library_sources += lib/solve/operator.c
library_sources += lib/solve/operator.h
library_sources += lib/solve/solver.c
library_sources += lib/solve/solver.h
