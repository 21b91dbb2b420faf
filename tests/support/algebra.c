#include "support/algebra.h"

#include <string.h>

spg_scalar scalar_of(number value) { return spg_scalar_complex(creal(value), cimag(value)); }

spg_matrix_info matrix_info(const spg_matrix *A)
{
    spg_matrix_info info;
    OK(spg_matrix_get_info(A, &info, sizeof info));
    return info;
}

reference applied(const reference *A, spg_op op)
{
    reference result = op == SPG_OP_NONE ? *A : transposed(A);
    number *const values = allocate(A->nnz, sizeof *values);
    for (int64_t k = 0; k < A->nnz; k++)
        values[k] = op == SPG_OP_ADJOINT ? conj(result.values[k]) : result.values[k];
    result.values = values;
    return result;
}

spg_matrix *to_device_under(spg_context *context, const reference *A, spg_op op, type_pair types,
                            spg_format format, int base)
{
    const reference operand = applied(A, op);
    return to_device(context, &operand, types, format, base);
}

number value_at(const reference *A, int64_t row, int64_t col, bool *stored)
{
    int64_t low = A->starts[row];
    for (int64_t high = A->starts[row + 1]; low < high;) {
        const int64_t middle = (low + high) / 2;
        if (A->indices[middle] < col)
            low = middle + 1;
        else
            high = middle;
    }
    const bool found = low < A->starts[row + 1] && A->indices[low] == col;
    if (stored)
        *stored = found;
    return found ? A->values[low] : 0;
}

static double whole_number(void) { return (double)(2 * random_below(4) - 3); }

reference with_whole_values(reference A, spg_type type)
{
    A.values = allocate(A.nnz, sizeof *A.values);
    for (int64_t k = 0; k < A.nnz; k++) {
        A.values[k] = whole_number();
        A.values[k] += is_complex(type) ? I * whole_number() : 0;
    }
    return A;
}

void for_real_matrices(spg_context *context, void (*check)(spg_context *context, spg_matrix *A))
{
    need_f64(context);
    char *cursor = read_file(data_path("matrices/EXPECTED.tsv"));
    char *fields[1];
    int checked = 0;
    next_row(&cursor, fields, 1);
    while (next_row(&cursor, fields, 1) > 0) {
        spg_matrix *A;
        note("%s", fields[0]);
        OK(spg_matrix_load(context, data_path(format_text("matrices/%s.mtx.gz", fields[0])),
                           SPG_AUTO, SPG_I32, &A));
        check(context, own(A));
        checked++;
    }
    CHECK(checked > 0);
}
