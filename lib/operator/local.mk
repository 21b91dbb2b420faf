library_sources += lib/operator/operator.c
library_sources += lib/operator/operator.h
library_sources += lib/operator/properties.c
library_sources += lib/operator/properties.h
library_sources += lib/operator/reduction.c
library_sources += lib/operator/reduction.h
library_sources += lib/operator/scaled.c
library_sources += lib/operator/scaled.h
