#include "calls/snapshot.h"

#include "calls/operands.h"
#include "factor/factor.h"
#include "functions/table.h"
#include "jit/program.h"
#include "learn/model.h"
#include "operator/operator.h"

#include <math.h>

enum { MOST_ELEMENTS = 256 };

static void add(snapshot *to, double number)
{
    CHECK(to->count < COUNT(to->numbers));
    to->numbers[to->count++] = number;
}

/* A hash, as numbers small enough that no tolerance hides a difference. */
void add_bytes(snapshot *to, const void *bytes, size_t size)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 16777619U + 1;
    for (int shift = 0; shift < 32; shift += 8)
        add(to, hash >> shift & 255);
}

bool are_close(const snapshot *a, const snapshot *b, double tolerance)
{
    for (int i = 0; i < a->count && i < b->count; i++)
        if (!(fabs(a->numbers[i] - b->numbers[i]) <= tolerance * (1 + fabs(b->numbers[i]))))
            return false;
    return a->count == b->count;
}

static void add_buffer(snapshot *to, const spg_buffer *buffer)
{
    spgi_complex host[MOST_ELEMENTS];
    CHECK(spgi_buffer_bytes(buffer) <= (int64_t)sizeof host);
    OK(spg_buffer_download(buffer, 0, buffer->count, host));
    if (buffer->type > SPG_C64)
        add_bytes(to, host, (size_t)spgi_buffer_bytes(buffer));
    for (int64_t i = 0; buffer->type <= SPG_C64 && i < buffer->count; i++)
        add(to, spgi_get_value(host, buffer->type, i).real);
}

static void add_and_destroy(snapshot *to, void *handle)
{
    add_handle(to, handle);
    OK(spgi_destroy(handle));
}

static void add_matrix(snapshot *to, const spg_matrix *A)
{
    spg_tune_info tuning;
    add(to, A->by_columns);
    add_buffer(to, spgi_pattern_of(A)->starts);
    add_buffer(to, spgi_pattern_of(A)->indices);
    add_buffer(to, spgi_values_of(A));
    OK(spg_matrix_get_tune_info(A, SPG_OP_NONE, &tuning, sizeof tuning));
    add(to, tuning.tuned);
}

static form form_of(const void *handle, spg_type type, int64_t order)
{
    return (form){((const spgi_object *)handle)->context, type, SPG_I32, (int32_t)order};
}

static void add_operator(snapshot *to, const spg_operator *A)
{
    spg_vector *const x = a_vector(form_of(A, A->value_type, A->cols));
    spg_vector *const y = a_vector(form_of(A, A->value_type, A->rows));
    OK(spg_operator_apply(A, SPG_OP_NONE, x, y));
    OK(spg_vector_destroy(x));
    add_and_destroy(to, y);
}

static void add_factor(snapshot *to, spg_factor *factor)
{
    spg_operator *solves;
    spg_factor_info info;
    OK(spg_factor_get_info(factor, &info, sizeof info));
    add(to, (double)info.nnz);
    if (!factor->has_values)
        return;
    OK(spg_operator_from_factor(factor, &solves));
    add_and_destroy(to, solves);
}

static void add_texts(snapshot *to, const spgi_named_text *list)
{
    for (; list; list = list->next)
        add_bytes(to, list->text, strlen(list->text));
}

static void add_program(snapshot *to, const spg_program *program)
{
    add(to, program->checked);
    add_texts(to, program->sources);
    add_texts(to, program->includes);
    add_texts(to, program->dispatchers);
    add_texts(to, program->constants);
}

/* Its arrays stand for its values, which would take loading a kernel for each table. */
static void add_table(snapshot *to, const spg_functions *table)
{
    add_bytes(to, table->body.data, table->body.length);
    add_buffer(to, &table->store->parameters->data);
    for (int i = 0; i < SPGI_TABLE_ARRAYS; i++)
        add_buffer(to, table->arrays[i]);
}

static void add_builder(snapshot *to, const spg_builder *builder)
{
    spg_builder_info info;
    OK(spg_builder_get_info(builder, &info, sizeof info));
    add_bytes(to, &info, sizeof info);
}

/* Only a CPU trains the same weights twice. */
static void add_model(snapshot *to, const spg_model *model)
{
    add_buffer(to, &model->labels_on_device->data);
    if (!model->duals || model->object.context->info.kind == SPG_DEVICE_CPU)
        add_buffer(to, &model->weights->data);
}

void add_handle(snapshot *to, void *handle)
{
    const spgi_kind kind = *(const spgi_kind *)handle;
    spg_buffer *values;
    spg_matrix *matrix;
    add(to, kind);
    switch (kind) {
    case SPGI_KIND_buffer:
        add_buffer(to, handle);
        break;
    case SPGI_KIND_dense:
        add_buffer(to, &((const spg_dense *)handle)->data);
        break;
    case SPGI_KIND_matrix:
        add_matrix(to, handle);
        break;
    case SPGI_KIND_sparse_vector:
        OK(spg_sparse_vector_get_buffers(handle, NULL, &values));
        add_and_destroy(to, values);
        break;
    case SPGI_KIND_builder:
        add_builder(to, handle);
        break;
    case SPGI_KIND_program:
        add_program(to, handle);
        break;
    case SPGI_KIND_operator:
        add_operator(to, handle);
        break;
    case SPGI_KIND_factor:
        add_factor(to, handle);
        break;
    case SPGI_KIND_functions:
        add_table(to, handle);
        break;
    case SPGI_KIND_derivative:
        OK(spg_derivative_get_matrix(handle, &matrix));
        add_and_destroy(to, matrix);
        break;
    case SPGI_KIND_model:
        add_model(to, handle);
        break;
    default:
        CHECK(kind != SPGI_NO_KIND);
    }
}
