/* Block Jacobi across ranks: M is block diagonal, with a factor of each rank's local block. Saad
 * (2003), section 12.2. Applying it takes no message. */
#include "factor/factor.h"

static spg_status create(const spg_distributed *A, spg_factor_kind kind,
                         const spg_factor_options *options, spg_operator **result,
                         spg_operator **made)
{
    SPGI_REQUIRE(result);
    spg_factor *factor;
    SPGI_TRY(spgi_check_square_blocks(A, "block Jacobi"));
    SPGI_TRY(spgi_factor_new(A->local, kind, options, 0, &factor));
    return spg_operator_from_factor(factor, made);
}

spg_status spg_distributed_block_jacobi(const spg_distributed *A, spg_factor_kind kind,
                                        const spg_factor_options *options, spg_operator **result)
{
    SPGI_REQUIRE(A);
    spg_operator *made = NULL;
    const spg_status status = SPGI_SCOPED_ON_ALL(spgi_comm_of(A), A->object.context,
                                                 create(A, kind, options, result, &made));
    return spgi_hand_out(status, made, result);
}
