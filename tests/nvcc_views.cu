/* Views in __global__ kernels. Exits with 77 where there is no CUDA device. */
#include <sparsegpu/nvcc.h>

#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, __LINE__)
#define OK(call) CHECK((call) == SPG_OK)

static void check(bool holds, int line)
{
    if (holds)
        return;
    printf("line %d: %s\n", line, spg_last_error());
    exit(EXIT_FAILURE);
}

/* The entry (i, i + 1) of an n × (n + 1) matrix is i, and (i, 0) is 1. */
__global__ void build(spg_builder_inout B)
{
    const spg_i64 i = spg_global_id();
    if (i >= spg_rows(B))
        return;
    spg_append(B, i, i + 1, spg_from_real((spg_real)i));
    spg_append(B, i, 0, spg_one());
}

__global__ void multiply(spg_csr_in A, spg_vector_in x, spg_sparse_vector_in s, spg_dense_inout Y)
{
    SPG_DECLARE_TEAM(team);
    const spg_i64 i = spg_team_id();
    const spg_line row = spg_row_line_if(A, i, i < spg_rows(A));
    const spg_value sum = spg_team_line_dot(team, row, x);
    if (i < spg_rows(A) && spg_team_lane() == 0) {
        SPG_AT2(Y, i, 0) = sum;
        SPG_AT2(Y, i, 1) = spg_get_at(s, i);
    }
}

__global__ void write_absent(spg_csc_inout T) { spg_set(T, 1, 5, spg_one()); }

enum { N = 1000, PARTS = 1 + SPG_COMPLEX };

static spg_matrix *built_matrix(spg_context *context, cudaStream_t stream)
{
    spg_builder *builder;
    spg_builder_inout B;
    spg_matrix *A;
    OK(spg_builder_create(context, SPG_VALUE_TYPE, SPG_INDEX_TYPE, N, N + 1, 2 * N, &builder));
    OK(spg_cuda_view(context, spg_inout_builder(builder), &B));
    build<<<(N + 95) / 96, 96, 0, stream>>>(B);
    OK(spg_builder_finish(builder, SPG_CSR, &A));
    OK(spg_builder_destroy(builder));
    return A;
}

static void check_product(spg_context *context, cudaStream_t stream, const spg_matrix *A)
{
    const spg_index position = 7;
    const spg_real five[2] = {5, 0};
    spg_vector *x;
    spg_sparse_vector *s;
    spg_dense *Y;
    OK(spg_vector_create(context, SPG_VALUE_TYPE, N + 1, NULL, &x));
    OK(spg_fill(spg_scalar_real(2), x));
    OK(spg_sparse_vector_create(context, SPG_VALUE_TYPE, SPG_INDEX_TYPE, 0, N, 1, &position, five,
                                &s));
    OK(spg_dense_create(context, SPG_VALUE_TYPE, N, 2, SPG_ROW_MAJOR, NULL, &Y));
    spg_csr_in A_view;
    spg_vector_in x_view;
    spg_sparse_vector_in s_view;
    spg_dense_inout Y_view;
    OK(spg_cuda_view(context, spg_in_matrix(A), &A_view));
    OK(spg_cuda_view(context, spg_in_vector(x), &x_view));
    OK(spg_cuda_view(context, spg_in_sparse_vector(s), &s_view));
    OK(spg_cuda_view(context, spg_inout_dense(Y), &Y_view));
    multiply<<<N / SPG_TEAMS_PER_GROUP + 1, SPG_GROUP_SIZE, 0, stream>>>(A_view, x_view, s_view,
                                                                         Y_view);
    static spg_real host[N][2][PARTS];
    OK(spg_dense_download(Y, host));
    for (int i = 0; i < N; i++)
        CHECK(host[i][0][0] == 2 * i + 2 && host[i][1][0] == (i == position ? 5 : 0));
    spg_vector_destroy(x), spg_sparse_vector_destroy(s), spg_dense_destroy(Y);
}

static void check_errors(spg_context *context, cudaStream_t stream, spg_matrix *A)
{
    spg_matrix *T;
    spg_csc_inout view;
    OK(spg_matrix_transpose_view(A, &T));
    CHECK(spg_cuda_view(context, spg_inout_matrix(A), &view) == SPG_ERROR_INVALID_ARGUMENT);
    CHECK(strstr(spg_last_error(), "an spg_csr_inout, not an spg_csc_inout"));
    CHECK(spg_cuda_view(context, spg_arg_i32(1), &view) == SPG_ERROR_INVALID_ARGUMENT);
    OK(spg_cuda_view(context, spg_inout_matrix(T), &view));
    write_absent<<<1, 1, 0, stream>>>(view);
    CHECK(spg_context_finish(context) == SPG_ERROR_OUT_OF_RANGE);
    CHECK(strstr(spg_last_error(), "no entry at (1, 5)"));
    spg_matrix_destroy(T);
}

int main()
{
    spg_context *context;
    cudaStream_t stream;
    if (spg_context_create("cuda:0", NULL, &context) != SPG_OK) {
        puts("there is no CUDA device");
        return 77;
    }
    OK(spg_cuda_get_stream(context, &stream));
    spg_matrix *const A = built_matrix(context, stream);
    check_product(context, stream, A);
    check_errors(context, stream, A);
    spg_matrix_destroy(A), spg_context_destroy(context);
    return cudaGetLastError() != cudaSuccess;
}
