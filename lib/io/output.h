/* Writing a text file that appears whole or not at all; gzip'd if its name ends in ".gz". */
#ifndef SPGI_OUTPUT_H
#define SPGI_OUTPUT_H

#include "core/object.h"

typedef struct spgi_output spgi_output;

/* "-" is standard output. The scope owns the result, and abandons it unless it is committed. */
spg_status spgi_output_open(const char *path, spgi_output **output);

/* Add to this text, and call spgi_output_pass now and then so that it stays short. */
spgi_text *spgi_output_text(spgi_output *output);
spg_status spgi_output_pass(spgi_output *output);
spg_status spgi_output_commit(spgi_output *output);

#endif
