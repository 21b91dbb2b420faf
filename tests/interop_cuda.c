/* Running on the caller's CUDA streams and memory, and in the caller's graphs. */
#include "support/programs.h"

#include "sparsegpu_cuda.h"

#include <cuda_runtime_api.h>
#include <stdlib.h>
#include <string.h>

#define CUDA(call) CHECK((call) == cudaSuccess)

/* A context of its own, since the harness's must not be left on a stream that is gone. */
static spg_context *on_new_stream(spg_context *like, cudaStream_t *stream)
{
    if (device_of(like).backend != SPG_BACKEND_CUDA)
        skip("the device is not on CUDA");
    CUDA(cudaSetDevice((int)strtol(strchr(device_of(like).id, ':') + 1, NULL, 10)));
    CUDA(cudaStreamCreateWithFlags(stream, cudaStreamNonBlocking));
    spg_context *const context = another_context(like, NULL);
    OK(spg_cuda_set_stream(context, *stream));
    return context;
}

static void leave_stream(spg_context *context, cudaStream_t stream)
{
    OK(spg_cuda_set_stream(context, NULL));
    CUDA(cudaStreamDestroy(stream));
}

static void free_and_forget(void *pointer)
{
    cudaFree(*(void **)pointer);
    *(void **)pointer = NULL;
}

static const char adding_source[] = "SPG_FUNCTION void add(spg_vector_in x, spg_vector_inout y) { "
                                    "const spg_i64 i = spg_global_id();\n"
                                    "    if (i < spg_length(y)) SPG_AT(y, i) += SPG_AT(x, i); }";

static void memory_is_shared_in_place(spg_context *like)
{
    cudaStream_t stream;
    spg_context *const context = on_new_stream(like, &stream);
    float host[] = {1, 2, 3, 4};
    void *memory;
    spg_buffer *buffer;
    spg_vector *middle;
    CUDA(cudaMalloc(&memory, sizeof host));
    CUDA(cudaMemcpyAsync(memory, host, sizeof host, cudaMemcpyHostToDevice, stream));
    OK(spg_cuda_wrap(context, SPG_F32, 4, memory, free_and_forget, &memory, &buffer));
    OK(spg_vector_from_buffer(buffer, 1, 2, &middle));
    OK(LAUNCH(make_program(context, small_types, adding_source), "add", 2, spg_in_vector(middle),
              spg_inout_vector(middle)));
    CUDA(cudaMemcpyAsync(host, memory, sizeof host, cudaMemcpyDeviceToHost, stream));
    CUDA(cudaStreamSynchronize(stream));
    CHECK(host[0] == 1 && host[1] == 4 && host[2] == 6 && host[3] == 4);
    CHECK(info_of(context).allocations == 0);

    void *exposed;
    spg_buffer *refused;
    OK(spg_cuda_get_pointer(buffer, &exposed));
    CHECK(exposed == memory);
    const spg_status invalid = SPG_ERROR_INVALID_ARGUMENT;
    REFUSED(spg_cuda_wrap(context, SPG_F32, 1, (char *)memory + 2, NULL, NULL, &refused), invalid,
            "aligned");
    REFUSED(spg_cuda_wrap(context, SPG_F32, 4, host, NULL, NULL, &refused), invalid, "reach");
    OK(spg_buffer_destroy(buffer));
    CHECK(memory);
    OK(spg_vector_destroy(middle));
    CHECK(!memory);
    leave_stream(context, stream);
}

static void work_stays_in_order_across_streams(spg_context *like)
{
    enum { LENGTH = 1 << 22, TURNS = 20 };
    cudaStream_t streams[2];
    spg_context *const context = on_new_stream(like, &streams[1]);
    CUDA(cudaStreamCreateWithFlags(&streams[0], cudaStreamNonBlocking));
    spg_program *const program = make_program(context, small_types, adding_source);
    spg_vector *const y = make_vector(context, SPG_F32, LENGTH, repeated(1, LENGTH));
    for (int turn = 0; turn < TURNS; turn++) {
        cudaStream_t current;
        OK(LAUNCH(program, "add", LENGTH, spg_in_vector(y), spg_inout_vector(y)));
        OK(spg_cuda_set_stream(context, streams[turn % 2]));
        OK(spg_cuda_get_stream(context, &current));
        CHECK(current == streams[turn % 2]);
    }
    CHECK_EQUAL(download(y), repeated(1 << TURNS, LENGTH), LENGTH);
    CUDA(cudaStreamDestroy(streams[0]));
    leave_stream(context, streams[1]);
}

typedef struct step {
    spg_program *program;
    const spg_matrix *A;
    spg_vector *x, *y, *total;
} step;

/* total += A·x */
static void queue_step(const step *work, int64_t rows)
{
    OK(spg_spmv(SPG_OP_NONE, spg_scalar_real(1), work->A, work->x, spg_scalar_real(0), work->y));
    OK(LAUNCH(work->program, "add", rows, spg_in_vector(work->y), spg_inout_vector(work->total)));
}

/* The context moves to the stream only once that is being recorded, as it would under PyTorch. */
static cudaGraphExec_t record_twice(spg_context *context, cudaStream_t stream, const step *work,
                                    int64_t rows)
{
    cudaGraph_t graph;
    cudaGraphExec_t replay;
    CUDA(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    OK(spg_cuda_set_stream(context, stream));
    queue_step(work, rows);
    queue_step(work, rows);
    CUDA(cudaStreamEndCapture(stream, &graph));
    CUDA(cudaGraphInstantiate(&replay, graph, 0));
    CUDA(cudaGraphDestroy(graph));
    return replay;
}

static void check_graph(spg_context *like, const reference *host, bool tuned)
{
    cudaStream_t streams[2];
    spg_context *const context = on_new_stream(like, &streams[0]);
    CUDA(cudaStreamCreateWithFlags(&streams[1], cudaStreamNonBlocking));
    const type_pair types = {SPG_F64, SPG_I32};
    spg_matrix *const A = to_device(context, host, types, SPG_CSR, 0);
    if (tuned)
        OK(spg_matrix_tune(A, NULL));
    const step work = {make_program(context, types, adding_source), A,
                       make_vector(context, SPG_F64, host->cols, NULL),
                       make_vector(context, SPG_F64, host->rows, NULL),
                       make_vector(context, SPG_F64, host->rows, NULL)};
    queue_step(&work, host->rows);
    cudaGraphExec_t replay = record_twice(context, streams[1], &work, host->rows);
    OK(spg_context_trim(context)); /* which must leave the graph its temporaries */

    const number *const x = random_numbers(SPG_F64, host->cols);
    OK(spg_dense_upload(work.x, pack_values(SPG_F64, host->cols, x)));
    CUDA(cudaGraphLaunch(replay, streams[1]));
    CUDA(cudaGraphLaunch(replay, streams[1]));
    OK(spg_scal(spg_scalar_real(0.25), work.total));
    double *bound;
    const number *const expected = reference_multiply(host, SPG_OP_NONE, x, &bound);
    CHECK_CLOSE(download(work.total), expected, host->rows, bound, 8 * epsilon_of(SPG_F64));
    CUDA(cudaGraphExecDestroy(replay));
    CUDA(cudaStreamDestroy(streams[0]));
    leave_stream(context, streams[1]);
}

static void products_and_launches_replay_in_a_graph(spg_context *like)
{
    const reference hosts[] = {random_matrix(SPG_F64, 40, 50000, 30000), laplacian(300)};
    for (int i = 0; i < 2 * COUNT(hosts); i++)
        check_graph(like, &hosts[i / 2], i % 2);
}

const test_case test_cases[] = {
    CASE(memory_is_shared_in_place, 0),
    CASE(work_stays_in_order_across_streams, 0),
    CASE(products_and_launches_replay_in_a_graph, 0),
    {0},
};
