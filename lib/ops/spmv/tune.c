/* Making, keeping and refreshing a matrix's tuned layouts. */
#include "ops/spmv/form.h"

#include <stdio.h>
#include <string.h>

static const spgi_layout *const layouts[] = {
    &spgi_stencil_layout, &spgi_cached_layout,  &spgi_sliced_layout,   &spgi_rows_layout,
    &spgi_plain_layout,   &spgi_blocked_layout, &spgi_regrouped_layout};

const char *spg_layout_name(int32_t index)
{
    return index >= 0 && index < SPGI_COUNT(layouts) ? layouts[index]->name : NULL;
}

spg_status spg_tune_options_init(spg_tune_options *options, size_t size)
{
    return spgi_options_init(options, size, &(spg_tune_options){0}, sizeof *options);
}

static bool is_stale(const spgi_form *form, const spg_matrix *A)
{
    return form && form->part_count > 0 && !form->parts[0]->reads_stored_values &&
           form->loaded_at != spgi_values_of(A)->storage->writes;
}

bool spgi_has_tuned_copy(const spg_matrix *A, bool against_storage)
{
    const spgi_form *const form = A->entries->tuned[against_storage];
    return form && form->part_count > 0 && !form->parts[0]->reads_stored_values &&
           !is_stale(form, A);
}

bool spgi_tuned_multiply(const spg_matrix *A, bool against_storage, const spgi_product *product,
                         spg_status *status)
{
    const spgi_form *const form = A->entries->tuned[against_storage];
    if (!form || form->part_count == 0 || is_stale(form, A))
        return false;
    *status = spgi_form_multiply(form, product);
    return true;
}

/* NULL for no name. */
static spg_status find_layout(const char *name, const spgi_layout **layout)
{
    *layout = NULL;
    for (int32_t i = 0; name && i < SPGI_COUNT(layouts); i++)
        *layout = strcmp(name, layouts[i]->name) == 0 ? layouts[i] : *layout;
    return name && !*layout ? SPGI_INVALID("\"%s\" is not a layout: see spg_layout_name", name)
                            : SPG_OK;
}

/* The form is the caller's to drop, even after a failure. */
static spg_status build_form(const spg_matrix *A, const spg_tune_options *options, spgi_form **form)
{
    const spgi_layout *forced;
    spgi_pattern *pattern = spgi_pattern_of(A);
    spg_buffer *sources = NULL;
    SPGI_TRY(find_layout(options->layout, &forced));
    if (pattern->nnz > 0 && spgi_is_against_storage(A, options->op))
        SPGI_TRY(spgi_pattern_transpose(spgi_pattern_of(A), &pattern, &sources));
    const spgi_value_source source = {pattern, spgi_values_of(A), sources};
    if (options->timed && !forced && pattern->nnz > 0)
        return spgi_fastest_form(&source, layouts, SPGI_COUNT(layouts), options->products, form);
    spgi_form *made;
    SPGI_TRY(spgi_form_new(&source, forced, options->products, &made));
    *form = spgi_keep(made);
    return SPG_OK;
}

static spg_status read_options(const spg_tune_options *given, spg_tune_options *options)
{
    SPGI_TRY(spgi_options_read(given, options, sizeof *options));
    SPGI_TRY(spgi_check_reserved(options->reserved | options->reserved2));
    SPGI_TRY(spgi_check_op(options->op));
    return options->products < 0 ? SPGI_INVALID("the number of products is negative") : SPG_OK;
}

static spg_status tune(spg_matrix *A, const spg_tune_options *given)
{
    spg_context *const context = A->object.context;
    spg_tune_options options = {0};
    spgi_form *form = NULL;
    SPGI_TRY(read_options(given, &options));
    const int64_t bytes_before = context->counters.bytes_in_use;
    const spg_status status =
        SPGI_SCOPED(context, SPGI_DEFERRED(context, build_form(A, &options, &form)));
    if (status != SPG_OK || !form) {
        spgi_drop(form);
        return status;
    }
    const bool against_storage = spgi_is_against_storage(A, options.op);
    form->bytes = context->counters.bytes_in_use - bytes_before;
    spgi_drop(A->entries->tuned[against_storage]);
    A->entries->tuned[against_storage] = form;
    return SPG_OK;
}

spg_status spg_matrix_tune(spg_matrix *A, const spg_tune_options *options)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, tune(A, options));
}

static spg_status refresh(spg_matrix *A)
{
    for (int32_t i = 0; i < 2; i++)
        if (is_stale(A->entries->tuned[i], A))
            SPGI_TRY(spgi_form_refresh(A->entries->tuned[i], spgi_values_of(A)));
    return SPG_OK;
}

spg_status spg_matrix_refresh(spg_matrix *A)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, refresh(A));
}

static spg_status untune(spg_matrix *A)
{
    for (int32_t i = 0; i < 2; i++) {
        spgi_drop(A->entries->tuned[i]);
        A->entries->tuned[i] = NULL;
    }
    return SPG_OK;
}

spg_status spg_matrix_untune(spg_matrix *A)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, untune(A));
}

static spg_status describe(const spg_matrix *A, spg_op op, spg_tune_info *info, size_t size)
{
    SPGI_TRY(spgi_check_op(op));
    const spgi_form *const form = A->entries->tuned[spgi_is_against_storage(A, op)];
    spg_tune_info facts = {"csr", form ? form->bytes : 0, form != NULL, .stale = is_stale(form, A)};
    const int32_t count = form ? form->part_count : 0;
    const int32_t largest = count > 1 && form->parts[1]->entries > form->parts[0]->entries;
    if (count > 0)
        snprintf(facts.layout, sizeof facts.layout, "%s%s%s", form->parts[largest]->layout->name,
                 count > 1 ? "+" : "", count > 1 ? form->parts[!largest]->layout->name : "");
    facts.distinct_values = form && form->dictionary ? form->dictionary->first_count : 0;
    facts.one_triangle = count > 0 && form->parts[0]->reads_one_triangle;
    return spgi_write_struct(info, size, &facts, sizeof facts);
}

spg_status spg_matrix_get_tune_info(const spg_matrix *A, spg_op op, spg_tune_info *info,
                                    size_t size)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, describe(A, op, info, size));
}
