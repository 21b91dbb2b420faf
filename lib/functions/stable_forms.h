/* Recognising the common forms whose derivatives, taken operation by operation, would cancel. */
#ifndef SPGI_STABLE_FORMS_H
#define SPGI_STABLE_FORMS_H

#include "functions/tree.h"

/* As spgi_tree_combine, but such a form becomes the one operation that stands for it. */
spg_status spgi_combine_stably(spgi_tree *tree, int32_t operation, int64_t count);

#endif
