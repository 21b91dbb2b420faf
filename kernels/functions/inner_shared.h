/* What the careful pass keeps of each inner sum, in wide numbers: its value at x; a flag, in the
 * exponent, if it met a kink; and for each side its values nearby and in the limit. */
#ifndef SPGI_FUNCTIONS_INNER_SHARED_H
#define SPGI_FUNCTIONS_INNER_SHARED_H

enum { SPG_SIDES_ = 8, SPG_REALS_IN_WIDE_ = 3 };

#define SPG_KEPT_(sides) (2 + 2 * (sides))

#endif
