/* What posix/ and windows/ each give to the files beside this one, which serve both. */
#ifndef SPGI_NATIVE_H
#define SPGI_NATIVE_H

#include "os/os.h"

typedef struct spgi_listed_file {
    char name[256];
    int64_t bytes;
    double touched; /* seconds since any fixed time */
} spgi_listed_file;

typedef void spgi_file_visitor(void *user, const spgi_listed_file *file);
void spgi_directory_list(const char *path, spgi_file_visitor *visit, void *user);

int32_t spgi_file_replace(const char *from, const char *to);
void spgi_file_remove(const char *path);

/* Lets the draft of a file outlast its descriptor, under the name `temporary`. */
int32_t spgi_draft_keep(spgi_draft *draft);

/* pthread_create, for a thread that takes none of the program's signals. */
bool spgi_thread_create(pthread_t *thread, const pthread_attr_t *attributes,
                        void *(*function)(void *), void *argument);

#endif
