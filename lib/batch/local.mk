library_sources += lib/batch/analyse.c
library_sources += lib/batch/batch.c
library_sources += lib/batch/batch.h
library_sources += lib/batch/solve.c
