/* Matrices and sparse vectors as launch arguments. */
#include "jit/binding.h"
#include "matrix/matrix.h"
#include "matrix/sparse_vector.h"

static spg_status bind_arrays(spgi_binding *binding, const spgi_pattern *pattern,
                              const spg_buffer *values, bool by_columns, bool writable)
{
    static const char *const constructors[2][2] = {{"spg_make_csr_in", "spg_make_csr_inout"},
                                                   {"spg_make_csc_in", "spg_make_csc_inout"}};
    spgi_bind_view_begin(binding, constructors[by_columns][writable]);
    SPGI_TRY(spgi_bind_buffer(binding, pattern->starts, false));
    SPGI_TRY(spgi_bind_buffer(binding, pattern->indices, false));
    if (values)
        SPGI_TRY(spgi_bind_buffer(binding, values, writable));
    else
        spgi_bind_null(binding, binding->value_type, false);
    SPGI_TRY(spgi_bind_index(binding, by_columns ? pattern->minor : pattern->major));
    SPGI_TRY(spgi_bind_index(binding, by_columns ? pattern->major : pattern->minor));
    SPGI_TRY(spgi_bind_index(binding, pattern->nnz));
    binding->most_entries = spgi_max(binding->most_entries, pattern->nnz);
    spgi_bind_literal(binding, pattern->base);
    spgi_bind_view_end(binding);
    spgi_bind_watch(binding, writable ? SPGI_REPORTING : SPGI_CHECKED);
    return SPG_OK;
}

static spg_status bind_matrix(spgi_binding *binding, const spg_arg *arg)
{
    const spg_matrix *const A = arg->object;
    SPGI_TRY(spgi_check_member(binding->context, A, "the matrix"));
    SPGI_TRY(spgi_bind_check_types(binding, "the matrix", spgi_value_type(A), spgi_index_type(A)));
    return bind_arrays(binding, spgi_pattern_of(A), spgi_values_of(A), A->by_columns,
                       arg->writable);
}

static spg_status bind_pattern(spgi_binding *binding, const spg_arg *arg)
{
    return bind_arrays(binding, arg->object, NULL, false, false);
}

static spg_status bind_sparse_vector(spgi_binding *binding, const spg_arg *arg)
{
    const spg_sparse_vector *const x = arg->object;
    SPGI_TRY(spgi_check_member(binding->context, x, "the sparse vector"));
    SPGI_TRY(
        spgi_bind_check_types(binding, "the sparse vector", x->values->type, x->indices->type));
    spgi_bind_view_begin(binding, arg->writable ? "spg_make_sparse_vector_inout"
                                                : "spg_make_sparse_vector_in");
    SPGI_TRY(spgi_bind_buffer(binding, x->indices, false));
    SPGI_TRY(spgi_bind_buffer(binding, x->values, arg->writable));
    SPGI_TRY(spgi_bind_index(binding, x->length));
    SPGI_TRY(spgi_bind_index(binding, x->indices->count));
    binding->most_entries = spgi_max(binding->most_entries, x->indices->count);
    spgi_bind_literal(binding, x->base);
    spgi_bind_view_end(binding);
    spgi_bind_watch(binding, arg->writable ? SPGI_REPORTING : SPGI_CHECKED);
    return SPG_OK;
}

static const spgi_arg_kind sparse_vector_kind = {bind_sparse_vector};
static const spgi_arg_kind matrix_kind = {bind_matrix};
static const spgi_arg_kind pattern_kind = {bind_pattern};

spg_arg spg_in_matrix(const spg_matrix *matrix)
{
    return (spg_arg){.tag = &matrix_kind, .object = matrix};
}

spg_arg spg_inout_matrix(spg_matrix *matrix)
{
    return (spg_arg){.tag = &matrix_kind, .object = matrix, .writable = 1};
}

spg_arg spgi_in_pattern(const spgi_pattern *pattern)
{
    return (spg_arg){.tag = &pattern_kind, .object = pattern};
}

spg_arg spg_in_sparse_vector(const spg_sparse_vector *vector)
{
    return (spg_arg){.tag = &sparse_vector_kind, .object = vector};
}

spg_arg spg_inout_sparse_vector(spg_sparse_vector *vector)
{
    return (spg_arg){.tag = &sparse_vector_kind, .object = vector, .writable = 1};
}
