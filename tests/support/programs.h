/* Programs, for the tests of users' kernels. */
#ifndef TESTS_PROGRAMS_H
#define TESTS_PROGRAMS_H

#include "support/reference.h"

#define ARGS(...) (const spg_arg[]){__VA_ARGS__}, COUNT(((const spg_arg[]){__VA_ARGS__}))
#define LAUNCH(program, function, count, ...) \
    spg_launch(program, function, count, ARGS(__VA_ARGS__), NULL)

static const type_pair small_types = {SPG_F32, SPG_I32};

/* A program of one source, "test.cl", that lives until the case ends. */
static inline spg_program *make_program(spg_context *context, type_pair types, const char *source)
{
    spg_program *program;
    OK(spg_program_create(context, types.value, types.index, &program));
    OK(spg_program_add_source(own(program), "test.cl", source));
    return program;
}

/* One of type_pairs, in the precision that the device has. */
static inline type_pair usable_pair(spg_context *context, int which)
{
    return (type_pair){usable(context, type_pairs[which].value), type_pairs[which].index};
}

/* Column-major, with zeros where nothing is stored. */
static inline number *table_of(const reference *A)
{
    number *const table = allocate(A->rows * A->cols, sizeof(number));
    for (int64_t i = 0; i < A->rows; i++)
        for (int64_t k = A->starts[i]; k < A->starts[i + 1]; k++)
            table[i + A->indices[k] * A->rows] = A->values[k];
    return table;
}

#endif
