/* How the entries of a matrix are shared out: each work-item takes this many. */
#ifndef SPGI_KERNELS_ENTRIES_SHARED_H
#define SPGI_KERNELS_ENTRIES_SHARED_H

enum { SPGI_ENTRIES_PER_ITEM = 16, SPGI_ENTRIES_PER_THREAD = 4096 /* in groups of one */ };

#endif
