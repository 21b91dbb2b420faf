/* The functions and constants that expressions may name. */
#ifndef SPGI_BUILTINS_H
#define SPGI_BUILTINS_H

#include "functions/tree.h"

typedef struct spgi_builtin spgi_builtin;

/* NULL if there is no such function. */
const spgi_builtin *spgi_find_builtin(const char *name, size_t length, bool in_julia);
bool spgi_is_only_in_julia(const spgi_builtin *builtin);
bool spgi_differs_in_julia(const spgi_builtin *builtin, int64_t count);

/* Applies it to the top `count` operands; a wrong count is SPG_ERROR_PARSE. */
spg_status spgi_apply_builtin(const spgi_builtin *builtin, spgi_tree *tree, int64_t count);

bool spgi_find_constant(const char *name, size_t length, double *value);

#endif
