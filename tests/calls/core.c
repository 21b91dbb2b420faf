/* Devices, contexts, buffers and dense arrays. */
#include "calls/areas.h"
#include "core/buffer.h"
#include "sparsegpu_cuda.h"
#include "sparsegpu_opencl.h"

#include <string.h>

void names(spg_context *context)
{
    EXPECT(strcmp(spg_version(), PACKAGE_VERSION) == 0 && spg_last_error());
    EXPECT(strcmp(spg_status_name((spg_status)-1), "unknown status") == 0);
    EXPECT(strcmp(spg_type_name((spg_type)99), "no type") == 0 && !spg_type_size((spg_type)-1));
    EXPECT(!spg_method_name((spg_method)-1) && !spg_precond_name((spg_precond)99));
    EXPECT(!spg_layout_name(-1) && !spg_layout_name(INT32_MAX));
    EXPECT(spg_scalar_real(2).real == 2 && spg_scalar_complex(1, 3).imag == 3);
}

static spg_context_options *context_options(void)
{
    static spg_context_options chosen;
    spg_context_options_init(&chosen, sizeof chosen);
    chosen.team_width = count32(0);
    chosen.group_size = count32(0);
    return options(&chosen);
}

static const char *device_name(void)
{
    return spoils("no device has the name") ? "opencl:-1" : right_form().context->info.id;
}

void contexts(spg_context *context)
{
    TRY(spg_device_count(room(MISSING)));
    TRY(spg_device_get_info(count32(0), INTO(spg_device_info)));
    TRY(spg_device_find(device_name(), INTO(spg_device_info)));
    TRY(spg_context_options_init(INTO(spg_context_options)));
    TRY(spg_context_create(device_name(), context_options(), NEW));
    TRY(spg_context_retain(operand(a_context, ALONE | RETAINED)));
    TRY(spg_context_destroy(operand(a_context, KIND | DESTROYED)));
    TRY(spg_context_get_device(THE_CONTEXT, INTO(spg_device_info)));
    TRY(spg_context_get_info(THE_CONTEXT, room(MISSING | VARYING), size(sizeof(spg_context_info))));
    TRY(spg_context_get_error(THE_CONTEXT, room(MISSING | VARYING), 100));
    TRY(spg_context_flush(THE_CONTEXT));
    TRY(spg_context_finish(THE_CONTEXT));
    TRY(spg_context_trim(THE_CONTEXT));
    TRY(spg_timer_create(THE_CONTEXT, NEW));
    TRY(spg_timer_start(operand(a_timer, ALONE)));
    TRY(spg_timer_stop(operand(a_timer, ALONE), room(MISSING | VARYING)));
    TRY(spg_timer_destroy(operand(a_timer, KIND | DESTROYED)));
}

void buffers(spg_context *context)
{
    TRY(spg_buffer_create(THE_CONTEXT, choice(SPG_U8), count(ORDER), host()->values, NEW));
    TRY(spg_buffer_slice(operand(a_buffer, ALONE), count(1), count(2), NEW));
    TRY(spg_buffer_retain(operand(a_buffer, ALONE | RETAINED)));
    TRY(spg_buffer_destroy(operand(a_buffer, KIND | DESTROYED)));
    TRY(spg_buffer_get_info(operand(a_buffer, ALONE), INTO(spg_buffer_info)));
    TRY(spg_buffer_upload(operand(a_buffer, ALONE), count(1), count(2), given(host()->values)));
    TRY(spg_buffer_download(operand(a_buffer, ALONE), count(1), count(2), room(MISSING)));
    TRY(spg_buffer_copy(operand(a_buffer, MATCHED), operand(a_buffer, MATCHED)));
    TRY(spg_buffer_zero(operand(a_buffer, ALONE)));
    TRY(spg_buffer_mark_written(operand(a_buffer, ALONE)));
}

/* A cl_mem, or a CUDA pointer. */
static void *native_memory(void)
{
    const spg_buffer *const buffer = operand(a_buffer, 0);
    return (void *)given(buffer->storage->block.handle);
}

static void *native_queue(void)
{
    const spg_context *const context = right_form().context;
    return context->backend->get_queue(context->device);
}

static void release_nothing(void *user) { (void)user; }

void native_handles(spg_context *context)
{
    TRY_AS(ON_CUDA, spg_cuda_set_stream(THE_CONTEXT, native_queue()));
    TRY_AS(ON_CUDA, spg_cuda_get_stream(THE_CONTEXT, room(MISSING)));
    TRY_AS(ON_CUDA, spg_cuda_wrap(THE_CONTEXT, choice(SPG_U8), count(4), native_memory(),
                                  release_nothing, NULL, NEW));
    TRY_AS(ON_CUDA, spg_cuda_get_pointer(operand(a_buffer, ALONE), room(MISSING | VARYING)));
    TRY_AS(ON_CUDA, spg_cuda_get_view_parts(
                        THE_CONTEXT, spg_in_vector(operand(a_vector, ALONE | CONTEXT | TYPE)),
                        given("vector_in"), value_type(), index_type(), room(MISSING | VARYING),
                        size(sizeof(spg_cuda_view_parts))));

    /* Nothing can tell a CUDA stream from an OpenCL queue. */
    if (!context || device_of(context).backend == SPG_BACKEND_OPENCL)
        TRY(spg_opencl_context_create((void *)given(native_queue()), context_options(), NEW));
    TRY_AS(ON_OPENCL, spg_opencl_set_queue(THE_CONTEXT, (void *)given(native_queue())));
    TRY_AS(ON_OPENCL, spg_opencl_get_queue(THE_CONTEXT, room(MISSING)));
    TRY_AS(ON_OPENCL, spg_opencl_wrap(THE_CONTEXT, choice(SPG_U8), count(4), native_memory(),
                                      count(0), release_nothing, NULL, NEW));
    TRY_AS(ON_OPENCL,
           spg_opencl_get_memory(operand(a_buffer, ALONE), room(MISSING | VARYING), room(MISSING)));
}

void dense_arrays(spg_context *context)
{
    TRY(spg_dense_create(THE_CONTEXT, value_type(), count(2), count(3), choice(SPG_ROW_MAJOR),
                         host()->values, NEW));
    TRY(spg_dense_allocate(THE_CONTEXT, value_type(), count(2), count(3), choice(SPG_ROW_MAJOR),
                           new_handle(MISSING | VARYING)));
    TRY(spg_vector_create(THE_CONTEXT, value_type(), count(ORDER), NULL, NEW));
    TRY(spg_dense_from_buffer(operand(a_buffer, ALONE), count(1), count(2), count(2),
                              choice(SPG_ROW_MAJOR), count(3), NEW));
    TRY(spg_vector_from_buffer(operand(a_buffer, ALONE), count(1), count(2), NEW));
    TRY(spg_dense_block(operand(a_square, ALONE), count(1), count(1), count(2), count(2), NEW));
    TRY(spg_dense_retain(operand(a_square, ALONE | RETAINED)));
    TRY(spg_dense_destroy(operand(a_square, KIND | DESTROYED)));
    TRY(spg_vector_destroy(operand(a_vector, KIND | DESTROYED)));
    TRY(spg_dense_get_info(operand(a_square, ALONE), INTO(spg_dense_info)));
    TRY(spg_dense_get_buffer(operand(a_square, ALONE), NEW));
    TRY(spg_dense_upload(operand(a_square, ALONE), given(host()->values + 1)));
    TRY(spg_dense_download(operand(a_square, ALONE), room(MISSING)));
}

/* A device scalar keeps products from the vendor's BLAS, which takes long to start. */
static spg_scalar on_device(void)
{
    return spg_scalar_device(operand(a_buffer, MATCHED & ~SIZE), count(1));
}

void dense_blas(spg_context *context)
{
    const int result = (MATCHED & ~SIZE) | WRITTEN;
    TRY_AS(COLD, spg_fill(spg_scalar_real(2), operand(a_vector, WRITTEN)));
    TRY(spg_fill(scalar(2), operand(a_square, ALONE | WRITTEN)));
    TRY(spg_copy(operand(a_square, MATCHED), operand(a_square, MATCHED | WRITTEN)));
    TRY(spg_scal(spg_scalar_device(operand(a_buffer, MATCHED & ~SIZE), count(1)),
                 operand(a_vector, ALONE | WRITTEN)));
    TRY(spg_axpy(scalar(2), operand(a_vector, MATCHED), operand(a_vector, MATCHED | WRITTEN)));
    TRY(spg_dot(OP, operand(a_vector, MATCHED), operand(a_vector, MATCHED), room(MISSING)));
    TRY(spg_nrm2(operand(a_vector, ALONE), room(MISSING)));
    TRY(spg_dot_to_device(OP, operand(a_vector, MATCHED), operand(a_vector, MATCHED),
                          operand(a_buffer, result), count(1)));
    TRY(spg_nrm2_to_device(operand(a_vector, ALONE), operand(a_buffer, result), count(1)));
    TRY(spg_gemv(OP, on_device(), operand(a_square, MATCHED), operand(a_vector, MATCHED), scalar(1),
                 operand(a_vector, MATCHED | WRITTEN)));
    TRY(spg_gemm(OP, OP, on_device(), operand(a_square, MATCHED), operand(a_square, MATCHED),
                 scalar(1), operand(a_square, MATCHED | WRITTEN)));
}
