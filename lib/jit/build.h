/* Making a variant's module: from the disk cache, or by compiling on this thread or another. */
#ifndef SPGI_BUILD_H
#define SPGI_BUILD_H

#include "jit/variants.h"

typedef struct spgi_build spgi_build;

/* Gives the variant its module, or within SPGI_DEFERRED perhaps a build that is under way. */
spg_status spgi_build_start(const spgi_source *source, const char *function,
                            const spgi_binding *binding, spgi_shape shape, spgi_variant *variant);

/* Waits for the build, and takes it from its variant. */
spg_status spgi_build_finish(spgi_build *build);

/* Puts a module that was compiled here into the disk cache, once. */
void spgi_build_save(spg_context *context, spgi_variant *variant);

/* Compiles anew, only for the log, which the scope owns. Follows spgi_variant_get. */
spg_status spgi_build_log(const spgi_source *source, const char *function,
                          const spgi_binding *binding, spgi_shape shape, spgi_text **log);

#endif
