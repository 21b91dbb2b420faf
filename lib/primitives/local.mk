library_sources += lib/primitives/elementwise.c
library_sources += lib/primitives/gather.c
library_sources += lib/primitives/primitives.h
library_sources += lib/primitives/reduce.c
library_sources += lib/primitives/scan.c
library_sources += lib/primitives/segments.c
library_sources += lib/primitives/segments.h
library_sources += lib/primitives/sort.c
