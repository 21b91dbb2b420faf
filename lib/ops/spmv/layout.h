/* Tuned layouts. Tuning offers the rows to each layout in turn; a layout takes those that it
 * serves well, as one part of the result, and leaves the others to the next. */
#ifndef SPGI_LAYOUT_H
#define SPGI_LAYOUT_H

#include "ops/spmv/spmv.h"
#include "ops/spmv/spmv_shared.h"

typedef struct spgi_tuning {
    const spgi_pattern *pattern; /* of the matrix that the product applies */
    spg_type value_type;
    spg_buffer *values; /* the stored ones if they are in the order of `pattern`, or else NULL */
    bool forced;        /* take every row possible, whether or not it pays */
    spg_buffer *taken;  /* u16 for each row, nonzero once a part has it; NULL while none has */
    int64_t rows_left;
    int64_t entries_left;
    void *shared; /* an object that one layout built and the next can use; tuning drops it */
} spgi_tuning;

/* Where values come from: entry k is values[sources[k]], or values[k] if `sources` is NULL. */
typedef struct spgi_value_source {
    const spgi_pattern *pattern; /* only its starts and sizes are to be read */
    const spg_buffer *values;
    const spg_buffer *sources;
} spgi_value_source;

/* The first member of each layout's own struct. */
typedef struct spgi_part {
    spgi_object object;
    const struct spgi_layout *layout;
    int64_t entries;
    bool reads_stored_values; /* and so is never stale */
} spgi_part;

typedef struct spgi_layout {
    const char *name;
    /* Makes a part without its values and updates `tuning`, or declines and leaves `*part` NULL. */
    spg_status (*build)(spgi_tuning *tuning, spgi_part **part);
    spg_status (*load)(spgi_part *part, const spgi_value_source *source);
    /* Writes the elements of y that are the part's rows, and no others. */
    spg_status (*multiply)(const spgi_part *part, const spgi_product *product);
} spgi_layout;

extern const spgi_layout spgi_stencil_layout, spgi_cached_layout, spgi_sliced_layout,
    spgi_rows_layout, spgi_plain_layout;

/* The first member of a part that is a whole matrix in CSR; plain.c makes and loads it. */
typedef struct spgi_csr_part {
    spgi_part base;
    spg_matrix *matrix;
} spgi_csr_part;

spg_status spgi_csr_part_fill(const spgi_tuning *tuning, spgi_csr_part *part);
spg_status spgi_csr_part_load(spgi_part *part, const spgi_value_source *source);

/* Takes every row that is left, as the layouts that come last do. */
static inline void spgi_take_the_rest(spgi_tuning *tuning, spgi_part *part,
                                      const spgi_layout *layout)
{
    part->layout = layout;
    part->entries = tuning->entries_left;
    tuning->rows_left = 0;
    tuning->entries_left = 0;
}

#endif
