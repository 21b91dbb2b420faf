/* What the set-up knows of each entry, in one byte, and of each node. */
#ifndef SPGI_KERNELS_STRENGTH_SHARED_H
#define SPGI_KERNELS_STRENGTH_SHARED_H

/* The low bits are the coupling as a share of the row's largest; 0 is none. */
enum { FULL_STRENGTH = 63, SMOOTHS = 64, MUTUAL = 128 };

/* A node's state while roots are chosen. Any number between these is its priority. */
enum { NO_ROOT = 0, ROOT = 0x7FFFFFFF };

/* The share of the largest coupling from which one is strong beside a stretched row. */
#define STRONG_IF_STRETCHED 0.3f

/* What is counted on the first level. */
enum { STRETCHED_ROWS, OBLIQUE_ROWS, TALLIES };

/* A row's largest coupling if the smoother alone is to take care of it. */
#define LEFT_OUT (-1)

#endif
