/* The layout "csr": the untuned kernel, for matrices that no other layout serves. Against the
 * storage it works on a transposed copy, and so needs no atomics. "rows" is another name for it. */
#include "ops/spmv/layout.h"
#include "primitives/primitives.h"

typedef struct plain_part {
    spgi_part base;
    spg_matrix *matrix;
} plain_part;

static void dispose_part(void *self) { spgi_drop(((plain_part *)self)->matrix); }

static spg_status build_as(const spgi_layout *layout, spgi_tuning *tuning, spgi_part **part)
{
    const spgi_value_source *const source = &tuning->source;
    spg_context *const context = source->pattern->object.context;
    plain_part *const built = SPGI_NEW(plain_part, context, dispose_part);
    if (!built)
        return SPG_ERROR_OUT_OF_MEMORY;
    spg_buffer *values = source->values;
    if (source->sources)
        SPGI_TRY(spgi_buffer_new(context, values->type, values->count, &values));
    spg_matrix *matrix;
    SPGI_TRY(spgi_matrix_new(source->pattern, values, false, &matrix));
    built->matrix = spgi_keep(matrix);
    built->base.reads_stored_values = !source->sources;
    spgi_take_the_rest(tuning, &built->base, layout);
    *part = &built->base;
    return SPG_OK;
}

static spg_status build(spgi_tuning *tuning, spgi_part **part)
{
    return build_as(&spgi_plain_layout, tuning, part);
}

static spg_status build_rows(spgi_tuning *tuning, spgi_part **part)
{
    return build_as(&spgi_rows_layout, tuning, part);
}

static spg_status load(spgi_part *part, const spgi_value_source *source)
{
    spg_buffer *const copy = spgi_values_of(((plain_part *)part)->matrix);
    return part->reads_stored_values ? SPG_OK : spgi_gather(source->values, source->sources, copy);
}

static spg_status multiply(const spgi_part *part, const spgi_product *product)
{
    return spgi_csr_multiply(((const plain_part *)part)->matrix, product);
}

const spgi_layout spgi_plain_layout = {"csr", build, load, multiply};
const spgi_layout spgi_rows_layout = {"rows", build_rows, load, multiply};
