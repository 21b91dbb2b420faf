/* Parsing what SymEngine, SymPy and Julia print. */
#ifndef SPGI_PARSER_H
#define SPGI_PARSER_H

#include "functions/tree.h"

/* The names that a user gave: the parameters, and then the variables if those have names. */
typedef struct spgi_names {
    spgi_interner interner;
    int64_t parameter_count;
    int64_t variable_limit; /* -1 if there is none */
    int32_t base;
    bool variables_have_names;
    bool is_julia;
} spgi_names;

spg_status spgi_names_fill(spgi_names *names, const spg_functions_options *options);

/* The lengths of a name at `text`, and of subscripts such as [1, 2]; 0 if there are none. */
size_t spgi_name_length(const char *text);
size_t spgi_subscripts_length(const char *text);

/* The name's place among them; -1 if it has none. */
int32_t spgi_names_find(const spgi_names *names, const char *name, size_t length);

/* Leaves the expression alone on the tree's stack. On failure, `*where` is the place in `text`
 * that the message is about. */
spg_status spgi_parse(const char *text, const spgi_names *names, spgi_tree *tree,
                      const char **where);

#endif
