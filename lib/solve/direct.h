/* The factor for a direct method of spg_solve. */
#ifndef SPGI_DIRECT_H
#define SPGI_DIRECT_H

#include "factor/factor.h"

/* `event` names the method, and is what the monitor is shown meanwhile. */
spg_status spgi_direct_inverse(const spg_matrix *A, bool hermitian,
                               const spg_solve_options *options, spg_solve_event event,
                               spg_factor_info *info, spg_operator **inverse);

#endif
