/* libsparsegpu: sparse linear algebra on CUDA and OpenCL devices. Include this header alone; the
 * parts it names hold the declarations, one topic each.
 *
 * Rules that hold for every function:
 * - A call that can fail returns an spg_status, and spg_last_error() then says what and where. A
 *   call that fails on its input leaves its arguments as they were.
 * - A handle keeps alive what it needs. Whoever receives one through a pointer-to-pointer parameter
 *   destroys it, in any order; destroying NULL does nothing.
 * - Work is queued in order on the context's queue. A call waits for the device when it moves
 *   data to or from the host or must learn a size, and may wait at the first use of a pattern or a
 *   kernel, and when it frees something.
 * - Fields named reserved must be 0.
 * - Host arrays are consumed before the call returns.
 * - Any thread may call; calls on one context take turns.
 * - Options structs are set up with their _init function, and NULL means the defaults. Info and
 *   report structs are filled up to the size that the caller passes. Both grow at the end only.
 *   A `size` parameter after such a struct is its sizeof.
 */
#ifndef SPARSEGPU_H
#define SPARSEGPU_H

#include "sparsegpu/api/algebra.h"
#include "sparsegpu/api/amg.h"
#include "sparsegpu/api/assemble.h"
#include "sparsegpu/api/base.h"
#include "sparsegpu/api/batch.h"
#include "sparsegpu/api/blocks.h"
#include "sparsegpu/api/comm.h"
#include "sparsegpu/api/context.h"
#include "sparsegpu/api/convert.h"
#include "sparsegpu/api/dense.h"
#include "sparsegpu/api/distributed.h"
#include "sparsegpu/api/factor.h"
#include "sparsegpu/api/functions.h"
#include "sparsegpu/api/learn.h"
#include "sparsegpu/api/map.h"
#include "sparsegpu/api/market.h"
#include "sparsegpu/api/matrix.h"
#include "sparsegpu/api/program.h"
#include "sparsegpu/api/solve.h"
#include "sparsegpu/api/sparse_vector.h"
#include "sparsegpu/api/spmv.h"
#include "sparsegpu/api/transform.h"

#endif
