library_sources += lib/os/directory.c
library_sources += lib/os/files.c
library_sources += lib/os/os.h
library_sources += lib/os/process.c
