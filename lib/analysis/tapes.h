/* Eliminations written out operation by operation, for a group to play. */
#ifndef SPGI_TAPES_H
#define SPGI_TAPES_H

#include "analysis/static_lu.h"
#include "sparsegpu/batch_shared.h"

typedef struct spgi_tape_request {
    spgi_host_rows rows;
    const int32_t *sources;   /* where each entry's value is stored */
    const spgi_static_lu *lu; /* NULL leaves the factor's two tapes empty */
} spgi_tape_request;

/* Tape t has the steps from steps[t] up to steps[t + 1], and step s the operations from steps[2s]
 * up to steps[2s + 2], with its chains up to steps[2s + 1]. `steps` ends in zeros, which the device
 * reads ahead. */
typedef struct spgi_tapes {
    uint64_t *operations;
    int32_t *steps;
    int64_t word_count, step_count; /* the arrays' lengths */
    int32_t words;                  /* for each operation: 1 if there are no chains */
    int64_t mean_step;              /* in operations, on the factor's two tapes */
} spgi_tapes;

spg_status spgi_write_tapes(const spgi_job *job, const spgi_tape_request *request,
                            spgi_tapes *tapes);

/* Where a factor keeps entry (i, j), in the pivots' order: the diagonal first, and then the rows.
 */
int32_t spgi_factor_place(const spgi_static_lu *lu, int32_t i, int32_t j);

#endif
