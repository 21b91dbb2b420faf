/* The sample of rows that foretells how multigrid will do. */
#ifndef SPGI_KERNELS_COUPLINGS_SHARED_H
#define SPGI_KERNELS_COUPLINGS_SHARED_H

/* The sums are of integers, so that their order cannot matter. A whole share is WHOLE_SHARE. */
enum { POSITIVE_SUM, INDEFINITE_SUM, STRETCHED_SUM, COUPLING_SUMS };
enum { WHOLE_SHARE = 1024 };

#endif
