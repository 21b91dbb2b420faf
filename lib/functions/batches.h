/* Reading many functions on all the host's cores. */
#ifndef SPGI_BATCHES_H
#define SPGI_BATCHES_H

#include "functions/terms.h"

/* A batch with this much text keeps every core busy. */
enum { SPGI_BATCH_BYTES = 8 << 20 };

typedef struct spgi_batch_reader spgi_batch_reader;

/* The scope owns the result, and its threads. */
spg_status spgi_batch_reader_new(spgi_store *store, spgi_sums *sums, spgi_batch_reader **result);

/* The first fault of a batch: the number of its text there, and the place in that, from 1. */
typedef struct spgi_text_place {
    int64_t text, line, column;
} spgi_text_place;

/* Adds a function for each text, just as reading them one by one would. */
spg_status spgi_read_batch(spgi_batch_reader *batches, const char *const *texts, int64_t count,
                           spgi_text_place *fault);

#endif
