/* Directories of bounded size. */
#include "os/native.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct listing {
    const char *marker;
    spgi_listed_file *files;
    size_t count, capacity;
} listing;

/* Lists what memory allows. */
static void add_file(void *self, const spgi_listed_file *file)
{
    listing *const list = self;
    if (!strstr(file->name, list->marker))
        return;
    if (list->count == list->capacity) {
        const size_t capacity = 2 * list->capacity + 64;
        spgi_listed_file *const grown = realloc(list->files, capacity * sizeof *grown);
        if (!grown)
            return;
        list->files = grown;
        list->capacity = capacity;
    }
    list->files[list->count++] = *file;
}

static int newest_first(const void *left, const void *right)
{
    const double a = ((const spgi_listed_file *)left)->touched;
    const double b = ((const spgi_listed_file *)right)->touched;
    return (a < b) - (a > b);
}

static void remove_from(const char *directory, const char *name)
{
    char path[4096];
    if ((size_t)snprintf(path, sizeof path, "%s/%s", directory, name) < sizeof path)
        spgi_file_remove(path);
}

int64_t spgi_directory_trim(const char *path, const char *marker, int64_t limit)
{
    listing list = {.marker = marker};
    spgi_directory_list(path, add_file, &list);
    if (list.count > 0)
        qsort(list.files, list.count, sizeof *list.files, newest_first);
    int64_t total = 0;
    for (size_t i = 0; i < list.count; i++) {
        total += list.files[i].bytes;
        if (total > limit)
            remove_from(path, list.files[i].name);
    }
    free(list.files);
    return (int64_t)list.count;
}
