/* What reading and writing Matrix Market files share. */
#ifndef SPGI_MARKET_H
#define SPGI_MARKET_H

#include "core/types.h"
#include "io/input.h"

struct spg_market {
    spgi_object object;
    spgi_input *input;
    spg_market_info info;
    bool is_vector; /* the `vector` object, whose entries have one index */
    bool is_amgx;   /* it has AmgX's second header line */
    bool was_read;
};

/* The banner's words, by spg_field and spg_symmetry. */
extern const char *const spgi_field_words[4];
extern const char *const spgi_symmetry_words[4];

/* Opens a file and reads its header. The scope owns the result. */
spg_status spgi_market_open(const char *path, spg_market **file);

/* The next line that is neither blank nor a comment, from its first word; NULL after the last. */
spg_status spgi_market_line(spgi_input *input, const char **line);

/* Reads the whole number at `*cursor`, and moves on to the next word. */
spg_status spgi_market_integer(const spgi_input *input, const char **cursor, const char *what,
                               int64_t *value);

/* The value that a symmetry puts at (j, i), given that at (i, j). */
static inline spgi_complex spgi_mirrored(spgi_complex value, spg_symmetry symmetry)
{
    const bool skew = symmetry == SPG_SKEW_SYMMETRIC;
    return (spgi_complex){skew ? -value.real : value.real,
                          skew || symmetry == SPG_HERMITIAN ? -value.imag : value.imag};
}

/* The first row that an `array` file holds of a column. */
static inline int64_t spgi_first_listed_row(spg_symmetry symmetry, int64_t col)
{
    return symmetry == SPG_GENERAL ? 0 : col + (symmetry == SPG_SKEW_SYMMETRIC);
}

#endif
