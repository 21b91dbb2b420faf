library_sources += lib/solve/automatic.c
library_sources += lib/solve/solver.c
library_sources += lib/solve/solver.h
