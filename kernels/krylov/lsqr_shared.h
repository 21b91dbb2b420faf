/* The phases of LSQR's step kernel, and the combinations whose coefficients it sets. */
#ifndef SPGI_KERNELS_LSQR_SHARED_H
#define SPGI_KERNELS_LSQR_SHARED_H

enum { START, AFTER_LEFT, AFTER_RIGHT };
enum { BIDIAGONAL, SOLUTION, DIRECTION };

#endif
