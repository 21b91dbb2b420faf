/* Turning the text of one function into terms. Any thread may do it, with a reader of its own. */
#ifndef SPGI_READER_H
#define SPGI_READER_H

#include "functions/terms.h"

typedef struct spgi_reader spgi_reader;

/* The scope owns the reader. */
spg_status spgi_reader_new(spgi_store *store, spgi_sums *sums, spgi_reader **result);

/* Adds a function. On failure, `*where` is the place in `text` that the message is about. */
spg_status spgi_read_function(spgi_reader *r, const char *text, const char **where);

/* Empties its store and its sums. */
void spgi_reader_restart(spgi_reader *r);

#endif
