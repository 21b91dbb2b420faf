/* The sizes in the matrix-vector product that host and kernels must agree on. */
#ifndef SPGI_KERNELS_OPS_SPMV_SPMV_SHARED_H
#define SPGI_KERNELS_OPS_SPMV_SPMV_SHARED_H

/* Rows go through the device in slices of this many, one to each work-item of a team. */
#define SPGI_SLICE_ROWS 32

enum {
    SPGI_SHORT_ROW = 48,      /* in the untuned product, one work-item sums a row up to this long */
    SPGI_SHAPE_SLOTS = 65536, /* in the hash table of a stencil's shapes */
    SPGI_NO_OWNER = 0x7F7F7F7F /* of a slot; all its bytes are alike, so that a fill sets it */
};

#endif
