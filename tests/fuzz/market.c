/* Matrix Market: what is read is sorted and in range, and reads back the same once saved. */
#include "fuzz/targets.h"
#include "matrix/matrix.h"

static void check_matrix(spg_context *context, const spg_matrix *A)
{
    const spgi_pattern *const pattern = spgi_pattern_of(A);
    require_canonical(A);
    spg_matrix *copy;
    REQUIRE(spg_matrix_save(A, temporary_file(1)) == SPG_OK);
    const spg_status status =
        spg_matrix_load(context, temporary_file(1), spgi_value_type(A), pattern->index_type, &copy);
    /* A symmetric file's mirror image may be too large to load as a general one. */
    if (status == SPG_ERROR_OUT_OF_MEMORY)
        return;
    REQUIRE(status == SPG_OK && spgi_pattern_of(copy)->minor == pattern->minor);
    require_equal(pattern->starts, spgi_pattern_of(copy)->starts);
    require_equal(pattern->indices, spgi_pattern_of(copy)->indices);
    require_equal(spgi_values_of(A), spgi_values_of(copy));
    spg_matrix_destroy(copy);
}

spg_status fuzz_market(const char *path)
{
    spg_context *const context = open_host_context();
    spg_matrix *A = NULL;
    spg_dense *dense = NULL;
    const spg_status status = judge(spg_matrix_load(context, path, SPG_AUTO, SPG_AUTO, &A), path);
    REQUIRE((status == SPG_OK) == (A != NULL));
    if (A)
        check_matrix(context, A);
    if (status != SPG_ERROR_PARSE)
        REQUIRE(judge(spg_dense_load(context, path, SPG_C32, &dense), path) != SPG_ERROR_PARSE ||
                !A);
    spg_matrix_destroy(A);
    spg_dense_destroy(dense);
    close_host_context(context);
    return status;
}
