/* Tuned layouts. Tuning offers the rows to each layout in turn; a layout takes those that it
 * serves well, as one part of the result, and leaves the others to the next. */
#ifndef SPGI_LAYOUT_H
#define SPGI_LAYOUT_H

#include "ops/spmv/spmv.h"
#include "ops/spmv/spmv_shared.h"
#include "ops/spmv/values.h"

typedef struct spgi_tuning {
    spgi_value_source source;    /* the matrix that the product applies */
    spgi_dictionary *dictionary; /* NULL if its values are many */
    int64_t products;            /* that the caller says will follow */
    bool forced;                 /* take every row possible, whether or not it pays */
    spg_buffer *taken; /* u16 for each row, nonzero once a part has it; NULL while none has */
    int64_t rows_left;
    int64_t entries_left;
    void *shared; /* an object that one layout built and the next can use; tuning drops it */
} spgi_tuning;

/* The entries that are left for each of the device's units, by which sizes are judged. */
static inline int64_t spgi_share_left(const spgi_tuning *tuning)
{
    return tuning->entries_left / tuning->source.pattern->object.context->info.compute_units;
}

static inline bool spgi_values_stay_cached(const spgi_tuning *tuning)
{
    const spg_buffer *const values = tuning->source.values;
    return spgi_stays_cached(values->object.context, values->count * spg_type_size(values->type));
}

/* The first member of each layout's own struct. */
typedef struct spgi_part {
    spgi_object object;
    const struct spgi_layout *layout;
    int64_t entries;
    bool reads_stored_values; /* and so is never stale */
    bool reads_one_triangle;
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
    spgi_rows_layout, spgi_plain_layout, spgi_blocked_layout, spgi_regrouped_layout;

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
