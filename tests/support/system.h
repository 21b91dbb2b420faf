/* What the tests need of the system, from posix.c or windows.c. Paths are in UTF-8. */
#ifndef TESTS_SYSTEM_H
#define TESTS_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#ifdef _WIN32
enum { ON_WINDOWS = true };
#define CACHE_VARIABLE "LOCALAPPDATA"
int setenv(const char *name, const char *value, int overwrite);
int unsetenv(const char *name);
#else
enum { ON_WINDOWS = false };
#define CACHE_VARIABLE "XDG_CACHE_HOME"
#endif

FILE *open_file(const char *path, const char *mode);
void make_directory(const char *path);
void make_read_only(const char *path);
void set_modified(const char *path, int64_t seconds);

/* The bits of st_mode that give rights; -1 on Windows, which has none. */
int mode_of(const char *path);

/* Makes a new directory among the temporary files. */
void make_scratch_directory(char *path, size_t size);
void remove_tree(const char *path);

/* The pattern may have stars in its last part. The list is freed when the case ends. */
typedef struct path_list {
    int count;
    char **paths;
} path_list;

path_list files_matching(const char *pattern);

/* A path that reads a pipe with this short text in it, until the next call. */
char *pipe_holding(const char *text);

#endif
