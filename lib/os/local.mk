library_sources += lib/os/directory.c
library_sources += lib/os/draft.c
library_sources += lib/os/files.c
library_sources += lib/os/locale.c
library_sources += lib/os/mutex.c
library_sources += lib/os/names.h
library_sources += lib/os/native.h
library_sources += lib/os/os.h
library_sources += lib/os/signals.h
library_sources += lib/os/thread.c
library_sources += lib/os/thread.h
library_sources += lib/os/workers.c
library_sources += lib/os/workers.h

# The command's share, which the library does not export.
noinst_LTLIBRARIES += lib/os/libcommand.la
lib_os_libcommand_la_SOURCES = lib/os/command.h

if WINDOWS
library_sources += lib/os/windows/directory.c
library_sources += lib/os/windows/draft.c
library_sources += lib/os/windows/environment.c
library_sources += lib/os/windows/files.c
library_sources += lib/os/windows/handles.c
library_sources += lib/os/windows/handles.h
library_sources += lib/os/windows/process.c
library_sources += lib/os/windows/wide.c
library_sources += lib/os/windows/wide.h
lib_os_libcommand_la_SOURCES += lib/os/windows/command.c lib/os/windows/wide.c
else
library_sources += lib/os/posix/directory.c
library_sources += lib/os/posix/draft.c
library_sources += lib/os/posix/files.c
library_sources += lib/os/posix/fork.c
library_sources += lib/os/posix/libraries.c
library_sources += lib/os/posix/pages.c
library_sources += lib/os/posix/process.c
library_sources += lib/os/posix/signals.c
library_sources += lib/os/posix/threads.c
lib_os_libcommand_la_SOURCES += lib/os/posix/command.c
endif
