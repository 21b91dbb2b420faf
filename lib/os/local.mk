library_sources += lib/os/directory.c
library_sources += lib/os/files.c
library_sources += lib/os/os.h
library_sources += lib/os/process.c
library_sources += lib/os/signals.c
library_sources += lib/os/signals.h
library_sources += lib/os/pages.c
