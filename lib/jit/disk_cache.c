/* An entry is named by its key, and holds a checksum of the key and the binary, then the binary. */
#include "jit/disk_cache.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SUFFIX ".kernel"

enum { PATH_SIZE = 4096, DEFAULT_LIMIT_MB = 256, ENTRIES_PER_STORE = 64 };

static int64_t size_limit(void)
{
    const char *const setting = spgi_environment("SPARSEGPU_CACHE_MB");
    const int64_t megabytes = setting ? strtoll(setting, NULL, 10) : DEFAULT_LIMIT_MB;
    return spgi_max(0, spgi_min(megabytes, INT32_MAX)) << 20;
}

static bool find_directory(char directory[PATH_SIZE])
{
    return size_limit() > 0 && spgi_cache_directory(directory, PATH_SIZE) &&
           spgi_directory_make_private(directory) == 0;
}

static bool name_file(char path[PATH_SIZE], const char *directory, const char *prefix,
                      const spgi_digest *key, const char *suffix)
{
    char hex[2 * SPGI_DIGEST_BYTES + 1];
    spgi_digest_to_hex(key, hex);
    return snprintf(path, PATH_SIZE, "%s/%s%s%s", directory, prefix, hex, suffix) < PATH_SIZE;
}

static bool write_file(const char *path, const void *data, size_t size)
{
    spgi_draft draft;
    if (spgi_draft_open(path, &draft) != 0)
        return false;
    const bool written =
        spgi_draft_write(&draft, data, size) == 0 && spgi_draft_commit(&draft) == 0;
    spgi_draft_abandon(&draft);
    return written;
}

static spgi_digest checksum(const spgi_digest *key, const char *entry, size_t size)
{
    spgi_sha256 hash;
    spgi_sha256_start(&hash);
    spgi_sha256_add(&hash, key, sizeof *key);
    spgi_sha256_add(&hash, entry + SPGI_DIGEST_BYTES, size - SPGI_DIGEST_BYTES);
    return spgi_sha256_finish(&hash);
}

spgi_digest spgi_cache_key(const spg_context *context, const char *source)
{
    spgi_sha256 hash;
    spgi_sha256_start(&hash);
    /* The compiler's options follow from the version, the backend and the device. */
    spgi_sha256_add_string(&hash, spg_version());
    spgi_sha256_add_string(&hash, context->backend->name);
    spgi_sha256_add_string(&hash, context->info.name);
    spgi_sha256_add_string(&hash, context->info.driver);
    spgi_sha256_add_string(&hash, source);
    return spgi_sha256_finish(&hash);
}

static bool is_intact(const spgi_digest *key, const char *entry, size_t size)
{
    if (size <= SPGI_DIGEST_BYTES)
        return false;
    const spgi_digest expected = checksum(key, entry, size);
    return memcmp(entry, expected.bytes, SPGI_DIGEST_BYTES) == 0;
}

bool spgi_cache_load(spg_context *context, const spgi_digest *key, const char *entry,
                     spgi_module **module)
{
    char directory[PATH_SIZE];
    char path[PATH_SIZE];
    void *data;
    size_t size;
    if (!find_directory(directory) || !name_file(path, directory, "", key, SUFFIX) ||
        spgi_file_read(path, &data, &size) != 0)
        return false;
    const bool loaded = is_intact(key, data, size) &&
                        context->backend->load(context->device, (char *)data + SPGI_DIGEST_BYTES,
                                               size - SPGI_DIGEST_BYTES, entry, module) == SPG_OK;
    free(data);
    if (loaded)
        spgi_file_touch(path);
    return loaded;
}

/* Trimming looks at every entry, so a large cache may first grow by a small share. */
static void trim(spg_context *context, const char *directory)
{
    if (context->stores_before_trim-- == 0)
        context->stores_before_trim =
            spgi_directory_trim(directory, SUFFIX, size_limit()) / ENTRIES_PER_STORE;
}

void spgi_cache_store(spg_context *context, const spgi_digest *key, spgi_module *module)
{
    char directory[PATH_SIZE];
    char path[PATH_SIZE];
    if (!find_directory(directory) || !name_file(path, directory, "", key, SUFFIX))
        return;
    spgi_text entry = {0};
    if (spgi_text_extend(&entry, SPGI_DIGEST_BYTES) &&
        context->backend->save(context->device, module, &entry) == SPG_OK) {
        const spgi_digest sum = checksum(key, entry.data, entry.length);
        memcpy(entry.data, sum.bytes, SPGI_DIGEST_BYTES);
        if (write_file(path, entry.data, entry.length))
            trim(context, directory);
    }
    spgi_text_free(&entry);
}

void spgi_dump_source(const spgi_digest *key, const char *function, const char *source)
{
    const char *const directory = spgi_environment("SPARSEGPU_DUMP_DIR");
    char prefix[128];
    char path[PATH_SIZE];
    snprintf(prefix, sizeof prefix, "%.100s-", function);
    if (directory && name_file(path, directory, prefix, key, ".cl"))
        write_file(path, source, strlen(source));
}
