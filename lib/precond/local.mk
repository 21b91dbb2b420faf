library_sources += lib/precond/incomplete.c
library_sources += lib/precond/jacobi.c
library_sources += lib/precond/kinds.c
library_sources += lib/precond/precond.h
