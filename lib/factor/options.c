/* Checking the options of a factor. */
#include "factor/factor.h"

#include <math.h>

static const spg_factor_options default_options = {.refinement_steps = -1};

spg_status spg_factor_options_init(spg_factor_options *options, size_t size)
{
    return spgi_options_init(options, size, &default_options, sizeof default_options);
}

static spg_status check_rows(const int64_t *list, int64_t count, int64_t rows, const char *name)
{
    bool *const seen = spgi_scratch(count > 0 ? rows : 0, sizeof *seen);
    if (!seen)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int64_t i = 0; i < count; i++) {
        if (list[i] < 0 || list[i] >= rows || seen[list[i]])
            return SPGI_INVALID("%s[%" PRId64 "] is %" PRId64 ", which is %s", name, i, list[i],
                                list[i] < 0 || list[i] >= rows ? "not a row of A" : "there twice");
        seen[list[i]] = true;
    }
    return SPG_OK;
}

static spg_status check_direct(const spg_factor_options *options, const spg_matrix *A)
{
    const int64_t rows = spgi_rows(A, SPG_OP_NONE);
    if (options->permutation && options->ordering != SPG_ORDERING_AUTO)
        return SPGI_INVALID("give an ordering or a permutation, not both");
    if (options->schur_size < 0 || options->schur_size > rows ||
        (options->schur_size > 0 && !options->schur_rows))
        return SPGI_INVALID("schur_rows must list schur_size rows, from none to all");
    if (options->regularisation)
        SPGI_TRY(spgi_check_vector(A->object.context, options->regularisation, "the regularisation",
                                   spgi_value_type(A), rows));
    SPGI_TRY(
        check_rows(options->permutation, options->permutation ? rows : 0, rows, "permutation"));
    return check_rows(options->schur_rows, options->schur_size, rows, "schur_rows");
}

/* The name of an option that only a direct factor takes, if any is set. */
static const char *direct_option(const spg_factor_options *options)
{
    const struct {
        bool set;
        const char *name;
    } fields[] = {{options->ordering != SPG_ORDERING_AUTO, "an ordering"},
                  {options->refinement_steps > 0, "refinement_steps"},
                  {options->permutation != NULL, "a permutation"},
                  {options->schur_size != 0, "schur_rows"},
                  {options->progress != NULL, "a progress callback"},
                  {options->in_place != 0, "in_place"},
                  {options->single_precision != 0, "single_precision"}};
    for (int32_t i = 0; i < SPGI_COUNT(fields); i++)
        if (fields[i].set)
            return fields[i].name;
    return NULL;
}

spg_status spgi_read_factor_options(const spg_factor_options *given, spg_factor_kind kind,
                                    const spg_matrix *A, spg_factor_options *options)
{
    *options = default_options;
    SPGI_TRY(spgi_options_read(given, options, sizeof *options));
    SPGI_TRY(spgi_check_reserved(options->reserved));
    const spgi_factor_class *const class = spgi_factor_class_of(kind);
    if (!class)
        return SPGI_INVALID("%d is not an spg_factor_kind", (int)kind);
    if ((uint32_t)options->ordering > SPG_ORDERING_DISSECTION)
        return SPGI_INVALID("%d is not an spg_ordering", (int)options->ordering);
    if (!isfinite(options->shift) || !isfinite(options->relative_shift))
        return SPGI_INVALID("a shift must be finite");
    if (options->unit_diagonal && !(class->takes & SPGI_TAKES_UNIT_DIAGONAL))
        return SPGI_INVALID("only a triangle takes unit_diagonal");
    if ((options->shift != 0 || options->relative_shift != 0) && !(class->takes & SPGI_TAKES_SHIFT))
        return SPGI_INVALID("only an incomplete factor takes a shift");
    if (options->regularisation && !(class->takes & SPGI_TAKES_REGULARISATION))
        return SPGI_INVALID("only a Cholesky or LDL factor takes a regularisation");
    if (!class->method && direct_option(options))
        return SPGI_INVALID("only a direct factor takes %s", direct_option(options));
    return check_direct(options, A);
}
