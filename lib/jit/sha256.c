#include "jit/sha256.h"

#include <stdio.h>
#include <string.h>

/* The fractional parts of the cube roots of the first 64 primes. */
static const uint32_t round_constants[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

static uint32_t rotate(uint32_t word, int32_t bits) { return word >> bits | word << (32 - bits); }

static void expand_block(const uint8_t block[64], uint32_t words[64])
{
    for (int32_t i = 0; i < 16; i++, block += 4)
        words[i] = (uint32_t)block[0] << 24 | (uint32_t)block[1] << 16 | (uint32_t)block[2] << 8 |
                   block[3];
    for (int32_t i = 16; i < 64; i++) {
        const uint32_t early = words[i - 15];
        const uint32_t late = words[i - 2];
        words[i] = words[i - 16] + (rotate(early, 7) ^ rotate(early, 18) ^ early >> 3) +
                   words[i - 7] + (rotate(late, 17) ^ rotate(late, 19) ^ late >> 10);
    }
}

static void compress(uint32_t state[8], const uint8_t block[64])
{
    uint32_t words[64];
    expand_block(block, words);
    /* Each round shifts the eight variables by one place, so slide a window down an array. */
    uint32_t history[64 + 8];
    uint32_t *v = history + 64;
    memcpy(v, state, 8 * sizeof *v);
    for (int32_t i = 0; i < 64; i++, v--) {
        const uint32_t choice = (v[4] & v[5]) ^ (~v[4] & v[6]);
        const uint32_t majority = (v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]);
        const uint32_t carried = v[7] + (rotate(v[4], 6) ^ rotate(v[4], 11) ^ rotate(v[4], 25)) +
                                 choice + round_constants[i] + words[i];
        v[3] += carried;
        v[-1] = carried + (rotate(v[0], 2) ^ rotate(v[0], 13) ^ rotate(v[0], 22)) + majority;
    }
    for (int32_t i = 0; i < 8; i++)
        state[i] += v[i];
}

void spgi_sha256_start(spgi_sha256 *hash)
{
    /* The fractional parts of the square roots of the first 8 primes. */
    *hash = (spgi_sha256){.state = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f,
                                    0x9b05688c, 0x1f83d9ab, 0x5be0cd19}};
}

void spgi_sha256_add(spgi_sha256 *hash, const void *data, size_t size)
{
    const uint8_t *next = data;
    while (size > 0) {
        const size_t filled = hash->length % 64;
        const size_t taken = size < 64 - filled ? size : 64 - filled;
        memcpy(hash->block + filled, next, taken);
        hash->length += taken;
        next += taken;
        size -= taken;
        if (filled + taken == 64)
            compress(hash->state, hash->block);
    }
}

void spgi_sha256_add_string(spgi_sha256 *hash, const char *string)
{
    spgi_sha256_add(hash, string, strlen(string) + 1);
}

spgi_digest spgi_sha256_finish(spgi_sha256 *hash)
{
    static const uint8_t padding[64] = {0x80};
    uint8_t bit_count[8];
    for (int32_t i = 0; i < 8; i++)
        bit_count[i] = (uint8_t)(hash->length * 8 >> (56 - 8 * i));
    spgi_sha256_add(hash, padding, 1 + (119 - hash->length % 64) % 64);
    spgi_sha256_add(hash, bit_count, sizeof bit_count);
    spgi_digest digest;
    for (int32_t i = 0; i < SPGI_DIGEST_BYTES; i++)
        digest.bytes[i] = (uint8_t)(hash->state[i / 4] >> (24 - 8 * (i % 4)));
    return digest;
}

void spgi_digest_to_hex(const spgi_digest *digest, char hex[2 * SPGI_DIGEST_BYTES + 1])
{
    for (size_t i = 0; i < SPGI_DIGEST_BYTES; i++)
        snprintf(hex + 2 * i, 3, "%02x", digest->bytes[i]);
}
