/* The sizes in the matrix-vector product that host and kernels must agree on. */
#ifndef SPGI_KERNELS_OPS_SPMV_SPMV_SHARED_H
#define SPGI_KERNELS_OPS_SPMV_SPMV_SHARED_H

/* Rows go through the device in slices of this many, one to each work-item of a team. */
#define SPGI_SLICE_ROWS 32

enum {
    SPGI_SHORT_ROW = 48, /* in the untuned product, one work-item sums a row up to this long */
    SPGI_LONG_ROW =
        32, /* and teams take rows in turn if all tiles have them this long on average */
    SPGI_SHAPE_SLOTS = 65536,   /* in the hash table of a stencil's shapes */
    SPGI_NO_OWNER = 0x7F7F7F7F, /* of a slot; all its bytes are alike, so that a fill sets it */
    SPGI_MIRRORED = 0x8000,     /* in a row's shape: its lower entries are read from other rows */
    SPGI_VALUE_CODES = 256,     /* a dictionary holds fewer values than this */
    SPGI_STENCIL_PACK = 8,      /* codes of values that a row of a stencil loads at once */
    SPGI_LARGEST_BLOCK = 5,     /* larger ones mostly divide into these */
    SPGI_SORTING_WINDOW = 1024, /* the most rows that are sorted together */
    SPGI_SLICE_WORDS = 4,       /* in the record of a slice */
    SPGI_RUN_WORDS = 2          /* in that of a run */
};

/* What a window of rows needs. */
enum {
    SPGI_WINDOW_SLICES,
    SPGI_WINDOW_RUNS,
    SPGI_WINDOW_COLUMNS,
    SPGI_WINDOW_PACKS,
    SPGI_WINDOW_WORDS
};

/* What the search for a stencil finds. */
enum { SPGI_STENCIL_ROWS, SPGI_STENCIL_COLUMNS, SPGI_STENCIL_WIDEST, SPGI_STENCIL_WORDS };

#endif
