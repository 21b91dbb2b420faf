/* In the two-kernel form of CG, a lane has the loads of this many products under way. */
#ifndef SPGI_KERNELS_CG_SHARED_H
#define SPGI_KERNELS_CG_SHARED_H

enum { AT_ONCE = 4 };

#endif
