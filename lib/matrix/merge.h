/* The union and the intersection of two patterns. */
#ifndef SPGI_MERGE_H
#define SPGI_MERGE_H

#include "matrix/matrix.h"

typedef enum spgi_merge_kind { SPGI_UNION, SPGI_INTERSECTION } spgi_merge_kind;

typedef struct spgi_merged {
    spgi_pattern *pattern; /* from base 0 */
    spg_buffer *from_a;    /* for each of its entries, the operand's entry or -1 */
    spg_buffer *from_b;
} spgi_merged;

/* The patterns have one context, size and index type, and any bases. The call waits, and fails if
 * the result is too large for the index type. */
spg_status spgi_pattern_merge(spgi_merge_kind kind, const spgi_pattern *a, const spgi_pattern *b,
                              spgi_merged *merged);

#endif
