/* Finding, on the device, the first row that has each kind of fault. */
#ifndef SPGI_FAULTS_H
#define SPGI_FAULTS_H

#include "matrix/matrix.h"

/* As in faults.h of the kernels. Of two faults in one row, the earlier here is reported. */
typedef enum spgi_fault {
    SPGI_NOT_FINITE,
    SPGI_NOT_HERMITIAN,
    SPGI_NOT_POSITIVE,
    SPGI_ZERO_PIVOT,
    SPGI_WEAK_PIVOT,
    SPGI_FAULT_COUNT
} spgi_fault;

typedef struct spgi_faults {
    int64_t rows[SPGI_FAULT_COUNT]; /* -1 where no row has the fault */
} spgi_faults;

/* A buffer for kernels to note faults in, and reading it, which waits. */
spg_status spgi_faults_new(spg_context *context, spg_type index_type, spg_buffer **notes);
spg_status spgi_faults_read(const spg_buffer *notes, spgi_faults *faults);

/* Fails with the status and the message of the fault, unless `row` is -1. */
spg_status spgi_fault_check(spgi_fault fault, int64_t row);

/* Reads the notes and fails for the first row in them; `names`, if given, holds the rows' numbers
 * for the message. */
spg_status spgi_faults_check(const spg_buffer *notes, const int64_t *names);

/* Looks at the entries of A. The diagonal stands for the pivots. */
spg_status spgi_survey(const spg_matrix *A, spgi_faults *faults);

#endif
