/* SHA-256, as FIPS 180-4 defines it. */
#ifndef SPGI_SHA256_H
#define SPGI_SHA256_H

#include <stddef.h>
#include <stdint.h>

enum { SPGI_DIGEST_BYTES = 32 };

typedef struct spgi_digest {
    uint8_t bytes[SPGI_DIGEST_BYTES];
} spgi_digest;

typedef struct spgi_sha256 {
    uint32_t state[8];
    uint8_t block[64];
    uint64_t length;
} spgi_sha256;

void spgi_sha256_start(spgi_sha256 *hash);
void spgi_sha256_add(spgi_sha256 *hash, const void *data, size_t size);

/* With its terminator, so that neighbouring strings cannot run together. */
void spgi_sha256_add_string(spgi_sha256 *hash, const char *string);
spgi_digest spgi_sha256_finish(spgi_sha256 *hash);
void spgi_digest_to_hex(const spgi_digest *digest, char hex[2 * SPGI_DIGEST_BYTES + 1]);

#endif
