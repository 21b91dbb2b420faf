/* Compiled kernels on disk. Nothing here fails: whatever goes wrong is a miss. */
#ifndef SPGI_DISK_CACHE_H
#define SPGI_DISK_CACHE_H

#include "core/context.h"
#include "jit/sha256.h"

/* Covers all that a binary depends on: the source, the device, its compiler and this library. */
spgi_digest spgi_cache_key(const spg_context *context, const char *source);
bool spgi_cache_load(spg_context *context, const spgi_digest *key, const char *entry,
                     spgi_module **module);
void spgi_cache_store(spg_context *context, const spgi_digest *key, spgi_module *module);

/* Writes a source that compiled into $SPARSEGPU_DUMP_DIR, if that is set. */
void spgi_dump_source(const spgi_digest *key, const char *function, const char *source);

#endif
