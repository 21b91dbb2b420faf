/* Telling the kinds of handle apart. A binding from another language sees each as a bare pointer,
 * so the compiler cannot. */
#ifndef SPGI_KINDS_H
#define SPGI_KINDS_H

#include "sparsegpu.h"

/* For each handle: its struct without the prefix, and what a message calls it. */
#define SPGI_HANDLES(X) \
    X(context, "a context") \
    X(timer, "a timer") \
    X(buffer, "a buffer") \
    X(dense, "a dense array") \
    X(matrix, "a sparse matrix") \
    X(sparse_vector, "a sparse vector") \
    X(market, "a Matrix Market file") \
    X(assembly, "an assembly") \
    X(builder, "a builder") \
    X(program, "a program") \
    X(operator, "an operator") \
    X(solver, "a solver") \
    X(factor, "a factor") \
    X(batch, "a batch") \
    X(functions, "a table of functions") \
    X(derivative, "a derivative") \
    X(model, "a model") \
    X(comm, "a comm") \
    X(distributed, "a distributed matrix")

/* The first member of every handle. Views by value and inner objects have no kind. */
#define SPGI_KIND_ENUMERATOR(name, words) SPGI_KIND_##name,
typedef enum spgi_kind {
    SPGI_NO_KIND,
    SPGI_HANDLES(SPGI_KIND_ENUMERATOR) SPGI_KIND_COUNT
} spgi_kind;

/* The kind that a pointer's type stands for; SPGI_NO_KIND if that is no handle. */
#define SPGI_KIND_CASE(name, words) \
    spg_##name * : SPGI_KIND_##name, const spg_##name * : SPGI_KIND_##name,
#define SPGI_KIND_OF(pointer) \
    _Generic((pointer), SPGI_HANDLES(SPGI_KIND_CASE) default : SPGI_NO_KIND)

/* Fails if `handle`, which is not NULL, is of another kind than `needed`. */
spg_status spgi_check_kind(const void *handle, spgi_kind needed, const char *name);

#endif
