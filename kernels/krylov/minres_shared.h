/* The phases of MINRES's step kernel, and the combinations whose coefficients it sets. */
#ifndef SPGI_KERNELS_MINRES_SHARED_H
#define SPGI_KERNELS_MINRES_SHARED_H

enum { START, AFTER_PRODUCT, AFTER_PRECONDITIONER, AFTER_RESIDUAL };
enum { LANCZOS, DIRECTION, SOLUTION, RESIDUAL };

#endif
