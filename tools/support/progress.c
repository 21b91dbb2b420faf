/* The line of progress on a terminal. A thread redraws it with the time that has passed, so that it
 * keeps moving while the program waits for a long call. */
#include "program.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct {
    char text[70]; /* empty if there is none; a line that wraps could not be redrawn */
    double since;
    bool drawn;
    bool ticking;
} progress;

static void erase(void)
{
    if (progress.drawn)
        fputs("\r\033[K", stderr);
    progress.drawn = false;
}

static void draw(void)
{
    if (!*progress.text)
        return;
    fprintf(stderr, "\r\033[K%.1f s: %s", seconds_now() - progress.since, progress.text);
    progress.drawn = true;
}

static void *tick(void *unused)
{
    const struct timespec pause = {.tv_nsec = 200000000};
    for (;;) {
        nanosleep(&pause, NULL);
        pthread_mutex_lock(&lock);
        draw();
        pthread_mutex_unlock(&lock);
    }
    return unused;
}

void show_progress(const char *format, ...)
{
    if (!isatty(STDERR_FILENO))
        return;
    pthread_mutex_lock(&lock);
    const bool starts = !*progress.text;
    *progress.text = '\0';
    if (format) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(progress.text, sizeof progress.text, format, arguments);
        va_end(arguments);
    } else {
        erase();
    }
    if (format && starts) {
        pthread_t thread;
        progress.since = seconds_now();
        if (!progress.ticking && pthread_create(&thread, NULL, tick, NULL) == 0)
            progress.ticking = pthread_detach(thread) == 0;
        draw();
    }
    pthread_mutex_unlock(&lock);
}

void print_note(const char *format, ...)
{
    pthread_mutex_lock(&lock);
    erase();
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    pthread_mutex_unlock(&lock);
}
