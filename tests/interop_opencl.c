/* Running on the caller's OpenCL context, queue and memory. */
#include "os/names.h"
#include "support/programs.h"

#include "sparsegpu_cuda.h"
#include "sparsegpu_opencl.h"

#define CL_TARGET_OPENCL_VERSION 120
#include SPGI_OPENCL_HEADER
#include <string.h>

/* An OpenCL context that the library did not make, on the device of one that it did. */
typedef struct foreign {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    spg_context *ours;
} foreign;

static foreign open_foreign(spg_context *like)
{
    cl_command_queue known;
    foreign made;
    if (device_of(like).backend != SPG_BACKEND_OPENCL) {
        REFUSED(spg_opencl_get_queue(like, &known), SPG_ERROR_INVALID_ARGUMENT, "not on OpenCL");
        skip("the device is not on OpenCL");
    }
    OK(spg_opencl_get_queue(like, &known));
    CHECK(!clGetCommandQueueInfo(known, CL_QUEUE_DEVICE, sizeof(cl_device_id), &made.device, NULL));
    made.context = clCreateContext(NULL, 1, &made.device, NULL, NULL, NULL);
    made.queue = clCreateCommandQueue(made.context, made.device, 0, NULL);
    OK(spg_opencl_context_create(made.queue, NULL, &made.ours));
    return made;
}

static void close_foreign(foreign opened)
{
    OK(spg_context_destroy(opened.ours));
    CHECK(!clReleaseCommandQueue(opened.queue) && !clReleaseContext(opened.context));
}

static void count_release(void *count) { ++*(int *)count; }

static const char doubling_source[] = "SPG_FUNCTION void twice(SPG_GLOBAL spg_i32 *y, spg_i32 n)\n"
                                      "{ if (spg_global_id() < n) y[spg_global_id()] *= 2; }";

static void memory_is_shared_in_place(spg_context *context)
{
    const foreign theirs = open_foreign(context);
    int32_t host[] = {1, 2, 3, 4};
    int releases = 0;
    cl_mem memory = clCreateBuffer(theirs.context, CL_MEM_COPY_HOST_PTR, sizeof host, host, NULL);
    spg_buffer *middle;
    OK(spg_opencl_wrap(theirs.ours, SPG_I32, 2, memory, 4, count_release, &releases, &middle));
    OK(LAUNCH(make_program(theirs.ours, small_types, doubling_source), "twice", 2,
              spg_inout_buffer(middle), spg_arg_i32(2)));
    CHECK(!clEnqueueReadBuffer(theirs.queue, memory, CL_TRUE, 0, sizeof host, host, 0, NULL, NULL));
    CHECK(memcmp(host, (int32_t[]){1, 4, 6, 4}, sizeof host) == 0);
    CHECK(info_of(theirs.ours).allocations == 0 && info_of(theirs.ours).bytes_uploaded == 0);

    spg_buffer *last;
    cl_mem exposed;
    int64_t offset;
    OK(spg_buffer_slice(middle, 1, 1, &last));
    OK(spg_opencl_get_memory(last, &exposed, &offset));
    CHECK(exposed == memory && offset == 8);
    CHECK(!clReleaseMemObject(memory)); /* the library holds its own reference */
    OK(spg_buffer_destroy(middle));
    CHECK(releases == 0 && *(int32_t *)download_buffer(last) == 6);
    OK(spg_buffer_destroy(last));
    CHECK(releases == 1);
    close_foreign(theirs);
}

static void work_stays_in_order_across_queues(spg_context *context)
{
    enum { TURNS = 20 };
    const int32_t length = (int32_t)sized(1 << 20, 1 << 8);
    const foreign theirs = open_foreign(context);
    cl_command_queue queues[] = {clCreateCommandQueue(theirs.context, theirs.device, 0, NULL),
                                 theirs.queue};
    spg_program *const program = make_program(theirs.ours, small_types, doubling_source);
    int32_t *const ones = allocate(length, sizeof *ones);
    for (int i = 0; i < length; i++)
        ones[i] = 1;
    spg_buffer *const y = make_buffer(theirs.ours, SPG_I32, length, ones);
    for (int turn = 0; turn < TURNS; turn++) {
        cl_command_queue current;
        OK(LAUNCH(program, "twice", length, spg_inout_buffer(y), spg_arg_i32(length)));
        OK(spg_opencl_set_queue(theirs.ours, queues[turn % 2]));
        OK(spg_opencl_get_queue(theirs.ours, &current));
        CHECK(current == queues[turn % 2]);
    }
    const int32_t *const got = download_buffer(y);
    for (int i = 0; i < length; i++)
        CHECK(got[i] == 1 << TURNS);
    CHECK(!clReleaseCommandQueue(queues[0]));
    close_foreign(theirs);
}

static void unfit_handles_are_refused(spg_context *context)
{
    const foreign theirs = open_foreign(context);
    const spg_status invalid = SPG_ERROR_INVALID_ARGUMENT;
    cl_mem memory = clCreateBuffer(theirs.context, CL_MEM_READ_WRITE, 16, NULL, NULL);
    int releases = 0;
    spg_buffer *buffer;
    REFUSED(spg_opencl_wrap(theirs.ours, SPG_I32, 4, memory, 4, count_release, &releases, &buffer),
            SPG_ERROR_OUT_OF_RANGE, "cl_mem of 16");
    REFUSED(spg_opencl_wrap(theirs.ours, SPG_I32, 1, memory, 2, count_release, &releases, &buffer),
            invalid, "aligned");
    REFUSED(spg_opencl_wrap(context, SPG_I32, 1, memory, 0, count_release, &releases, &buffer),
            invalid, "another OpenCL context");
    REFUSED(spg_opencl_set_queue(context, theirs.queue), invalid, "context");
    REFUSED(spg_cuda_set_stream(context, NULL), invalid, "not on CUDA");
    CHECK(releases == 0 && !clReleaseMemObject(memory));
    cl_command_queue unordered = clCreateCommandQueue(theirs.context, theirs.device,
                                                      CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    if (unordered) {
        REFUSED(spg_opencl_set_queue(theirs.ours, unordered), invalid, "order");
        CHECK(!clReleaseCommandQueue(unordered));
    }
    close_foreign(theirs);
}

const test_case test_cases[] = {
    CASE(memory_is_shared_in_place, 0),
    CASE(work_stays_in_order_across_queues, 0),
    CASE(unfit_handles_are_refused, 0),
    {0},
};
