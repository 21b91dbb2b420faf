/* The options of a solve, and the monitor that they name. */
#include "operator/cast.h"
#include "precond/precond.h"
#include "solve/solver.h"

enum { LONGEST_RESTART = 1000 };

static const spg_solve_options default_options = {
    .tolerance = 1e-8, .max_iterations = -1, .restart = 50};

spg_status spg_solve_options_init(spg_solve_options *options, size_t size)
{
    return spgi_options_init(options, size, &default_options, sizeof default_options);
}

const char *spg_method_name(spg_method method)
{
    if (spgi_krylov_method_of(method))
        return spgi_krylov_method_of(method)->name;
    if (spgi_is_direct(method))
        return spgi_factor_class_of(spgi_direct_kind(method))->name;
    return method == SPG_METHOD_AUTO ? "auto" : NULL;
}

spg_status spgi_read_solve_options(const spg_solve_options *given, spg_type type,
                                   spg_solve_options *options)
{
    *options = default_options;
    SPGI_TRY(spgi_options_read(given, options, sizeof *options));
    SPGI_TRY(spgi_check_reserved(options->reserved));
    if (!spg_method_name(options->method))
        return SPGI_INVALID("%d is not an spg_method", (int)options->method);
    if (!spg_precond_name(options->precond) || options->precond == SPG_PRECOND_GIVEN)
        return SPGI_INVALID("%d is not an spg_precond to ask for", (int)options->precond);
    if (!(options->tolerance >= 0))
        return SPGI_INVALID("the tolerance must be 0 or more");
    if (options->restart < 1 || options->restart > LONGEST_RESTART)
        return SPGI_INVALID("the restart must be from 1 to %d", LONGEST_RESTART);
    if ((uint32_t)options->ordering > SPG_ORDERING_DISSECTION)
        return SPGI_INVALID("%d is not an spg_ordering", (int)options->ordering);
    if (options->precond_type != SPG_AUTO && options->precond_type != type &&
        options->precond_type != spgi_single_type(type))
        return SPGI_INVALID("`precond_type` must be the system's type, %s, or its single precision",
                            spg_type_name(type));
    if (options->block_size < 0 || options->block_size > SPGI_LARGEST_BLOCK)
        return SPGI_INVALID("the block size must be from 1 to %d, or 0", SPGI_LARGEST_BLOCK);
    return SPG_OK;
}

spg_status spgi_announce(const spg_solve_options *options, spg_solve_event event,
                         spg_solve_phase phase, const char *text)
{
    if (!options->monitor)
        return SPG_OK;
    event.size = sizeof event;
    event.phase = phase;
    event.text = text ? text : "";
    spgi_scope *const scope = spgi_suspend();
    const int32_t cancel = options->monitor(options->monitor_user, &event);
    spgi_resume(scope);
    return cancel ? SPGI_FAIL(SPG_ERROR_CANCELLED, "cancelled by the monitor") : SPG_OK;
}
