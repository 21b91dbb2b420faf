/* Matrix Market files, plain or gzip'd. Part of <sparsegpu.h>.
 *
 * The path "-" is standard input or output. As a value type, SPG_AUTO is SPG_C64 for a complex
 * file and SPG_F64 otherwise; as an index type it is the narrowest that fits. Either kind of file
 * loads as either kind of array, and symmetric files are mirrored. */
#ifndef SPARSEGPU_API_MARKET_H
#define SPARSEGPU_API_MARKET_H

#include "base.h"

SPG_API spg_status spg_matrix_load(spg_context *context, const char *path, spg_type value_type,
                                   spg_type index_type, spg_matrix **matrix);
SPG_API spg_status spg_dense_load(spg_context *context, const char *path, spg_type value_type,
                                  spg_dense **dense);

/* Write `coordinate` and `array` files that read back exactly, gzip'd if the path ends in ".gz".
 * A file appears whole or not at all. */
SPG_API spg_status spg_matrix_save(const spg_matrix *matrix, const char *path);
SPG_API spg_status spg_dense_save(const spg_dense *dense, const char *path);

typedef enum spg_field {
    SPG_FIELD_REAL = 0,
    SPG_FIELD_COMPLEX = 1,
    SPG_FIELD_INTEGER = 2,
    SPG_FIELD_PATTERN = 3
} spg_field;

typedef enum spg_symmetry {
    SPG_GENERAL = 0,
    SPG_SYMMETRIC = 1,
    SPG_SKEW_SYMMETRIC = 2,
    SPG_HERMITIAN = 3
} spg_symmetry;

typedef struct spg_market_info {
    int32_t is_array; /* `array` rather than `coordinate` */
    spg_field field;
    spg_symmetry symmetry;
    int32_t reserved;
    int64_t rows;
    int64_t cols;
    int64_t entries; /* in the file, before mirroring */
} spg_market_info;

/* Like spg_matrix_save, with the field and symmetry to declare. One triangle of a symmetric matrix
 * is written. A matrix without that symmetry, or with values that the field cannot hold, is
 * refused; SPG_FIELD_PATTERN leaves the values out. */
SPG_API spg_status spg_matrix_save_as(const spg_matrix *matrix, const char *path, spg_field field,
                                      spg_symmetry symmetry);
SPG_API spg_status spg_dense_save_as(const spg_dense *dense, const char *path, spg_field field,
                                     spg_symmetry symmetry);

/* Loading in two steps, to see the header before choosing types. The entries can be read once. */
typedef struct spg_market spg_market;
SPG_API spg_status spg_market_open(const char *path, spg_market **file);
SPG_API spg_status spg_market_get_info(const spg_market *file, spg_market_info *info, size_t size);
SPG_API spg_status spg_market_read_matrix(spg_market *file, spg_context *context,
                                          spg_type value_type, spg_type index_type,
                                          spg_matrix **matrix);
SPG_API spg_status spg_market_read_dense(spg_market *file, spg_context *context,
                                         spg_type value_type, spg_dense **dense);
SPG_API spg_status spg_market_destroy(spg_market *file);

#endif
