/* Choosing a layout by the clock. */
#include "ops/spmv/form.h"
#include "primitives/primitives.h"

#include <math.h>

enum { BATCHES = 3, CALLS = 4 };

/* A later candidate must win by more than the clock's noise. */
#define MARGIN 0.98

typedef struct contest {
    const spgi_value_source *source;
    int64_t products;
    spgi_product product;
    spg_timer *timer;
    spgi_form *best; /* kept */
    double seconds;
} contest;

static spg_status time_batch(const contest *c, const spgi_form *form, double *seconds)
{
    SPGI_TRY(spg_timer_start(c->timer));
    for (int32_t i = 0; i < CALLS; i++)
        SPGI_TRY(spgi_form_multiply(form, &c->product));
    return spg_timer_stop(c->timer, seconds);
}

static spg_status enter(contest *c, const spgi_layout *forced)
{
    spgi_form *form;
    double least = INFINITY;
    SPGI_TRY(spgi_form_new(c->source, forced, c->products, &form));
    if (forced && form->parts[0]->layout != forced)
        return SPG_OK;
    SPGI_TRY(spgi_form_multiply(form, &c->product));
    for (int32_t i = 0; i < BATCHES; i++) {
        double seconds;
        SPGI_TRY(time_batch(c, form, &seconds));
        least = fmin(least, seconds);
    }
    if (c->best && least >= MARGIN * c->seconds)
        return SPG_OK;
    spgi_drop(c->best);
    c->best = spgi_keep(form);
    c->seconds = least;
    return SPG_OK;
}

spg_status spgi_fastest_form(const spgi_value_source *source, const spgi_layout *const *layouts,
                             int32_t count, int64_t products, spgi_form **form)
{
    spg_context *const context = source->pattern->object.context;
    spg_vector *x;
    spg_vector *y;
    SPGI_TRY(spgi_vector_new(context, source->values->type, source->pattern->minor, &x));
    SPGI_TRY(spgi_vector_new(context, source->values->type, source->pattern->major, &y));
    SPGI_TRY(spgi_update(SPGI_FILL, spg_scalar_real(1), NULL, x));
    contest c = {source, products, .product = {spg_scalar_real(1), spg_scalar_real(0), x, .y = y}};
    spg_status status = spg_timer_create(context, &c.timer);
    for (int32_t i = -1; i < count && status == SPG_OK; i++)
        if (i < 0 || layouts[i] != &spgi_rows_layout)
            status = SPGI_SCOPED(context, enter(&c, i < 0 ? NULL : layouts[i]));
    spg_timer_destroy(c.timer);
    if (status != SPG_OK)
        spgi_drop(c.best);
    *form = status == SPG_OK ? c.best : NULL;
    return status;
}
