/* Scalars, and the checks that operations make on their dense operands. */
#include "core/dense.h"

spg_scalar spg_scalar_real(double value) { return (spg_scalar){.real = value}; }

spg_scalar spg_scalar_complex(double real, double imag)
{
    return (spg_scalar){.real = real, .imag = imag};
}

spg_scalar spg_scalar_device(const spg_buffer *buffer, int64_t index)
{
    return (spg_scalar){.on_device = 1, .buffer = buffer, .index = index};
}

static spg_status check_type(const char *name, spg_type actual, spg_type needed)
{
    if (actual != needed)
        return SPGI_INVALID("%s holds %s, where %s is needed", name, spg_type_name(actual),
                            spg_type_name(needed));
    return SPG_OK;
}

spg_status spgi_check_dense(const spg_context *context, const spg_dense *dense, const char *name,
                            spg_type type, int64_t rows, int64_t cols)
{
    SPGI_TRY(spgi_check_member(context, dense, name));
    SPGI_TRY(check_type(name, dense->data.type, type));
    if ((rows >= 0 && dense->rows != rows) || (cols >= 0 && dense->cols != cols))
        return SPGI_INVALID(
            "%s is %" PRId64 " x %" PRId64 ", where %" PRId64 " x %" PRId64 " is needed", name,
            dense->rows, dense->cols, rows < 0 ? dense->rows : rows, cols < 0 ? dense->cols : cols);
    return SPG_OK;
}

spg_status spgi_check_vector(const spg_context *context, const spg_vector *vector, const char *name,
                             spg_type type, int64_t length)
{
    SPGI_TRY(spgi_check_dense(context, vector, name, type, -1, -1));
    if (vector->rows != 1 && vector->cols != 1)
        return SPGI_INVALID("%s is %" PRId64 " x %" PRId64 ", not a vector", name, vector->rows,
                            vector->cols);
    if (!spgi_is_packed(vector))
        return SPGI_INVALID("%s has gaps between its elements; spg_copy it to a vector", name);
    if (length >= 0 && vector->data.count != length)
        return SPGI_INVALID("%s has %" PRId64 " elements, where %" PRId64 " are needed", name,
                            vector->data.count, length);
    return SPG_OK;
}

/* The array as column-major runs of `length` elements, `ld` apart. */
static int64_t run_length(const spg_dense *dense)
{
    return dense->order == SPG_ROW_MAJOR ? dense->cols : dense->rows;
}

/* True if no element of `input` can lie in a run of `output`, given that their spans overlap. */
static bool only_interleave(const spg_dense *input, const spg_dense *output)
{
    const int64_t size = spg_type_size(output->data.type);
    const int64_t apart = input->data.offset - output->data.offset;
    const bool one_run = input->data.count == run_length(input);
    if (input->data.storage != output->data.storage || input->data.type != output->data.type ||
        (input->ld != output->ld && !one_run) || apart % size != 0)
        return false;
    const int64_t shift = (apart / size % output->ld + output->ld) % output->ld;
    return shift >= run_length(output) && shift + run_length(input) <= output->ld;
}

spg_status spgi_check_apart(const spg_dense *input, const char *input_name, const spg_dense *output,
                            const char *output_name)
{
    if (spgi_buffers_overlap(&input->data, &output->data) && !only_interleave(input, output) &&
        !only_interleave(output, input))
        return SPGI_INVALID("%s overlaps %s", output_name, input_name);
    return SPG_OK;
}

spg_status spgi_check_scalar(const spg_context *context, spg_scalar scalar, const char *name,
                             spg_type type, const spg_dense *output)
{
    if (!scalar.on_device) {
        if (scalar.imag != 0 && !spgi_is_complex(type))
            return SPGI_INVALID("%s is complex, where %s is needed", name, spg_type_name(type));
        return SPG_OK;
    }
    SPGI_TRY(spgi_check_member(context, scalar.buffer, name));
    SPGI_TRY(check_type(name, scalar.buffer->type, type));
    SPGI_TRY(spgi_buffer_check_range(scalar.buffer, scalar.index, 1));
    const spg_buffer element = spgi_buffer_part(scalar.buffer, scalar.index, 1);
    const spg_vector as_vector = spgi_vector_over(&element);
    return output ? spgi_check_apart(&as_vector, name, output, "the result") : SPG_OK;
}

spg_status spgi_check_scalars(const spg_context *context, spg_scalar alpha, spg_scalar beta,
                              const spg_dense *output)
{
    SPGI_TRY(spgi_check_scalar(context, alpha, "alpha", output->data.type, output));
    return spgi_check_scalar(context, beta, "beta", output->data.type, output);
}
