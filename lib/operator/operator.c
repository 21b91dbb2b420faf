/* Operators from matrices, on one rank or on several, and from callbacks. */
#include "operator/operator.h"

#include "ops/spmv/spmv.h"

#include <stdlib.h>

static void dispose_state(void *self) { spgi_drop(((spg_operator *)self)->state); }

bool spgi_takes_vectors(const spg_operator *A, spg_op op, const spg_dense *X, const spg_dense *Y)
{
    const bool plain = op == SPG_OP_NONE;
    return X->data.count == (plain ? A->cols : A->rows) &&
           Y->data.count == (plain ? A->rows : A->cols);
}

static spg_status apply_to_column(const spg_operator *self, spg_op op, const spg_dense *X,
                                  spg_dense *Y, int64_t col)
{
    const spg_dense from = spgi_dense_part(X, 0, col, X->rows, 1);
    const spg_dense to = spgi_dense_part(Y, 0, col, Y->rows, 1);
    spg_vector *x;
    spg_vector *y;
    SPGI_TRY(spgi_dense_share(&from, &x));
    SPGI_TRY(spgi_dense_share(&to, &y));
    return self->apply_vector(self, op, x, y);
}

static spg_status apply_by_columns(const spg_operator *self, spg_op op, const spg_dense *X,
                                   spg_dense *Y)
{
    if (spgi_takes_vectors(self, op, X, Y))
        return self->apply_vector(self, op, X, Y);
    for (int64_t col = 0; col < X->cols; col++)
        SPGI_TRY(SPGI_SCOPED(self->object.context, apply_to_column(self, op, X, Y, col)));
    return SPG_OK;
}

spg_status spgi_operator_on_blocks(const void *state, spg_type value_type, int64_t rows,
                                   spgi_apply *apply, spg_operator **result)
{
    spg_operator *const created =
        SPGI_NEW(spg_operator, ((const spgi_object *)state)->context, dispose_state);
    if (!created)
        return SPG_ERROR_OUT_OF_MEMORY;
    created->value_type = value_type;
    created->rows = rows;
    created->cols = rows;
    created->apply = apply;
    created->state = spgi_keep(state);
    *result = created;
    return SPG_OK;
}

spg_status spgi_operator_on_vectors(const void *state, spg_type value_type, int64_t rows,
                                    spgi_apply *apply, spg_operator **result)
{
    SPGI_TRY(spgi_operator_on_blocks(state, value_type, rows, apply_by_columns, result));
    (*result)->apply_vector = apply;
    return SPG_OK;
}

spg_status spgi_check_square(const spg_matrix *A, const char *user)
{
    const int64_t rows = spgi_rows(A, SPG_OP_NONE);
    const int64_t cols = spgi_cols(A, SPG_OP_NONE);
    return rows == cols ? SPG_OK
                        : SPGI_INVALID("%s needs a square matrix, not %" PRId64 " x %" PRId64, user,
                                       rows, cols);
}

spg_status spgi_check_square_operator(const spg_operator *A, const char *user)
{
    if (A->spread)
        return spgi_check_square_blocks(A->spread, user);
    return A->rows == A->cols ? SPG_OK
                              : SPGI_INVALID("%s needs a square system, not %" PRId64 " x %" PRId64,
                                             user, A->rows, A->cols);
}

spg_status spgi_check_apart_from_entries(const spg_operator *A, const spg_dense *X,
                                         const char *name)
{
    const spg_matrix *const blocks[] = {A->distributed ? A->distributed->local : A->matrix,
                                        A->distributed ? A->distributed->ghost : NULL};
    for (int32_t i = 0; i < SPGI_COUNT(blocks); i++)
        if (blocks[i] && spgi_buffers_overlap(spgi_values_of(blocks[i]), &X->data))
            return SPGI_INVALID("%s overlaps the values of A", name);
    return SPG_OK;
}

spg_status spgi_make_repeatable(spg_matrix *A, spg_op op)
{
    if (!spgi_is_against_storage(A, op))
        return SPG_OK;
    const spg_tune_options options = {sizeof options, .op = op};
    spg_tune_info info;
    SPGI_TRY(spg_matrix_get_tune_info(A, op, &info, sizeof info));
    return info.tuned ? spg_matrix_refresh(A) : spg_matrix_tune(A, &options);
}

static spg_status apply_matrix(const spg_operator *self, spg_op op, const spg_vector *x,
                               spg_vector *y)
{
    return spgi_spmv(op, spg_scalar_real(1), self->matrix, x, spg_scalar_real(0), y);
}

spg_status spgi_operator_from_matrix(const spg_matrix *A, spg_operator **result)
{
    SPGI_TRY(spgi_operator_on_vectors(A, spgi_value_type(A), spgi_rows(A, SPG_OP_NONE),
                                      apply_matrix, result));
    (*result)->cols = spgi_cols(A, SPG_OP_NONE);
    (*result)->matrix = A;
    return SPG_OK;
}

static spg_status from_matrix(const spg_matrix *A, spg_operator **result)
{
    SPGI_REQUIRE(result);
    SPGI_TRY(spgi_operator_from_matrix(A, result));
    spgi_keep(*result);
    return SPG_OK;
}

spg_status spg_operator_from_matrix(const spg_matrix *A, spg_operator **result)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, from_matrix(A, result));
}

static spg_status apply_distributed(const spg_operator *self, spg_op op, const spg_vector *x,
                                    spg_vector *y)
{
    return spgi_distributed_multiply(self->distributed, op, x, y);
}

/* One rank needs nothing that one device does not. */
static spg_status from_distributed(const spg_distributed *A, spg_operator **result,
                                   spg_operator **made)
{
    SPGI_REQUIRE(result);
    if (spgi_ranks(spgi_comm_of(A)) == 1)
        return from_matrix(A->local, made);
    SPGI_TRY(spgi_operator_on_vectors(A, spgi_value_type(A->local), A->rows->own, apply_distributed,
                                      made));
    (*made)->cols = A->halo->partition->own;
    (*made)->spread = (*made)->distributed = A;
    spgi_keep(*made);
    return SPG_OK;
}

spg_status spg_distributed_operator(const spg_distributed *A, spg_operator **result)
{
    SPGI_REQUIRE(A);
    spg_operator *made = NULL;
    const spg_status status =
        SPGI_SCOPED_ON_ALL(spgi_comm_of(A), A->object.context, from_distributed(A, result, &made));
    return spgi_hand_out(status, made, result);
}

typedef struct callback_operator {
    spg_operator base;
    spg_apply_callback apply;
    void *user;
    spgi_release *release;
} callback_operator;

static spg_status apply_callback(const spg_operator *self, spg_op op, const spg_vector *x,
                                 spg_vector *y)
{
    const callback_operator *const callback = (const callback_operator *)self;
    /* The callback may write y in ways that we do not see. */
    SPGI_TRY(spgi_buffer_will_write(&y->data));
    spgi_set_message("it gave no reason");
    spgi_scope *const scope = spgi_suspend();
    const spg_status status = callback->apply(callback->user, op, x, y);
    spgi_resume(scope);
    return status == SPG_OK
               ? SPG_OK
               : SPGI_FAIL(status, "the operator's callback failed: %s", spg_last_error());
}

static void dispose_callback_operator(void *self)
{
    const callback_operator *const callback = self;
    spgi_release_schedule(callback->base.object.context, callback->release);
    spgi_drop(callback->base.spread);
}

static spg_status from_callback(spg_context *context, spg_type value_type, int64_t rows,
                                int64_t cols, spg_apply_callback apply,
                                spg_release_callback release, void *user, spg_operator **result)
{
    SPGI_REQUIRE(apply);
    SPGI_REQUIRE(result);
    SPGI_TRY(spgi_check_value_type(context, value_type));
    SPGI_TRY(spgi_check_sizes(SPG_I64, 0, rows, cols, 0));
    callback_operator *const created =
        SPGI_NEW(callback_operator, context, dispose_callback_operator);
    if (!created)
        return SPG_ERROR_OUT_OF_MEMORY;
    created->base.object.kind = SPGI_KIND_operator;
    created->base.value_type = value_type;
    created->base.rows = rows;
    created->base.cols = cols;
    created->base.apply = apply_by_columns;
    created->base.apply_vector = apply_callback;
    created->apply = apply;
    created->user = user;
    SPGI_TRY(spgi_release_new(release, user, &created->release));
    *result = spgi_keep(created);
    return SPG_OK;
}

spg_status spg_operator_from_callback(spg_context *context, spg_type value_type, int64_t rows,
                                      int64_t cols, spg_apply_callback apply,
                                      spg_release_callback release, void *user,
                                      spg_operator **result)
{
    SPGI_REQUIRE(context);
    return SPGI_SCOPED(
        context, from_callback(context, value_type, rows, cols, apply, release, user, result));
}

static spg_status callback_on_ranks(const spg_distributed *like, spg_apply_callback apply,
                                    spg_release_callback release, void *user, spg_operator **result,
                                    spg_operator **made)
{
    SPGI_REQUIRE(result);
    SPGI_TRY(from_callback(like->object.context, spgi_value_type(like->local), like->rows->own,
                           like->halo->partition->own, apply, release, user, made));
    (*made)->spread = spgi_ranks(spgi_comm_of(like)) > 1 ? spgi_keep(like) : NULL;
    return SPG_OK;
}

spg_status spg_distributed_operator_from_callback(const spg_distributed *like,
                                                  spg_apply_callback apply,
                                                  spg_release_callback release, void *user,
                                                  spg_operator **result)
{
    SPGI_REQUIRE(like);
    spg_operator *made = NULL;
    const spg_status status =
        SPGI_SCOPED_ON_ALL(spgi_comm_of(like), like->object.context,
                           callback_on_ranks(like, apply, release, user, result, &made));
    /* Another rank has failed, and so the caller keeps what it lent. */
    if (status != SPG_OK && made) {
        free(((callback_operator *)made)->release);
        ((callback_operator *)made)->release = NULL;
    }
    return spgi_hand_out(status, made, result);
}

static spg_status checked_apply(const spg_operator *A, spg_op op, const spg_vector *x,
                                spg_vector *y)
{
    const bool plain = op == SPG_OP_NONE;
    SPGI_TRY(spgi_check_op(op));
    SPGI_TRY(
        spgi_check_vector(A->object.context, x, "x", A->value_type, plain ? A->cols : A->rows));
    SPGI_TRY(
        spgi_check_vector(A->object.context, y, "y", A->value_type, plain ? A->rows : A->cols));
    SPGI_TRY(spgi_check_apart(x, "x", y, "y"));
    SPGI_TRY(spgi_check_apart_from_entries(A, y, "y"));
    SPGI_TRY(spgi_check_settings(spgi_comm_for(A), &(spgi_setting){"`op`", op}, 1));
    return A->apply(A, op, x, y);
}

spg_status spg_operator_apply(const spg_operator *A, spg_op op, const spg_vector *x, spg_vector *y)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED_ON_ALL(spgi_comm_for(A), A->object.context, checked_apply(A, op, x, y));
}

spg_status spg_operator_retain(spg_operator *A) { return spgi_retain(A); }

spg_status spg_operator_destroy(spg_operator *A) { return spgi_destroy(A); }
