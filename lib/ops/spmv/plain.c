/* The layout "csr": the untuned kernel, for matrices that no other layout serves. Against the
 * storage it works on a transposed copy, and so needs no atomics. */
#include "ops/spmv/layout.h"
#include "primitives/primitives.h"

spg_status spgi_csr_part_fill(const spgi_tuning *tuning, spgi_csr_part *part)
{
    spg_buffer *values = tuning->values;
    if (!values)
        SPGI_TRY(spgi_buffer_new(part->base.object.context, tuning->value_type,
                                 tuning->pattern->nnz, &values));
    spg_matrix *matrix;
    SPGI_TRY(spgi_matrix_new(tuning->pattern, values, false, &matrix));
    part->matrix = spgi_keep(matrix);
    part->base.reads_stored_values = tuning->values != NULL;
    return SPG_OK;
}

spg_status spgi_csr_part_load(spgi_part *part, const spgi_value_source *source)
{
    spg_buffer *const copy = spgi_values_of(((spgi_csr_part *)part)->matrix);
    return part->reads_stored_values ? SPG_OK : spgi_gather(source->values, source->sources, copy);
}

static void dispose_part(void *self) { spgi_drop(((spgi_csr_part *)self)->matrix); }

static spg_status build(spgi_tuning *tuning, spgi_part **part)
{
    spgi_csr_part *const built =
        SPGI_NEW(spgi_csr_part, tuning->pattern->object.context, dispose_part);
    if (!built)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(spgi_csr_part_fill(tuning, built));
    spgi_take_the_rest(tuning, &built->base, &spgi_plain_layout);
    *part = &built->base;
    return SPG_OK;
}

static spg_status multiply(const spgi_part *part, const spgi_product *product)
{
    return spgi_csr_multiply(((const spgi_csr_part *)part)->matrix, product);
}

const spgi_layout spgi_plain_layout = {"csr", build, spgi_csr_part_load, multiply};
