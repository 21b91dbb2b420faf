/* The phases of BiCGStab's step kernel, and the combinations whose coefficients it sets. */
#ifndef SPGI_KERNELS_BICGSTAB_SHARED_H
#define SPGI_KERNELS_BICGSTAB_SHARED_H

enum { START, AFTER_DIRECTION, AFTER_HALF_STEP, AFTER_SMOOTHER, AFTER_RESIDUAL };
enum { RESIDUAL, SOLUTION, DIRECTION };

#endif
