/* Solvers that one group calls on its own small system. A source asks for them with
 * #include <sparsegpu/batch.h>, and takes the pattern and its analysis as spg_in_batch.
 *
 * EVERY WORK-ITEM OF THE GROUP MUST REACH EVERY CALL, with the same arguments, and all get the same
 * result. A call sees what the group wrote before it, and the group then sees what the call wrote.
 * The arrays of a call do not overlap. */
#ifndef SPARSEGPU_BATCH_H
#define SPARSEGPU_BATCH_H

/* OpenCL C 1.2 has no pointer to any memory, so a source chooses before the #include. */
#ifndef SPG_VALUES_MEMORY
#define SPG_VALUES_MEMORY SPG_GLOBAL /* a matrix's values */
#endif
#ifndef SPG_WORK_MEMORY
#define SPG_WORK_MEMORY SPG_LOCAL /* factors and vectors */
#endif

/* clang-format off */
#include "sparsegpu/compensated.h"
#include "sparsegpu/batch_shared.h"
#include "sparsegpu/batch_view.h"
#include "sparsegpu/batch_tape.h"
#include "sparsegpu/batch_judge.h"
#include "sparsegpu/batch_direct.h"
#include "sparsegpu/batch_krylov.h"
/* clang-format on */

#endif
