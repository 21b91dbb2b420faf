/* What a handle holds or does, as a list of numbers. Nothing here keeps host memory. */
#ifndef TESTS_CALLS_SNAPSHOT_H
#define TESTS_CALLS_SNAPSHOT_H

#include "support/harness.h"

typedef struct snapshot {
    int count;
    double numbers[1024];
} snapshot;

void add_handle(snapshot *to, void *handle);
void add_bytes(snapshot *to, const void *bytes, size_t size);
bool are_close(const snapshot *a, const snapshot *b, double tolerance);

#endif
