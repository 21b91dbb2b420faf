/* The rows of a product that are too small to share among a team. */
#include "ops/spgemm/spgemm.h"

#define SOURCE "ops/spgemm/merged.cl"

spg_status spgi_spgemm_by_merging(spgi_spgemm *product, spgi_pass pass, const spg_buffer *rows)
{
    spgi_kernel kernel = {SOURCE, "merge_columns", .index_type = rows->type};
    if (pass != SPGI_SUMMING)
        return SPGI_LAUNCH(product->context, &kernel, rows->count, spgi_in_pattern(product->a),
                           spgi_in_pattern(product->b), spg_in_buffer(rows),
                           spg_arg_index(rows->count), spg_inout_buffer(product->starts),
                           spgi_inout_optional(product->indices, rows->type));
    kernel.function = "merge_values";
    kernel.value_type = spgi_value_type(&product->result);
    return SPGI_LAUNCH(product->context, &kernel, rows->count, spg_arg_value(product->alpha),
                       spg_arg_i32(product->left.conjugate), spg_in_matrix(&product->left.csr),
                       spg_arg_i32(product->right.conjugate), spg_in_matrix(&product->right.csr),
                       spg_in_buffer(rows), spg_arg_index(rows->count),
                       spgi_in_pattern(spgi_pattern_of(&product->result)),
                       spg_inout_buffer(spgi_values_of(&product->result)));
}
