/* What host and kernels must agree on when a matrix changes its format. */
#ifndef SPGI_KERNELS_MATRIX_FORMATS_SHARED_H
#define SPGI_KERNELS_MATRIX_FORMATS_SHARED_H

/* The elements of a dense row that one work-item takes. */
enum { STRETCH = 32 };

/* How a padded format stores its values, and the flags of what can be wrong with one. */
typedef enum padded_layout { COLUMN_MAJOR_BLOCKS, ROW_MAJOR_BLOCKS, SLICES } padded_layout;
enum { BAD_STARTS = 1, BAD_INDICES = 2 };

#endif
