/* Keeping some of a matrix's entries. */
#ifndef SPGI_FILTER_H
#define SPGI_FILTER_H

#include "matrix/matrix.h"

/* Uninitialised flags for A: of its index type, one for each entry and one to spare. */
spg_status spgi_filter_flags(const spg_matrix *A, spg_buffer **flags);

/* A new matrix, stored as A is but from base 0, of the entries whose flag is 1 rather than 0. The
 * flags are overwritten, and the call waits. */
spg_status spgi_matrix_filter(const spg_matrix *A, spg_buffer *flags, spg_matrix **kept);

#endif
