/* The layout "csr": the untuned kernel on a CSR copy. It serves products against the storage, where
 * it needs no atomics. Along the storage the stored arrays are the same thing, so it has no use. */
#include "ops/spmv/layout.h"
#include "primitives/primitives.h"

typedef struct plain_part {
    spgi_part base;
    spg_matrix *copy;
} plain_part;

static void dispose_part(void *self) { spgi_drop(((plain_part *)self)->copy); }

static spg_status build(spgi_tuning *tuning, spgi_part **part)
{
    spg_context *const context = tuning->pattern->object.context;
    SPGI_NEW(plain_part, built, context, dispose_part);
    spg_buffer *values;
    spg_matrix *copy;
    SPGI_TRY(spgi_buffer_new(context, tuning->value_type, tuning->pattern->nnz, &values));
    SPGI_TRY(spgi_matrix_new(tuning->pattern, values, false, &copy));
    built->copy = spgi_keep(copy);
    spgi_take_the_rest(tuning, &built->base, &spgi_plain_layout);
    *part = &built->base;
    return SPG_OK;
}

static spg_status load(spgi_part *part, const spgi_value_source *source)
{
    return spgi_gather(source->values, source->sources, spgi_values_of(((plain_part *)part)->copy));
}

static spg_status multiply(const spgi_part *part, const spgi_product *product)
{
    return spgi_csr_multiply(((const plain_part *)part)->copy, product);
}

const spgi_layout spgi_plain_layout = {"csr", build, load, multiply};
