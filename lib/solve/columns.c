/* From the operands of a solve to its columns, and from those to its report. */
#include "operator/reduction.h"
#include "primitives/primitives.h"
#include "solve/solver.h"

#include <math.h>

static spg_status check_operands(const spg_operator *A, const spg_dense *B, const spg_dense *X,
                                 bool *is_block)
{
    const spg_context *const context = A->object.context;
    SPGI_TRY(spgi_check_dense(context, B, "b", A->value_type, -1, -1));
    *is_block = B->rows == A->rows && (B->cols != 1 || !spgi_is_packed(B));
    if (*is_block) {
        SPGI_TRY(spgi_check_dense(context, X, "x", A->value_type, A->cols, B->cols));
    } else {
        SPGI_TRY(spgi_check_vector(context, B, "b", A->value_type, A->rows));
        SPGI_TRY(spgi_check_vector(context, X, "x", A->value_type, A->cols));
    }
    SPGI_TRY(spgi_check_apart(B, "b", X, "x"));
    SPGI_TRY(spgi_check_apart_from_entries(A, X, "x"));
    return spgi_buffer_will_write(&X->data);
}

/* NULL if the block is column-major as it is. */
static spg_status copy_by_columns(const spg_dense *block, spg_dense **copy)
{
    if (block->order == SPG_COLUMN_MAJOR)
        return SPG_OK;
    SPGI_TRY(spgi_dense_new(block->object.context, block->data.type, block->rows, block->cols,
                            SPG_COLUMN_MAJOR, copy));
    return spgi_update(SPGI_COPY, spg_scalar_real(1), block, *copy);
}

static spg_status name_column(spg_status status, const spgi_column *column, bool names_it,
                              const char *message)
{
    return names_it ? SPGI_FAIL(status, "column %" PRId64 ": %s", column->number, message)
                    : SPGI_FAIL(status, "%s", message);
}

static spg_status check_finite(const spg_operator *A, const spgi_column *column)
{
    void *fetched;
    SPGI_TRY(spgi_buffer_fetch(&column->b.data, &fetched));
    for (int64_t row = 0; row < A->rows; row++) {
        const spgi_complex element = spgi_get_value(fetched, A->value_type, row);
        if (!isfinite(element.real) || !isfinite(element.imag))
            return SPGI_FAIL(SPG_ERROR_NOT_FINITE, "row %" PRId64 ": b holds a NaN or an infinity",
                             row);
    }
    return SPG_OK;
}

static spg_status measure_b(const spg_operator *A, spgi_column *column)
{
    SPGI_TRY(spgi_reduce_norm(A, &column->b, &column->b_norm));
    if (isfinite(column->b_norm))
        return SPG_OK;
    SPGI_TRY(SPGI_COLLECTIVE(spgi_comm_for(A), check_finite(A, column)));
    return SPGI_FAIL(SPG_ERROR_NOT_FINITE, "the norm of b overflows");
}

spg_status spgi_split_columns(const spg_operator *A, const spg_dense *B, spg_dense *X,
                              spgi_columns *columns)
{
    bool is_block;
    spg_dense *copy_of_b = NULL;
    SPGI_TRY(check_operands(A, B, X, &is_block));
    *columns = (spgi_columns){.count = is_block ? B->cols : 1, .X = X};
    spgi_setting count = {"the columns of b", (double)columns->count};
    SPGI_TRY(spgi_check_settings(spgi_comm_for(A), &count, 1));
    if (is_block) {
        SPGI_TRY(copy_by_columns(B, &copy_of_b));
        SPGI_TRY(copy_by_columns(X, &columns->copy));
    }
    B = copy_of_b ? copy_of_b : B;
    X = columns->copy ? columns->copy : X;
    columns->each = spgi_scratch(columns->count, sizeof *columns->each);
    if (!columns->each)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int64_t j = 0; j < columns->count; j++) {
        const spg_dense b = is_block ? spgi_dense_part(B, 0, j, B->rows, 1) : *B;
        const spg_dense x = is_block ? spgi_dense_part(X, 0, j, X->rows, 1) : *X;
        spgi_column *const column = &columns->each[j];
        *column = (spgi_column){spgi_vector_over(&b.data), spgi_vector_over(&x.data), j,
                                .quality = spgi_unknown_quality(), .best = spgi_unknown_quality()};
        const spg_status status = measure_b(A, column);
        if (status != SPG_OK)
            return name_column(status, column, columns->count > 1, spg_last_error());
    }
    return SPG_OK;
}

spg_status spgi_first_failure(const spgi_column *each, int64_t count, bool names_the_column)
{
    for (int64_t j = 0; j < count; j++)
        if (each[j].status != SPG_OK)
            return name_column(each[j].status, &each[j], names_the_column, each[j].message);
    return SPG_OK;
}

spg_solve_report spgi_blank_report(void)
{
    return (spg_solve_report){.residual = NAN, .normal_residual = NAN, .backward_error = NAN};
}

static double worse(double a, double b) { return isnan(a) || a > b ? a : b; }

spg_status spgi_join_columns(const spgi_columns *columns, spg_solve_report *report)
{
    bool any_at_limit = false;
    bool all_good = true;
    report->residual = report->backward_error = 0;
    for (int64_t j = 0; j < columns->count; j++) {
        const spgi_column *const column = &columns->each[j];
        const spgi_quality *const q = &column->quality;
        report->iterations = spgi_max(report->iterations, column->iterations);
        report->residual = worse(report->residual, q->residual);
        report->normal_residual = fmax(report->normal_residual, q->normal);
        report->backward_error =
            worse(report->backward_error,
                  q->hides_rows ? q->backward : fmin(q->backward, q->normal_backward));
        any_at_limit |= column->at_limit;
        all_good &= column->at_limit || (column->done && column->status == SPG_OK);
    }
    report->at_precision_limit = any_at_limit && all_good;
    return columns->copy ? spgi_update(SPGI_COPY, spg_scalar_real(1), columns->copy, columns->X)
                         : SPG_OK;
}
